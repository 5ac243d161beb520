"""What rivals can do to a gap from the cells beside it: wall it in, or build a way in through it."""

from collections.abc import Callable
from typing import NamedTuple

from carcanet.bots.features.base_weights import GapWeights, JoinOddsWeights
from carcanet.bots.features.odds import LAND, Gap, Odds, any_of
from carcanet.bots.features.surroundings import (
    BESIDE_SHIFTS,
    FREE_SIDES,
    OWN_NEEDS,
    Needs,
    Surroundings,
    need,
    sides_in_reach,
)
from carcanet.bots.weights import ONE
from carcanet.engine.memo import Memo
from carcanet.engine.shapes import FACING, PORTS_OF_SIDE
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

# An approach is a way to lay a tile beside a gap: on which side, and what it shows the gap.
_APPROACHES = [(side, letter) for side in range(4) for letter in LAND]
# The approaches that a cell is open to, by their numbers, each with what it would then need.
_OPEN_TO: Memo[Needs, list[tuple[int, Needs]]] = Memo(
    lambda needs: [
        (number, needs + need(side, letter))
        for number, (side, letter) in enumerate(_APPROACHES)
        if side in FREE_SIDES[needs]
    ]
)
# Some approaches by their numbers, each with what it would do.
_Effects = list[tuple[int, int]]

# The sides that a feature can come in by, and its ports on each side of a cell.
_COMES_BY = {CITY: "C", ROAD: "R", FIELD: "FR", MONASTERY: ""}
_MIDDLES = [1 << middle for middle, _, _ in PORTS_OF_SIDE]
_HALVES = [1 << one | 1 << other for _, one, other in PORTS_OF_SIDE]
# The chance, in thousandths, that a player draws a given tile. It is rough, but only has to rank threats.
_CHANCE_OF_EACH = 450
# By the number of tiles that would do, the chance of drawing at least one.
_CHANCE_OF_ANY: Memo[int, int] = Memo(lambda tiles: any_of(tiles * _CHANCE_OF_EACH // ONE))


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


class _Walls(NamedTuple):
    """What tiles beside a cell could do to a hope of filling it."""

    hope: int
    losses: _Effects
    """The worst first."""


def _walls(needs: Needs, wanted: Callable[[Needs], int]) -> _Walls:
    """`wanted` counts the tiles that are hoped for, by what the cell needs."""
    hope = _CHANCE_OF_ANY[wanted(needs)]
    losses = [(hope - _CHANCE_OF_ANY[wanted(narrowed)], number) for number, narrowed in _OPEN_TO[needs]]
    return _Walls(hope, [(number, loss) for loss, number in sorted(losses, reverse=True) if loss > 0])


class Threats:
    """Tables of odds, by a cell's surroundings, the ports reached there and, mostly, the kind of feature."""

    def __init__(self, odds: Odds) -> None:
        self._odds, weights = odds, odds.weights
        self._gap_weights = {k: weights.group(GapWeights, f"{k} gap") for k in (CITY, ROAD, MONASTERY)}
        self._join_weights = {k: weights.group(JoinOddsWeights, f"{k} link") for k in (CITY, ROAD, FIELD)}
        self.gaps: Memo[tuple[str, Surroundings, int], Gap] = Memo(self._gap)
        self.field_gaps: Memo[tuple[Surroundings, int], FieldGap] = Memo(self._field_gap)
        self.join_odds: Memo[tuple[str, Surroundings, int, int], JoinOdds | None] = Memo(self._join_odds)
        self._tiles: Memo[Surroundings, list[int]] = Memo(self._tiles_around)
        self._tiles_at: Memo[tuple[int, Needs], list[int]] = Memo(self._tiles_on_side)
        # These depend only on what the cell itself needs, so many surroundings share them.
        self._closing_walls: Memo[tuple[Needs, int], _Walls] = Memo(self._walls_against_closing)
        self._joining_walls: Memo[tuple[Needs, int, int], _Walls] = Memo(self._walls_against_joining)
        self._entrances: Memo[tuple[str, Needs, int], _Effects] = Memo(self._find_entrances)

    def _tiles_around(self, around: Surroundings) -> list[int]:
        """For each approach, a bit for each unseen tile that can be laid so."""
        tiles = []
        for side, shift in enumerate(BESIDE_SHIFTS):
            tiles += self._tiles_at[side, around >> shift & OWN_NEEDS]
        return tiles

    def _tiles_on_side(self, key: tuple[int, Needs]) -> list[int]:
        (side, beside), fitting = key, self._odds.fitting_tiles
        return [beside and fitting[beside + need(FACING[side], letter)] for letter in LAND]

    def _walls_against_closing(self, key: tuple[Needs, int]) -> _Walls:
        (needs, ends), fitting, closing = key, self._odds.fitting, self._odds.closing
        return _walls(needs, lambda narrowed: (fitting[narrowed] + closing[narrowed, ends]) // 2)

    def _walls_against_joining(self, key: tuple[Needs, int, int]) -> _Walls:
        (needs, one, other), joiners = key, self._odds.joiners
        return _walls(needs, lambda narrowed: joiners[narrowed, one, other])

    def _find_entrances(self, key: tuple[str, Needs, int]) -> _Effects:
        """The approaches that start a feature towards a gap, each with the chance of then joining it."""
        (kind, needs, ends), joiners, found = key, self._odds.joiners, []
        ports = _HALVES if kind == FIELD else _MIDDLES
        for number, narrowed in _OPEN_TO[needs]:
            side, letter = _APPROACHES[number]
            if letter in _COMES_BY[kind]:
                found.append((number, _CHANCE_OF_ANY[joiners[narrowed, ends, ports[side]]]))
        return found

    def _walled(self, tiles: list[int], walls: _Walls) -> tuple[int, int]:
        """How much a tile beside the gap can lower the chance of filling it: on average, and at worst."""
        expected = worst = used = 0
        for approach, loss in walls.losses:
            if those := tiles[approach]:
                # A tile is laid in the worst way that it can be.
                expected += loss * (those & ~used).bit_count()
                used, worst = used | those, worst or loss
        if not worst:
            return 0, 0
        return expected * ONE // (walls.hope * self._odds.unseen), worst * ONE // walls.hope

    def _ways_in(self, tiles: list[int], entrances: _Effects) -> int:
        """The chance that the next tile can start a feature towards the gap, times that of joining it."""
        found = 0
        for approach, joins in entrances:
            found += tiles[approach].bit_count() * joins
        return found // self._odds.unseen

    def _gap(self, key: tuple[str, Surroundings, int]) -> Gap:
        kind, around, ends = key
        needs = around & OWN_NEEDS
        gap = self._odds.gaps[kind, needs, ends]
        # A monastery's gap may have no neighbour yet.
        if not (needs and gap.fills and any(tiles := self._tiles[around])):
            return gap
        w, in_reach = self._gap_weights[kind], sides_in_reach(around)
        spoilt, worst = self._walled(tiles, self._closing_walls[needs, ends])
        tries = spoilt * gap.wait // ONE
        lost = w.walled * worst * tries // (ONE * (tries + w.half_walled * worst // ONE + 1))
        closes = gap.closes * max(0, ONE - lost - w.in_reach * in_reach) // ONE
        ways_in = self._ways_in(tiles, self._entrances[kind, needs, ends])
        exposed = gap.exposed + w.way_in * ways_in // ONE
        return Gap(
            closes, gap.fills, gap.wait, gap.next_closes, gap.next_fits, exposed, spoilt, worst, ways_in
        )

    def _field_gap(self, key: tuple[Surroundings, int]) -> FieldGap:
        (around, ends), odds = key, self._odds
        if not (fitting := odds.fitting[needs := around & OWN_NEEDS]):
            return FieldGap(0, 0, 0)
        return FieldGap(
            _CHANCE_OF_ANY[fitting] if FREE_SIDES[needs] else 0,
            odds.bordering[needs, ends] // odds.left,
            self._ways_in(self._tiles[around], self._entrances[FIELD, needs, ends]),
        )

    def _join_odds(self, key: tuple[str, Surroundings, int, int]) -> JoinOdds | None:
        (kind, around, one, other), odds = key, self._odds
        if not (joining := odds.joiners[(needs := around & OWN_NEEDS), one, other]):
            return None
        w, next_joins = self._join_weights[kind], joining // odds.left
        walled, _ = self._walled(self._tiles[around], self._joining_walls[needs, one, other])
        spoilt = (w.walled * walled + w.filled * (odds.fitting[needs] - joining) // odds.left) // ONE
        # It is a race between the tiles that make the join and those that spoil it.
        wins = ONE * (next_joins + w.head_start + 1) // (next_joins + w.head_start + 1 + spoilt)
        return JoinOdds(
            any_of(joining * w.each * 2 // (ONE * odds.players)) * wins // ONE, next_joins, spoilt
        )
