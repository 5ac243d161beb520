"""What rivals can do to a gap from the cells beside it: wall it in, or build a way in through it."""

from collections.abc import Callable
from typing import NamedTuple

from carcanet.bots.features.base_weights import GapWeights, JoinOddsWeights
from carcanet.bots.features.odds import ANYTHING, NARROWED, Gap, Odds, any_of
from carcanet.bots.weights import ONE
from carcanet.engine.memo import Memo
from carcanet.engine.shapes import FACING, FREE_SIDE, PORTS_OF_SIDE
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

# What an empty cell needs, and then what each cell beside it does. None is where no tile can be laid.
Surroundings = tuple[str, str | None, str | None, str | None, str | None]
OUT_OF_REACH: Surroundings = (ANYTHING, None, None, None, None)

# A way to lay a tile beside a gap: on which side, what it shows there, a bit for each tile that can be laid
# so, and what the gap then needs.
_Approach = tuple[int, str, int, str]

# The sides that a feature can come in by, and its ports on each side of a cell.
_COMES_BY = {CITY: "C", ROAD: "R", FIELD: "FR", MONASTERY: ""}
_MIDDLES = [1 << middle for middle, _, _ in PORTS_OF_SIDE]
_HALVES = [1 << one | 1 << other for _, one, other in PORTS_OF_SIDE]
# The chance, in thousandths, that a player draws a given tile. It is rough, but only has to rank threats.
_CHANCE_OF_EACH = 450
# By the number of tiles that would do, the chance of drawing at least one.
_CHANCE_OF_ANY: Memo[int, int] = Memo(lambda tiles: any_of(tiles * _CHANCE_OF_EACH // ONE))


def _faces(key: tuple[str, int, str]) -> list[tuple[str, str, str]]:
    """What a gap and the cell on one side of it could show each other, and what each would then need."""
    needs, side, beside = key
    return [(face, NARROWED[beside, side, face], NARROWED[needs, FACING[side], face]) for face in "CRF"]


_FACES: Memo[tuple[str, int, str], list[tuple[str, str, str]]] = Memo(_faces)


class FieldGap(NamedTuple):
    opens: int
    """The chance that the field can go on beyond it."""
    next_borders: int
    """The chance that the next tile could bring a city there."""
    exposed: int


class JoinOdds(NamedTuple):
    """The odds at an empty cell that two features reach."""

    joins: int
    """The chance that they are joined there."""
    next_joins: int
    spoilt: int
    """The share of that chance which is lost if the next tile goes to a player who wants no join."""


class Threats:
    """Tables of odds, by a cell's surroundings, the ports reached there and, mostly, the kind of feature."""

    def __init__(self, odds: Odds) -> None:
        self._odds, weights = odds, odds.weights
        self._gap_weights = {k: weights.group(GapWeights, f"{k} gap") for k in (CITY, ROAD, MONASTERY)}
        self._join_weights = {k: weights.group(JoinOddsWeights, f"{k} link") for k in (CITY, ROAD, FIELD)}
        self._approaches: Memo[Surroundings, list[_Approach]] = Memo(self._find_approaches)
        self.gaps: Memo[tuple[str, Surroundings, int], Gap] = Memo(self._gap)
        self.field_gaps: Memo[tuple[Surroundings, int], FieldGap] = Memo(self._field_gap)
        self.join_odds: Memo[tuple[str, Surroundings, int, int], JoinOdds | None] = Memo(self._join_odds)

    def _find_approaches(self, around: Surroundings) -> list[_Approach]:
        found, fitting = [], self._odds.fitting_tiles
        for side, beside in enumerate(around[1:]):
            if beside is not None:
                for letter, there, here in _FACES[around[0], side, beside]:
                    if tiles := fitting[there]:
                        found.append((side, letter, tiles, here))
        return found

    def _walls(self, around: Surroundings, wanted: Callable[[str], int]) -> tuple[int, int]:
        """How much a tile beside the gap can lower the chance of filling it: on average, and at worst.

        `wanted` counts the tiles that are hoped for, by what the cell needs.
        """
        hope, losses = _CHANCE_OF_ANY[wanted(around[0])], []
        for _, _, tiles, narrowed in self._approaches[around]:
            if (loss := hope - _CHANCE_OF_ANY[wanted(narrowed)]) > 0:
                losses.append((loss, tiles))
        if not losses:
            return 0, 0
        losses.sort(reverse=True)
        expected = used = 0
        for loss, tiles in losses:
            # A tile is laid in the worst way that it can be.
            expected += loss * (tiles & ~used).bit_count()
            used |= tiles
        return expected * ONE // (hope * self._odds.unseen), losses[0][0] * ONE // hope

    def _ways_in(self, kind: str, around: Surroundings, ends: int) -> int:
        """The chance that the next tile can start a feature towards the gap, times that of joining it."""
        found, letters, joiners = 0, _COMES_BY[kind], self._odds.joiners
        ports = _HALVES if kind == FIELD else _MIDDLES
        for side, letter, tiles, narrowed in self._approaches[around]:
            if letter in letters:
                found += tiles.bit_count() * _CHANCE_OF_ANY[joiners[narrowed, ends, ports[side]]]
        return found // self._odds.unseen

    def _gap(self, key: tuple[str, Surroundings, int]) -> Gap:
        kind, around, ends = key
        gap = self._odds.gaps[kind, around[0], ends]
        if not gap.fills or not self._approaches[around]:
            return gap
        w, fitting, closing = self._gap_weights[kind], self._odds.fitting, self._odds.closing
        spoilt, worst = self._walls(around, lambda needs: (fitting[needs] + closing[needs, ends]) // 2)
        tries = spoilt * gap.wait // ONE
        lost = w.walled * worst * tries // (ONE * (tries + w.half_walled * worst // ONE + 1))
        closes = gap.closes * max(0, ONE - lost - w.in_reach * (4 - around.count(None))) // ONE
        exposed = gap.exposed + w.way_in * self._ways_in(kind, around, ends) // ONE
        return Gap(closes, gap.fills, gap.wait, gap.next_closes, gap.next_fits, exposed, spoilt)

    def _field_gap(self, key: tuple[Surroundings, int]) -> FieldGap:
        (around, ends), odds = key, self._odds
        if not (fitting := odds.fitting[needs := around[0]]):
            return FieldGap(0, 0, 0)
        return FieldGap(
            _CHANCE_OF_ANY[fitting] if FREE_SIDE in needs else 0,
            odds.bordering[needs, ends] // odds.left,
            self._ways_in(FIELD, around, ends),
        )

    def _join_odds(self, key: tuple[str, Surroundings, int, int]) -> JoinOdds | None:
        (kind, around, one, other), odds = key, self._odds
        joiners = odds.joiners
        if not (joining := joiners[around[0], one, other]):
            return None
        w, next_joins = self._join_weights[kind], joining // odds.left
        walled, _ = self._walls(around, lambda needs: joiners[needs, one, other])
        spoilt = (w.walled * walled + w.filled * (odds.fitting[around[0]] - joining) // odds.left) // ONE
        # It is a race between the tiles that make the join and those that spoil it.
        wins = ONE * (next_joins + w.head_start + 1) // (next_joins + w.head_start + 1 + spoilt)
        return JoinOdds(
            any_of(joining * w.each * 2 // (ONE * odds.players)) * wins // ONE, next_joins, spoilt
        )
