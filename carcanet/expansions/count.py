"""Count of Carcassonne: followers wait in the city's quarters, and ride out to what is being scored."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from carcanet.engine.awards import Award
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.figures import Piece
from carcanet.engine.flow import CLOSING, Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.scoring import about_to_be_scored
from carcanet.engine.setup import Setup
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, FIELD, new_kind, read_tiles
from carcanet.expansions.abbot import ABBOT

QUARTER = new_kind("quarter")
BOARD = read_tiles(
    "count",
    """
    -2,-1  1  road W; field N ENE WNW +carcassonne; field SSW WSW +carcassonne
    -1,-1  1  field N ENE WNW +carcassonne
    0,-1   1  field N ENE WNW +carcassonne
    1,-1   1  road N; field NNW WNW +carcassonne; field NNE E SSE +carcassonne
    -2,0   1  field NNW SSW W +carcassonne
    -1,0   1  +walled
    0,0    1  quarter +city; quarter +field; quarter +road; quarter +monastery; +walled
    1,0    1  field NNE E SSE +carcassonne
    -2,1   1  city S; field NNW ESE W by 0 +carcassonne
    -1,1   1  field ESE S WSW +carcassonne
    0,1    1  road S; field ESE SSE +carcassonne; field SSW WSW +carcassonne
    1,1    1  city E; field NNE S WSW by 0 +carcassonne
    """,
)
CELLS = {(int(x), int(y)): design for design in BOARD for x, y in [design.id.split("/")[1].split(",")]}
WALLED = tuple(cell for cell, design in CELLS.items() if "walled" in design.marks)
# Each quarter's spot, by the kind of feature that it is for.
QUARTERS = {segment.marks[0]: Spot((0, 0), index) for index, segment in enumerate(CELLS[0, 0].segments)}
_SPRING_CELL = (2, -1)
# The kind of the quarter where the count is.
COUNT: Slot[str] = Slot("count", CITY)
MAY_ENTER: Slot[bool] = Slot("may enter", False)
# Whether a follower has entered in this turn.
ENTERED: Slot[bool] = Slot("entered", False)


class Leaving(NamedTuple):
    player: int


class Market(NamedTuple):
    players: tuple[int, ...]
    """Those who have not declined, the one who is asked first."""


_LEAVE = {"leave": Chooses.FIGURE | Chooses.SPOT}
ENTER = DecisionKind("enter", {"enter": Chooses.FIGURE | Chooses.SPOT})
MOVE_COUNT = DecisionKind("count", {"count": Chooses.SPOT})
LEAVE = DecisionKind("leave", _LEAVE, Leaving)
LEAVE_MARKET = DecisionKind("market", _LEAVE, Market)


class Count(Expansion):
    name = "count"
    other_tiles = BOARD
    minds_unowned = True
    decisions = (ENTER, MOVE_COUNT, LEAVE, LEAVE_MARKET)

    def __init__(self, setup: Setup) -> None:
        self.corrected = setup.revision >= 3

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 3

    def prepare(self, opening: StartingTiles) -> None:
        start = opening.board[opening.start]
        opening.board, opening.start = dict(CELLS), _SPRING_CELL
        if start.river:
            opening.board[opening.start] = start
        elif not self.corrected:
            opening.deck[start] += 1

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(112, "leave Carcassonne", _call_out)
        yield TurnStep(123, "enter Carcassonne", self._ask_enter)
        yield TurnStep(CLOSING, "gate", _open_gate)
        yield TurnStep(CLOSING + 3, "market", _open_market)

    def may_enter(self, state: State, cell: Cell) -> bool:
        return cell not in WALLED

    def shelters(self, state: State, piece: Piece) -> bool:
        return piece.spot.cell in WALLED

    def more_cities(self, state: State, field: Feature | None) -> int:
        return int(field is None or state.board.count_marks(field, "carcassonne") > 0)

    def on_scored(self, state: State, awards: Sequence[Award]) -> None:
        feature = state.board.feature
        paid = {a.player for a in awards if a.points > 0 and a.spot and a.source == feature(a.spot).kind}
        state[MAY_ENTER] = bool(paid) and state.active not in paid and not state[ENTERED]

    def _ask_enter(self, state: State) -> Decision | None:
        if not state[MAY_ENTER]:
            return None
        state[MAY_ENTER] = False
        moves = [
            Move("enter", figure, *QUARTERS[kind])
            for figure in state.spare_followers(state.active)
            for kind in _open_quarters(state)
            if (figure != ABBOT or self.corrected) and state.rules.takes(kind, figure)
        ]
        return ENTER.ask(state.active, (PASS, *moves), self._enter) if moves else None

    def _enter(self, state: State, move: Move) -> None:
        if move != PASS:
            state[ENTERED] = self.corrected
            state.put(Piece(move.spot, state.active, move.what))
            state.do_next(Task("count", _ask_count))


def _open_quarters(state: State) -> list[str]:
    return [kind for kind in QUARTERS if kind != FIELD or state.rules.farmers]


def _open_gate(state: State) -> None:
    if state[ENTERED] and not state.turn_goes_on():
        state[ENTERED] = False


def _ask_count(state: State) -> Decision:
    moves = [Move("count", "", *QUARTERS[kind]) for kind in _open_quarters(state) if kind != state[COUNT]]
    return MOVE_COUNT.ask(state.active, (PASS, *moves), _move_count)


def _move_count(state: State, move: Move) -> None:
    if move != PASS:
        state[COUNT] = state.board.segment(move.spot).marks[0]


def _ways_out(state: State, player: int, features: Iterable[Feature]) -> list[Move]:
    waiting = dict.fromkeys(state.followers(player, QUARTER))
    return sorted(
        Move("leave", piece.figure, *spot)
        for feature in (features if waiting else ())
        for piece in waiting
        if feature.kind != state[COUNT] and piece.spot == QUARTERS.get(feature.kind)
        for spot in feature.spots
        if state.places(spot.cell)
    )


def _ride_out(state: State, move: Move, player: int) -> None:
    state.send_home([Piece(QUARTERS[state.board.feature(move.spot).kind], player, move.what)], "rode out")
    state.put(Piece(move.spot, player, move.what))


def _call_out(state: State) -> None:
    waiting = {piece.owner for piece in state.pieces if piece.spot.cell in WALLED}
    if waiting and about_to_be_scored(state):
        state.do_next(*(Task("leave", _ask_leave, (p,)) for p in state.in_turn_order(skip=1) if p in waiting))


def _ask_leave(state: State, player: int) -> Decision | None:
    moves = _ways_out(state, player, about_to_be_scored(state))
    return LEAVE.ask(player, (PASS, *moves), _leave, Leaving(player)) if moves else None


def _leave(state: State, move: Move, player: int) -> None:
    if move != PASS:
        _ride_out(state, move, player)
        state.do_next(Task("leave", _ask_leave, (player,)))


def _open_market(state: State) -> Decision | None:
    if not state.wind_up():
        return None
    state.finish_tile()
    return _ask_market(state, tuple((state.turn_of + 1 + n) % state.players for n in range(state.players)))


def _ask_market(state: State, players: tuple[int, ...]) -> Decision | None:
    fields = [feature for feature in state.board.features() if feature.kind == FIELD]
    for place, player in enumerate(players):
        if moves := _ways_out(state, player, fields):
            return LEAVE_MARKET.ask(player, (PASS, *moves), _leave_market, Market(players[place:]))
    return None


def _leave_market(state: State, move: Move, players: tuple[int, ...]) -> None:
    if move != PASS:
        _ride_out(state, move, players[0])
    state.do_next(Task("market", _ask_market, (players[1:] if move == PASS else (*players[1:], players[0]),)))
