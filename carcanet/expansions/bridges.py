"""Bridges, Castles & Bazaars. A bridge is a road laid over a tile; the other two have their own modules."""

from collections.abc import Iterable, Mapping, Sequence

from carcanet.engine.awards import Reason
from carcanet.engine.base_game import allowed_ways, discard
from carcanet.engine.board import Feature
from carcanet.engine.events import DECLINED, Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece
from carcanet.engine.flow import BEFORE_DRAW, CLOSING, PLACE, Decision, DecisionKind, Slot, TurnStep
from carcanet.engine.grid import BESIDE, Cell
from carcanet.engine.memo import Memo
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.rules import uses_part
from carcanet.engine.scoring import just_completed
from carcanet.engine.setup import FIRST_REVISION, Setup
from carcanet.engine.shapes import FREE_SIDE
from carcanet.engine.state import State
from carcanet.engine.tiles import FIELD, Design, read_tiles
from carcanet.expansions import bridges_bazaars as bazaars
from carcanet.expansions import bridges_castles as castles
from carcanet.expansions.circles import Circles
from carcanet.expansions.flier import Flier

TILES = read_tiles(
    "bridges",
    """
    CCCC   2  city N E S W; +bazaar
    CCRC   1  city W; city N; city E; road S; field SSW by 0 1 2; field SSE by 2
    CFRF   1  city N; road S; field E S W by 0; +bazaar
    FCFC.1 1  city E W; field N by 0; field S by 0; +bazaar
    FCFC.2 1  city E W; monastery; field N by 0; field S by 0
    FFFF   1  field N E S W; +bazaar
    FFRF   1  road S +inn; field N E S W; +bazaar
    FRFC   1  city W +no-castle; road E; field N by 0; field ENE by 0; field ESE S by 0
    FRFR   1  road E W; monastery; field N ENE WNW; field ESE S WSW
    RFRF.1 1  road N; road S; field NNW SSW W; field NNE E SSE; +bazaar
    RFRF.2 1  road N; road S +inn; field NNW SSW W; field NNE E SSE; +bazaar
    """,
)
# By a side of the board at which a bridge ends, the first two being enough.
SPANS = ("NS", "EW")
# For each bridge: its tile, its span and who built it.
BRIDGES: Slot[tuple[tuple[Cell, str, int], ...]] = Slot("bridges", ())
# The latest tile that came with a bridge, and so gives no other.
BRIDGED_IN: Slot[Cell | None] = Slot("laid with a bridge", None)
KEEP, DISCARD = Move("keep"), Move("discard")
KEEP_OR_DISCARD = DecisionKind("needs-bridge", {"keep": Chooses.NOTHING, "discard": Chooses.NOTHING})
BUILD_BRIDGE = DecisionKind("bridge", {"bridge": Chooses.WORD | Chooses.CELL}, with_tile=True)


class Bridges(Expansion):
    name = "bridges"
    tiles = TILES
    optional = ("bridge", castles.CASTLE, "bazaar")
    variants = (bazaars.BIDDING,)
    minds_unowned = True
    decisions = (KEEP_OR_DISCARD, BUILD_BRIDGE, castles.BUILD_CASTLE, *bazaars.DECISIONS)

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        # Only a flight or a crop circle brings a second follower to half a small city.
        crowds = uses_part(setup, Flier) or uses_part(setup, Circles)
        meets = uses_part(setup, cls, "bridge") or (crowds and uses_part(setup, cls, castles.CASTLE))
        return 3 if meets else FIRST_REVISION

    def steps(self) -> Iterable[TurnStep]:
        # An extra tile starts after this step, and so comes from the deck.
        yield TurnStep(BEFORE_DRAW - 1, "won tile", bazaars.play_won_tile)
        yield TurnStep(PLACE - 1, "needs a bridge", self._ask_keep)
        yield TurnStep(61, "bridge", _ask_bridge)
        yield TurnStep(111, "castles", castles.call_builders)
        yield TurnStep(CLOSING + 1, "bazaar", bazaars.open_bazaar)

    def more_ways(self, state: State, design: Design) -> Iterable[Move]:
        if not bridges_left(state, state.active):
            return []
        return [
            Move("tile", cell=cell, turns=turns)
            for cell, needs in state.board.frontier.items()
            for turns, (side, on_itself) in _MENDS[design.sides, needs].items()
            if on_itself or _may_span(state, BESIDE[cell][side], side)
        ]

    def make_fit(self, state: State, design: Design, move: Move) -> Design:
        assert move.cell is not None
        turns = move.turns or 0
        mend = _MENDS[design.sides, state.board.frontier[move.cell]].get(turns)
        if mend is None:
            return design
        side, on_itself = mend
        state[BRIDGED_IN] = move.cell
        if on_itself:
            _note(state, move.cell, side)
            return design.with_road(side - turns)
        _build(state, BESIDE[move.cell][side], side)
        return design

    def holds_tiles(self, state: State) -> bool:
        return bool(state[bazaars.WON] or state[bazaars.LOTS])

    def tiles_aside(self, state: State) -> Iterable[Design]:
        return [state.rules.designs[tile] for tile in bazaars.on_show(state)]

    def could_fit(self, state: State, design: Design, cell: Cell) -> bool:
        mends = _MENDS[design.sides, state.board.frontier[cell]].values()
        spans = any(on_itself or _may_span(state, BESIDE[cell][side], side) for side, on_itself in mends)
        return spans and any(bridges_left(state, player) for player in range(state.players))

    def on_laid(self, state: State, cell: Cell, design: Design) -> None:
        if "bazaar" in design.marks and "bazaar" not in state.rules.left_out and not state[bazaars.BAZAAR]:
            state[bazaars.BAZAAR] = bazaars.DUE

    def shelters(self, state: State, piece: Piece) -> bool:
        return state.board.feature(piece.spot).kind == castles.CASTLE

    def also_scored(self, state: State, completed: Sequence[Feature]) -> Iterable[Feature]:
        return castles.takings(state, completed)

    def surroundings(self, state: State, feature: Feature) -> Iterable[Cell]:
        return castles.fief(feature) if feature.kind == castles.CASTLE else ()

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind == FIELD:
            reasons += castles.castles_beside(state, feature)
        elif feature.kind == castles.CASTLE:
            points = castles.takings(state, just_completed(state)).get(feature, 0)
            reasons.append(Reason(castles.CASTLE, None, points))

    def spares(self, state: State, player: int) -> Mapping[str, int]:
        left = {"bridge": bridges_left(state, player), castles.CASTLE: castles.castles_left(state, player)}
        return {name: count for name, count in left.items() if name not in state.rules.left_out}

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        return {tile: 1 for winner, tile in state[bazaars.WON] if winner == player}

    def _ask_keep(self, state: State) -> Decision | None:
        design = state.drawn
        assert design is not None
        # Whoever chose it over a tile that fits plainly cannot discard it.
        tiles = (design,) if state[bazaars.BAZAAR] == bazaars.BARRED else (design, *state.hand(state.active))
        if any(allowed_ways(state, tile, state.board.tile_moves(tile)) for tile in tiles):
            return None
        if not allowed_ways(state, design, tuple(self.more_ways(state, design))):
            return None
        return KEEP_OR_DISCARD.ask(state.active, (KEEP, DISCARD), _keep)


def bridges_left(state: State, player: int) -> int:
    if "bridge" in state.rules.left_out:
        return 0
    return castles.stock(state) - sum(builder == player for _, _, builder in state[BRIDGES])


def _mends(key: tuple[str, str]) -> dict[int, tuple[int, bool]]:
    sides, needs = key
    found = {}
    for turns in range(4):
        shown = [sides[side - turns] for side in range(4)]
        wrong = [side for side in range(4) if needs[side] not in (FREE_SIDE, shown[side])]
        if not wrong:
            continue
        side, far = wrong[0], (wrong[0] + 2) % 4
        ends = {needs[side], needs[far]}
        if wrong == [side] and (shown[side], needs[side]) == ("R", "F"):
            found[turns] = side, False
        elif {*wrong} <= {side, far} and shown[side] == shown[far] == "F" and ends <= {"R", FREE_SIDE}:
            found[turns] = side, True
    return found


# For a tile's sides and a cell's needs, the turns at which one bridge could make them match. Each has the
# side where it would end, and whether it goes on the tile itself or on the neighbour there.
_MENDS: Memo[tuple[str, str], dict[int, tuple[int, bool]]] = Memo(_mends)


def _may_span(state: State, cell: Cell, side: int) -> bool:
    """Whether a tile on the board can take a bridge that ends at this side."""
    tiles = state.board.tiles
    tile, ends = tiles[cell], (side, side - 2)
    return (
        all(tile.shape.sides[end] == "F" and BESIDE[cell][end] not in tiles for end in ends)
        and tile.design.printed is tile.design
        and all(part.may_cover(state, cell) for part in state.rules.having[Expansion.may_cover])
    )


def _note(state: State, cell: Cell, side: int) -> None:
    state[BRIDGES] = tuple(sorted((*state[BRIDGES], (cell, SPANS[side % 2], state.active))))
    state.events.append(Happened("bridge", state.active, cell=cell))


def _build(state: State, cell: Cell, side: int) -> None:
    _note(state, cell, side)
    state.board.lay_road_over(cell, side)


def _keep(state: State, move: Move) -> None:
    if move == DISCARD:
        discard(state)


def _ask_bridge(state: State) -> Decision | None:
    cell = state.new_cell
    if cell is None or cell == state[BRIDGED_IN] or not bridges_left(state, state.active):
        return None
    # Like the abbey, a tile that fills a hole in place of a draw brings no bridge.
    reaches = state.rules.setup.revision >= 3 and state.new_tile("blank") is None
    cells = [cell, *(other for other in BESIDE[cell] if reaches and other in state.board.tiles)]
    moves = [
        Move("bridge", span, tile)
        for tile in cells
        for side, span in enumerate(SPANS)
        if _may_span(state, tile, side)
    ]
    return BUILD_BRIDGE.ask(state.active, (PASS, *moves), _build_by_choice) if moves else None


def _build_by_choice(state: State, move: Move) -> None:
    if move.cell is not None:
        _build(state, move.cell, SPANS.index(move.what))
    else:
        state.events.append(Happened(DECLINED, state.active, BUILD_BRIDGE.name))
