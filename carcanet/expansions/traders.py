"""Traders & Builders: the builder's extra tile, the pig, and goods."""

from collections.abc import Iterable, Mapping, Sequence

from carcanet.engine.awards import FINAL, Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Figure, Piece, put_move
from carcanet.engine.flow import Slot, TurnStep
from carcanet.engine.grid import Cell
from carcanet.engine.moves import Move
from carcanet.engine.rules import FARMERS, uses_part
from carcanet.engine.scoring import cities_beside
from carcanet.engine.setup import FIRST_REVISION, OFF, Setup
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, FIELD, ROAD, Design, read_tiles

TILES = read_tiles(
    "traders",
    """
    CCCC.1 1  city N W +cloth; city S; city E; field by 0 1 2
    CCCC.2 1  city N W +wine; city E S; field by 0 1
    CCFC   1  city N E W +grain; field S by 0
    CCRC   1  city N E W +wine; road S; field SSW by 0; field SSE by 0
    CFFC.1 1  city N W +grain; field E S by 0
    CFFC.2 1  city N W +wine; field E S by 0
    CFRC.1 1  city N W +grain; road S; field SSW by 0; field E SSE by 0
    CFRC.2 1  city N W +grain; road S; field SSW by 0; field SSE by 0; field E by 0
    CFRR   1  city N; road W; road S; field WNW by 0; field SSW WSW; field E SSE by 0
    CRCC.1 1  city N W +cloth; city S; road E; field ENE by 0; field ESE by 0 1
    CRCC.2 1  city N W +grain; city S; road E; field ENE by 0; field ESE by 0 1
    CRFC.1 1  city N W +cloth; road E; field ENE by 0; field ESE S by 0
    CRFC.2 1  city N W +wine; road E; field ENE by 0; field ESE by 0; field S by 0
    CRFF   1  city N; road E; field ENE by 0; field ESE S W by 0
    CRRC.1 1  city N W +cloth; road S; road E; field SSW by 0; field SSE by 0; field ESE by 0; field ENE by 0
    CRRC.2 1  city N W +wine; road S; road E; field SSW by 0; field ESE SSE by 0; field ENE by 0
    FCCC.1 1  city E W +cloth; city S; field N by 0; field by 0 1
    FCCC.2 1  city E W +wine; city S; field N by 0; field by 0 1
    FCFC   1  city E W +wine; field N by 0; field S by 0
    FCRC.1 1  city E W +grain; road S; field N by 0; field SSW by 0; field SSE by 0
    FCRC.2 1  city E W +wine; road S; field N by 0; field SSW by 0; field SSE by 0
    FRRR   1  road E; road S; road W; monastery; field N ENE WNW; field ESE SSE; field SSW WSW
    RCRC   1  city E W +wine; road N; road S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0
    RRRR   1  road N S; road E W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW
    """,
)
BUILDER, PIG = "builder", "pig"
_HELPERS = {BUILDER: (ROAD, CITY), PIG: (FIELD,)}
KINDS_OF_GOODS = ("wine", "grain", "cloth")
GOODS: Slot[tuple[tuple[int, str], ...]] = Slot("goods", ())
# The players whose builder has already given its extra tile in this turn.
BUILT: Slot[tuple[int, ...]] = Slot("builder used", ())


class Traders(Expansion):
    name = "traders"
    tiles = TILES
    figures = (Figure(BUILDER, each=1, strength=0), Figure(PIG, each=1, strength=0))
    optional = (BUILDER, PIG, "goods")

    def __init__(self, setup: Setup) -> None:
        self.without_pig = setup.revision >= 3 and setup.value(FARMERS) == OFF

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 3 if setup.value(FARMERS) == OFF and uses_part(setup, cls, PIG) else FIRST_REVISION

    def adjust_figures(self, figures: dict[str, Figure]) -> None:
        if self.without_pig:
            figures[PIG] = figures[PIG]._replace(each=0)

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(0, "builder", _new_turn)

    def on_laid(self, state: State, cell: Cell, design: Design) -> None:
        player = state.active
        if state.supply[player, BUILDER] or player in state[BUILT] or BUILDER in state.rules.left_out:
            return
        if state.board.feature(state.piece(player, BUILDER).spot) in state.board.features_on(cell):
            state[BUILT] = tuple(sorted((*state[BUILT], player)))
            state.extra_tiles = (player, *state.extra_tiles)
            state.events.append(Happened("builder", player))

    def actions(self, state: State) -> Iterable[Move]:
        assert state.new_cell is not None
        board, player = state.board, state.active
        if not state.supply[player, BUILDER] and not state.supply[player, PIG]:
            return ()
        features, own = board.features_on(state.new_cell), state.held(player)
        if own.isdisjoint(features):
            return ()
        return [
            put_move(figure, spot)
            for figure, kinds in _HELPERS.items()
            if state.supply[player, figure]
            for spot, feature in zip(state.places(state.new_cell), features, strict=False)
            if feature in own and feature.kind in kinds and not board.is_complete(feature)
        ]

    def on_home(self, state: State, piece: Piece) -> None:
        _send_stranded_home(state)

    def on_linked(self, state: State) -> None:
        _send_stranded_home(state)

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind == FIELD and _stands_on(state, player, PIG, feature):
            reasons.append(Reason(PIG, cities_beside(state, feature), 1))

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        won = [
            (state.active, goods)
            for feature in owners
            if feature.kind == CITY and "goods" not in state.rules.left_out
            for goods in KINDS_OF_GOODS
            for _ in range(state.board.count_marks(feature, goods))
        ]
        if won:
            state[GOODS] = tuple(sorted((*state[GOODS], *won)))
            state.events.extend(Happened("goods", player, goods) for player, goods in won)

    def final_awards(self, state: State) -> Iterable[Award]:
        for goods in KINDS_OF_GOODS:
            held = [state[GOODS].count((player, goods)) for player in range(state.players)]
            for player, count in enumerate(held):
                if count and count == max(held):
                    yield Award(player, "goods", (Reason(f"most {goods}", None, 10),), FINAL)

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        return {goods: state[GOODS].count((player, goods)) for goods in KINDS_OF_GOODS}


def _new_turn(state: State) -> None:
    state[BUILT] = ()


def _stands_on(state: State, player: int, figure: str, feature: Feature) -> bool:
    return any(
        piece.figure == figure and piece.owner == player and state.board.feature(piece.spot) is feature
        for piece in state.pieces
    )


def _send_stranded_home(state: State) -> None:
    stranded = [
        piece
        for piece in state.pieces
        if piece.figure in (BUILDER, PIG) and state.board.feature(piece.spot) not in state.held(piece.owner)
    ]
    state.send_home(stranded, "stranded")
