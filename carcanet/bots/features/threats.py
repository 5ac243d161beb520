"""What rivals can do to a gap from the cells beside it: wall it in, or build a way in through it."""

from collections.abc import Callable
from typing import NamedTuple

from carcanet.bots.features.base_weights import GapTerms, LinkTerms
from carcanet.bots.features.odds import ANYTHING, NARROWED, Gap, Odds, any_of
from carcanet.bots.weights import ONE
from carcanet.engine.memo import Memo
from carcanet.engine.shapes import FACING, FREE_SIDE, PORTS_OF_SIDE
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

# What an empty cell needs, and then what each cell beside it does. None is where no tile can be laid.
Setting = tuple[str, str | None, str | None, str | None, str | None]
OUT_OF_REACH: Setting = (ANYTHING, None, None, None, None)

# A way to lay a tile beside a gap: on which side, what it shows there, a bit for each tile that can be laid
# so, and what the gap then needs.
_Approach = tuple[int, str, int, str]

# The sides that a feature can come in by, and its ports on each side of a cell.
_COMES_BY = {CITY: "C", ROAD: "R", FIELD: "FR", MONASTERY: ""}
_MIDDLES = [1 << middle for middle, _, _ in PORTS_OF_SIDE]
_HALVES = [1 << one | 1 << other for _, one, other in PORTS_OF_SIDE]
# Each tile that a player wants is about so likely to come to them, which is near enough to rank threats.
_COMES = 450
_HOPE: Memo[int, int] = Memo(lambda tiles: any_of(tiles * _COMES // ONE))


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


class Link(NamedTuple):
    """An empty cell that two features reach."""

    joins: int
    """The chance that they are joined there."""
    next_joins: int
    spoilt: int
    """The share of that which the next tile would take, in the hands of one who is against it."""


class Threats:
    """Each table is by the cell's setting and the ports that are reached, and two by the kind of feature."""

    def __init__(self, odds: Odds) -> None:
        self._odds, weights = odds, odds.weights
        self._gap_terms = {k: weights.group(GapTerms, f"{k} gap") for k in (CITY, ROAD, MONASTERY)}
        self._link_terms = {k: weights.group(LinkTerms, f"{k} link") for k in (CITY, ROAD, FIELD)}
        self._approaches: Memo[Setting, list[_Approach]] = Memo(self._find_approaches)
        self.gaps: Memo[tuple[str, Setting, int], Gap] = Memo(self._gap)
        self.field_gaps: Memo[tuple[Setting, int], FieldGap] = Memo(self._field_gap)
        self.links: Memo[tuple[str, Setting, int, int], Link | None] = Memo(self._link)

    def _find_approaches(self, setting: Setting) -> list[_Approach]:
        found, fitting = [], self._odds.fitting_tiles
        for side, beside in enumerate(setting[1:]):
            if beside is not None:
                for letter, there, here in _FACES[setting[0], side, beside]:
                    if tiles := fitting[there]:
                        found.append((side, letter, tiles, here))
        return found

    def _walls(self, setting: Setting, wanted: Callable[[str], int]) -> tuple[int, int]:
        """The share of a hope that the next tile can be expected to take, and the most that any can.

        `wanted` counts the tiles that are hoped for, by what the cell needs.
        """
        hope, losses = _HOPE[wanted(setting[0])], []
        for _, _, tiles, narrowed in self._approaches[setting]:
            if (loss := hope - _HOPE[wanted(narrowed)]) > 0:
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

    def _ways_in(self, kind: str, setting: Setting, ends: int) -> int:
        """The chance that the next tile can start a feature towards the gap, times that of joining it."""
        found, letters, joiners = 0, _COMES_BY[kind], self._odds.joiners
        ports = _HALVES if kind == FIELD else _MIDDLES
        for side, letter, tiles, narrowed in self._approaches[setting]:
            if letter in letters:
                found += tiles.bit_count() * _HOPE[joiners[narrowed, ends, ports[side]]]
        return found // self._odds.unseen

    def _gap(self, key: tuple[str, Setting, int]) -> Gap:
        kind, setting, ends = key
        gap = self._odds.gaps[kind, setting[0], ends]
        if not gap.fills or not self._approaches[setting]:
            return gap
        w, fitting, closing = self._gap_terms[kind], self._odds.fitting, self._odds.closing
        spoilt, worst = self._walls(setting, lambda needs: (fitting[needs] + closing[needs, ends]) // 2)
        tries = spoilt * gap.wait // ONE
        lost = w.walled * worst * tries // (ONE * (tries + w.half_walled * worst // ONE + 1))
        closes = gap.closes * max(0, ONE - lost - w.in_reach * (4 - setting.count(None))) // ONE
        exposed = gap.exposed + w.way_in * self._ways_in(kind, setting, ends) // ONE
        return Gap(closes, gap.fills, gap.wait, gap.next_closes, gap.next_fits, exposed, spoilt)

    def _field_gap(self, key: tuple[Setting, int]) -> FieldGap:
        (setting, ends), odds = key, self._odds
        if not (fitting := odds.fitting[needs := setting[0]]):
            return FieldGap(0, 0, 0)
        return FieldGap(
            _HOPE[fitting] if FREE_SIDE in needs else 0,
            odds.bordering[needs, ends] // odds.left,
            self._ways_in(FIELD, setting, ends),
        )

    def _link(self, key: tuple[str, Setting, int, int]) -> Link | None:
        (kind, setting, one, other), odds = key, self._odds
        joiners = odds.joiners
        if not (joining := joiners[setting[0], one, other]):
            return None
        w, next_joins = self._link_terms[kind], joining // odds.left
        walled, _ = self._walls(setting, lambda needs: joiners[needs, one, other])
        spoilt = (w.walled * walled + w.filled * (odds.fitting[setting[0]] - joining) // odds.left) // ONE
        # It is a race between the tiles that make the link and those that spoil it.
        wins = ONE * (next_joins + w.head_start + 1) // (next_joins + w.head_start + 1 + spoilt)
        return Link(any_of(joining * w.each * 2 // (ONE * odds.players)) * wins // ONE, next_joins, spoilt)
