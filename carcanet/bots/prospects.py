"""What a road, city, monastery or field is likely to pay in the end, and how long it keeps a follower."""

from dataclasses import dataclass

from carcanet.bots.odds import ONE, Odds
from carcanet.engine import State
from carcanet.engine.awards import total
from carcanet.engine.board import Board, Feature
from carcanet.engine.figures import Piece
from carcanet.engine.grid import AROUND, BESIDE, SPOTS, Cell, Spot
from carcanet.engine.scoring import worth
from carcanet.engine.shapes import FACING, FREE_SIDE, SIDE_OF_PORT
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, MONASTERY, ROAD

# Points for each gap that is likely to be filled. A city's are mostly in its completion.
_GROWTH = {CITY: 50, ROAD: 290, MONASTERY: 235}
_CITY_GROWTH_IF_COMPLETED = 560
# Each further gap of a city adds less, for it must be closed too.
_SPRAWL = 1270
# For each turn that a city is likely to stay open, the risk that it is spoilt or shared.
_RISK = 42
# How slowly a follower comes back, for the same wait.
_SLOWNESS = {CITY: 2330, ROAD: 7170, MONASTERY: 6170}
_IMPATIENCE = 470
# What a farmer counts an open city's odds for.
_OPEN_CITY = 550
# What a wide open field may yet gain, and the share of its worth that may be lost to other farmers.
_FIELD_GROWTH, _FIELD_RISK = 5770, 755
# With so many turns left, or so many gaps, a field counts as half open.
_FIELD_TURNS, _FIELD_GAPS = 7700, 13

_Edges = list[tuple[Cell, int]]


@dataclass(slots=True)
class Prospect:
    value: int
    completes: int
    """The chance that it is completed."""
    free: int
    """The share of the rest of the game that a follower on it will spend at home."""
    soon: int
    """How nearly such a follower is at hand for the next few turns."""
    gaps: dict[Cell, int]
    """Each empty cell that it reaches, with those ports of the cell, as bits."""
    cities: dict[Feature, int] | None = None
    """For a field, the part of its value that comes from each city."""


@dataclass(slots=True)
class Claim:
    """A feature that holds followers."""

    kind: str
    prospect: Prospect
    followers: list[Piece]
    owners: list[int]


class Prospects:
    """Rates the features of a state, and of those that follow from it, remembering all that it can."""

    def __init__(self, state: State, odds: Odds) -> None:
        self._odds = odds
        self._old_tiles = state.board.tiles.copy()
        self._old_edges: dict[Spot, _Edges] = {}
        # A feature never changes, so these hold in every state that has it.
        self._gaps: dict[Feature, dict[Cell, int]] = {}
        self._borders: dict[Feature, list[Spot]] = {}
        self._rated: dict[tuple[object, ...], Prospect] = {}

    def of(self, state: State, feature: Feature, charms: object) -> Prospect:
        """`charms` stands for all in the state, but for the tiles, that bears on what features pay."""
        board = state.board
        if feature.kind in ENCIRCLED:
            gaps = dict.fromkeys([c for c in AROUND[feature.spots[0].cell] if c not in board.tiles], 0)
        elif (known := self._gaps.get(feature)) is not None:
            gaps = known
        else:
            gaps = self._gaps[feature] = self._find_gaps(board, feature)
        if feature.kind == FIELD:
            return self._field(state, feature, gaps, charms)
        key = (feature, charms, *map(board.frontier.get, gaps))
        if (prospect := self._rated.get(key)) is None:
            prospect = self._rated[key] = self._rate(state, feature, gaps)
        return prospect

    def _find_gaps(self, board: Board, feature: Feature) -> dict[Cell, int]:
        gaps: dict[Cell, int] = {}
        tiles, old_edges = board.tiles, self._old_edges
        for spot in feature.spots if feature.open_ends else ():
            if (edges := old_edges.get(spot)) is None:
                edges = self._edges(board, spot)
            for cell, port in edges:
                if cell not in tiles:
                    gaps[cell] = gaps.get(cell, 0) | port
        return gaps

    def _edges(self, board: Board, spot: Spot) -> _Edges:
        """The ports that a segment reaches, of the cells that were empty at first."""
        beside, edges = BESIDE[spot.cell], []
        for port in board.tiles[spot.cell].shape.ports[spot.segment]:
            if (cell := beside[SIDE_OF_PORT[port]]) not in self._old_tiles:
                edges.append((cell, 1 << FACING[port]))
        if spot.cell in self._old_tiles:
            self._old_edges[spot] = edges
        return edges

    def _rate(self, state: State, feature: Feature, gaps: dict[Cell, int]) -> Prospect:
        # Only a field's worth depends on who owns it.
        kind, odds, full = feature.kind, self._odds, ONE * total(worth(state, feature, 0, completed=True))
        kind = MONASTERY if kind in ENCIRCLED else kind
        if not gaps:
            return Prospect(full, ONE, ONE, ONE, gaps)
        completes, fills, wait = ONE, 0, 0
        for cell, ports in gaps.items():
            gap = odds.gaps[kind, state.board.frontier.get(cell, FREE_SIDE * 4), ports]
            completes, fills, wait = completes * gap.closes // ONE, fills + gap.fills, wait + gap.wait
        growth = fills * _GROWTH[kind] // ONE
        if kind == CITY:
            completes = completes * ONE // (ONE + _RISK * odds.left * wait // ONE)
            growth += fills * completes * _CITY_GROWTH_IF_COMPLETED // ONE**2
            growth = growth * ONE // (ONE + _SPRAWL * fills // ONE)
        now = ONE * total(worth(state, feature, 0, completed=False))
        if kind == MONASTERY:
            # Its growth already stands for the tiles that are missing.
            full = max(now, full - ONE * len(gaps))
        wait = wait * _SLOWNESS[kind] // ONE
        free = ONE**2 // (ONE + wait * odds.players // 2)
        soon = ONE**2 // (ONE + _IMPATIENCE * odds.left * wait // ONE)
        return Prospect(now + (full - now) * completes // ONE + growth, completes, free, soon, gaps)

    def _field(self, state: State, field: Feature, gaps: dict[Cell, int], charms: object) -> Prospect:
        board, turns = state.board, self._odds.turns
        if (borders := self._borders.get(field)) is None:
            tiles = board.tiles
            spots = [SPOTS[c][city] for c, i in field.spots for city in tiles[c].design.segments[i].cities]
            # Cities never split, so one spot of each is enough.
            borders = self._borders[field] = list({board.feature(spot): spot for spot in spots}.values())
        openness = ONE * turns * len(gaps) // ((turns + _FIELD_TURNS) * (len(gaps) + _FIELD_GAPS))
        each = 3 * (ONE - _FIELD_RISK * openness // ONE)
        cities = dict.fromkeys(map(board.feature, borders), each)
        for city in cities:
            if city.open_ends:
                cities[city] = each * _OPEN_CITY * self.of(state, city, charms).completes // ONE**2
        return Prospect(sum(cities.values()) + _FIELD_GROWTH * openness // ONE, 0, 0, 0, gaps, cities)
