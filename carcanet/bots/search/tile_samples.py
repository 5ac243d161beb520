"""Which of the unseen tiles a search tries."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from carcanet.bots.weights import ONE
from carcanet.engine import State
from carcanet.engine.chance import Generator
from carcanet.engine.tiles import Design

# A small sample may be lucky, so its result is blended with what was known without it. The two count equally
# at a sample of this size, or of one tile for every _DESIGNS_PER_SAMPLE designs if that is larger.
_HALF_TRUSTED_SAMPLE = 3
_DESIGNS_PER_SAMPLE = 10


class Sample(NamedTuple):
    """Tiles that could come next. Those that play alike lie together, whichever box they come from."""

    weights: dict[Design, int]
    trust: int
    """In thousandths. It is ONE if no tile is left out."""


NO_SAMPLE = Sample({}, 0)


def next_tiles(state: State, samples: int, generator: Generator) -> Sample:
    if not samples or not (piles := state.open_piles()):
        return NO_SAMPLE
    draws, weights = state.deck.odds(piles)
    designs = (state.rules.designs[draw.what] for draw in draws)
    return sample_of(dict(zip(designs, weights, strict=True)), samples, generator)


def sample_of(odds: Mapping[Design, int], samples: int, generator: Generator) -> Sample:
    """If there are too many, some are taken at even spaces, so that a few are a fair picture of all."""
    designs = sorted(odds, key=lambda design: (min(map(design.turned_sides, range(4))), design.id))
    if len(designs) <= samples:
        return Sample({design: odds[design] for design in designs}, ONE)
    totals = list(accumulate(odds[design] for design in designs))
    start = generator.below(totals[-1])
    found = Counter(
        designs[bisect_right(totals, (start + n * totals[-1]) // samples)] for n in range(samples)
    )
    half_trusted = max(_HALF_TRUSTED_SAMPLE, len(designs) // _DESIGNS_PER_SAMPLE)
    return Sample(found, ONE * samples // (samples + half_trusted))
