"""Judging a tile at some of the empty cells, where a large board has too many to try."""

from collections.abc import Iterable
from heapq import nlargest

from carcanet.bots.features.estimates import Estimate, Estimator
from carcanet.bots.features.sums import EACH, VALUE
from carcanet.bots.judging.distinct_moves import LEAST_TURNS
from carcanet.bots.judging.judge import Position
from carcanet.bots.weights import ONE
from carcanet.engine.grid import BESIDE, Cell
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import FIELD, Design

_BUSY_CELLS = 22

# A cell and a number of turns.
Way = tuple[Cell, int]


def estimates_at(estimator: Estimator, design: Design, cells: Iterable[Cell]) -> dict[Way, Estimate]:
    needs, fitting = estimator.board.layout.state.board.frontier, FITTING_TURNS[design]
    return {
        (cell, turns): estimator.estimate(cell, design, turns)
        for cell in cells
        if cell in needs
        for turns in fitting[needs[cell]]
        if turns in LEAST_TURNS[design]
    }


def busiest_cells(position: Position) -> list[Cell]:
    """The empty cells where a tile is likeliest to matter."""
    heat = dict.fromkeys(sorted(position.state.board.frontier), 0)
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
