"""Judging a tile at some of the empty cells, where a large board has too many to try."""

from collections.abc import Iterable
from heapq import nlargest

from carcanet.bots.features.estimates import Estimate, Estimator
from carcanet.bots.features.squares import BESIDE, SQUARE, Square
from carcanet.bots.features.sums import EACH, VALUE
from carcanet.bots.features.surroundings import AS_TEXT, Needs
from carcanet.bots.judging.distinct_moves import LEAST_TURNS
from carcanet.bots.judging.judge import Position
from carcanet.bots.weights import ONE
from carcanet.engine.memo import Memo
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import FIELD, Design

_BUSY_CELLS = 22

# A cell and a number of turns.
Way = tuple[Square, int]


# By what a square needs, the distinct turns at which a design fits.
_TURNS: Memo[Design, Memo[Needs, list[int]]] = Memo(
    lambda design: Memo(
        lambda needs: [
            turns for turns in FITTING_TURNS[design][AS_TEXT[needs]] if turns in LEAST_TURNS[design]
        ]
    )
)


def estimates_at(estimator: Estimator, design: Design, cells: Iterable[Square]) -> dict[Way, Estimate]:
    needs, fitting, estimate = estimator.board.layout.needs, _TURNS[design], estimator.estimate
    return {
        (cell, turns): estimate(cell, design, turns)
        for cell in cells
        if (wanted := needs.get(cell))
        for turns in fitting[wanted]
    }


def open_squares(position: Position) -> list[Square]:
    return sorted(map(SQUARE.__getitem__, position.state.board.frontier))


def busiest_cells(position: Position) -> list[Square]:
    """The empty cells where a tile is likeliest to matter."""
    heat = dict.fromkeys(open_squares(position), 0)
    for profile, rating in position.board.ratings.items():
        prospect = rating.prospect
        worth = prospect.value + 2 * ONE if profile.holders else prospect.loose * 2 + profile.full // 4
        for cell in profile.gaps:
            if cell in heat:
                heat[cell] += worth // len(profile.gaps)
            for other in BESIDE[cell] if profile.holders and profile.kind != FIELD else ():
                if other in heat:
                    heat[other] += worth // (4 * len(profile.gaps))
        for partner, sums in position.board.joins_of(rating) if profile.holders else ():
            gains = position.rater.tally.read(sums)[VALUE::EACH]
            for cell in heat.keys() & rating.reach & partner.reach:
                # A join between two that have followers is met twice.
                heat[cell] += (1 if partner.holders else 2) * (max(gains) - min(gains))
    return nlargest(_BUSY_CELLS, heat, key=heat.__getitem__)
