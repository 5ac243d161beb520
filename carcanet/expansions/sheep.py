"""Hills & Sheep: shepherds and their flocks, hills that break ties, and vineyards."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from carcanet.engine.awards import Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Figure, Piece, put_move
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.grid import Cell
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.payout import pay
from carcanet.engine.state import State
from carcanet.engine.tiles import FIELD, MONASTERY, Design, read_tiles

TILES = read_tiles(
    "sheep",
    """
    CCFC   2  city N W; city N E; field S by 0 1; +vineyard
    CFCF   1  city N; city S; field E W by 0 1; +hill
    CFFC.1 1  city N W; field E S by 0; +hill
    CFFC.2 1  city N; city W; field E S by 0 1; +hill
    CFFC.3 1  city N W; field E S by 0; +vineyard
    CFFF   2  city N; field SSW W by 0; field E SSE by 0; +vineyard
    CFRC   1  city N; city W; road S; field SSW by 0 1; field E SSE by 0; +vineyard
    CFRF   1  city N; road S; field SSW W by 0; field E SSE by 0; +hill
    CFRR   1  city N; road S W; field E SSE WNW by 0; field SSW WSW; +hill
    CRRF.1 1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +hill
    CRRF.2 1  city N; road E S; monastery; field ENE SSW W by 0; field ESE SSE
    FCFC   1  city W; city E; field N by 0 1; field S by 0 1; +vineyard
    FFRR   1  road W; road S; field N E SSE WNW; field SSW WSW; +hill
    FRRR   1  road E W; road S; field N ENE WNW; field ESE S WSW; +vineyard
    RFRF   1  road N; road S; field NNE E SSE; field NNW SSW W; +hill
    RRRF   1  road S; road N E; monastery; field NNW ESE S W; field NNE ENE
    """,
)
SHEPHERD, WOLF = "shepherd", "wolf"
BAG = {"1": 4, "2": 5, "3": 5, "4": 2, WOLF: 2}
# Each token that is out of the bag, as its shepherd's owner and its number of sheep.
FLOCKS: Slot[tuple[tuple[int, int], ...]] = Slot("flocks", ())
GROW, STABLE = Move("grow"), Move("stable")
GROW_OR_STABLE = DecisionKind("flock", {"grow": Chooses.NOTHING, "stable": Chooses.NOTHING})
DRAW_TOKEN = DecisionKind("token", {"token": Chooses.WORD})

_SHEPHERDS = {SHEPHERD}
_OPEN_ENDS = attrgetter("open_ends")


class Sheep(Expansion):
    name = "sheep"
    tiles = TILES
    decisions = (GROW_OR_STABLE, DRAW_TOKEN)
    figures = (Figure(SHEPHERD, each=1, strength=0),)
    optional = (SHEPHERD, "hill", "vineyard")

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(100, "shepherd", _tend)
        yield TurnStep(101, "closed fields", _stable_closed_fields)

    def on_laid(self, state: State, cell: Cell, design: Design) -> None:
        if "hill" in design.marks and "hill" not in state.rules.left_out and (piles := state.open_piles()):
            state.deck.bury(piles)
            state.events.append(Happened("hill", state.active, cell=cell))

    def actions(self, state: State) -> Iterable[Move]:
        assert state.new_cell is not None
        if not state.supply[state.active, SHEPHERD]:
            return ()
        board = state.board
        tended, fields = board.features_holding(state.pieces, _SHEPHERDS), board.features_on(state.new_cell)
        return [
            put_move(SHEPHERD, spot)
            for spot, field in zip(state.places(state.new_cell), fields, strict=False)
            if field.kind == FIELD and field not in tended
        ]

    def on_home(self, state: State, piece: Piece) -> None:
        if piece.figure == SHEPHERD:
            state[FLOCKS] = tuple(token for token in state[FLOCKS] if token[0] != piece.owner)

    def break_tie(self, state: State, tied: list[int], followers: Sequence[Piece]) -> list[int]:
        if "hill" in state.rules.left_out:
            return tied
        uphill = [p.owner for p in followers if "hill" in state.board.tiles[p.spot.cell].design.marks]
        return [player for player in tied if player in uphill] or tied

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind == MONASTERY and completed and "vineyard" not in state.rules.left_out:
            board = state.board
            around = board.around(feature.spots[0].cell)
            if vineyards := sum("vineyard" in board.tiles[cell].design.marks for cell in around):
                reasons.append(Reason("vineyards", vineyards, 3))

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        return {"sheep": sheep_of(state, [player])}


def pastures(state: State) -> dict[Feature, list[Piece]]:
    """Each field that has shepherds, with those shepherds."""
    tended: dict[Feature, list[Piece]] = {}
    for piece in state.pieces:
        if piece.figure == SHEPHERD:
            tended.setdefault(state.board.feature(piece.spot), []).append(piece)
    return tended


def sheep_of(state: State, players: Sequence[int]) -> int:
    return sum(sheep for owner, sheep in state[FLOCKS] if owner in players)


def fellow_shepherds(state: State, player: int) -> list[Piece]:
    """All shepherds in the field of this player's, or none if it is at home."""
    return next((all_ for all_ in pastures(state).values() if any(p.owner == player for p in all_)), [])


def flock_size(state: State, player: int) -> int:
    """What stabling would pay."""
    return sheep_of(state, [piece.owner for piece in fellow_shepherds(state, player)])


def _tend(state: State) -> Decision | None:
    if state.supply[state.active, SHEPHERD] or state.new_cell is None or SHEPHERD in state.rules.left_out:
        return None
    spot = state.piece(state.active, SHEPHERD).spot
    if state.board.feature(spot) not in state.board.features_on(state.new_cell):
        return None
    if spot.cell == state.new_cell:
        return _ask_token(state)
    return GROW_OR_STABLE.ask(state.active, (STABLE, GROW), _grow_or_stable)


def _grow_or_stable(state: State, move: Move) -> None:
    if move == GROW:
        state.do_next(Task("token", _ask_token))
    else:
        pay(state, _stable(state, fellow_shepherds(state, state.active)))


def in_the_bag(state: State) -> dict[str, int]:
    out = [str(sheep) for _, sheep in state[FLOCKS]]
    return {token: count - out.count(token) for token, count in BAG.items() if count > out.count(token)}


def _ask_token(state: State) -> Decision:
    bag = in_the_bag(state)
    return DRAW_TOKEN.ask(None, tuple(Move("token", t) for t in bag), _token, weights=tuple(bag.values()))


def _token(state: State, move: Move) -> None:
    state.events.append(Happened("token", state.active, move.what))
    if move.what == WOLF:
        state.send_home(fellow_shepherds(state, state.active), WOLF)
    else:
        state[FLOCKS] = tuple(sorted((*state[FLOCKS], (state.active, int(move.what)))))


def _stable_closed_fields(state: State) -> None:
    if not all(map(_OPEN_ENDS, state.board.features_holding(state.pieces, _SHEPHERDS))):
        closed = [shepherds for field, shepherds in pastures(state).items() if not field.open_ends]
        pay(state, [award for shepherds in closed for award in _stable(state, shepherds)])


def _stable(state: State, shepherds: list[Piece]) -> list[Award]:
    reasons = (Reason("sheep", sheep_of(state, [piece.owner for piece in shepherds]), 1),)
    spot = min(state.board.feature(shepherds[0].spot).spots)
    state.send_home(shepherds, "stabled")
    return [Award(piece.owner, "flock", reasons, spot=spot) for piece in shepherds]
