"""Searching beyond the present tile: what the next player, and the bot itself, could do with the next one.

This shows what a turn gives away and what it prepares. The judge alone knows only the odds of such things.
Effort is counted in steps. A step is one tile laid and judged.
"""

from collections.abc import Sequence

from carcanet.bots.judging.cells import busiest_cells
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.forecasts import Forecast, Outlook
from carcanet.bots.search.options import Option
from carcanet.bots.search.replies import FarReplies
from carcanet.bots.search.tile_samples import NO_SAMPLE, Sample, next_tiles
from carcanet.engine import PASS, State
from carcanet.engine.chance import Generator
from carcanet.engine.flow import HANDS

# Sampling one next tile costs about this many steps: for each turn searched, and once for the far replies.
_STEPS_PER_TURN, _STEPS_FOR_FAR_REPLIES = 15, 30
# A race has a heat for each third of the tiles. These say, in percent of its margin, how far behind a turn
# may be after the first and the second.
_HEATS = (100, 70)
_FEWEST_TO_RACE = 9


def search_next_tiles(
    judge: Judge, state: State, options: Sequence[Option], steps: int, generator: Generator, race: int = 0
) -> list[Outlook]:
    """How each option stands after the next tiles. All options are tried against the same tiles.

    With a `race`, an option that falls so far behind on the way is dropped, and a lone one is tried no more.
    """
    assert state.decision is not None
    me = state.decision.player
    assert me is not None
    forecasts = [Forecast(judge, state, option, me) for option in options]
    going_on = sum([forecast.position is not None for forecast in forecasts])
    if not (steps and going_on and judge.odds.left):
        return [forecast.outlook(NO_SAMPLE) for forecast in forecasts]
    sample = next_tiles(state, steps // (_STEPS_FOR_FAR_REPLIES + _STEPS_PER_TURN * going_on), generator)
    now, cells = judge.present, busiest_cells(judge.present)
    designs = list(dict.fromkeys(design for forecast in forecasts for design in forecast.tiles(sample)))
    # From a hand the best tile counts, and a few of them say little of that.
    races = race and len(designs) >= _FEWEST_TO_RACE and not any(state[HANDS])
    heats = len(_HEATS) + 1 if races else 1
    for heat in range(heats):
        if heat:
            forecasts = _leaders(judge, forecasts, sample, me, race * _HEATS[heat - 1] // 100)
            if len(forecasts) == 1:
                break
        for design in designs[heat::heats]:
            far = FarReplies(now.estimator(judge.after_drawing(design)), design, cells)
            for forecast in forecasts:
                forecast.add(far, sample)
    return [forecast.outlook(sample) for forecast in forecasts]


def _leaders(judge: Judge, forecasts: list[Forecast], sample: Sample, me: int, margin: int) -> list[Forecast]:
    # Some of the tiles are less to be trusted than all.
    so_far = sample._replace(trust=sample.trust * 3 // 4)
    leads = [judge.teams.lead(forecast.outlook(so_far).standing.values, me) for forecast in forecasts]
    return [forecast for forecast, lead in zip(forecasts, leads, strict=True) if lead >= max(leads) - margin]


def as_judged(judge: Judge, state: State) -> Outlook:
    """How a state stands, with no search."""
    return Forecast(judge, state, Option(PASS, judge.lead(state, 0), state), 0).outlook(NO_SAMPLE)
