"""The Tower: each new floor may capture a follower, which is then exchanged or ransomed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import ClassVar, NamedTuple

from carcanet.engine.base_game import gives_action
from carcanet.engine.events import DECLINED, Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece, put_moves
from carcanet.engine.flow import CLOSING, Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.grid import SIDES, Cell, Spot, towards
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.payout import hand_over
from carcanet.engine.state import State
from carcanet.engine.tiles import new_kind, read_tiles

TOWER = new_kind("tower")
TILES = read_tiles(
    "tower",
    """
    CCCC   1  city N E W +shield; city S; field by 0 1; tower
    CCRC   1  city N E W; road S; field SSE by 0; field SSW by 0; tower
    CFFC.1 1  city N W; field E S by 0; tower
    CFFC.2 1  city N; city W; field E S by 0 1; tower
    CFFF   2  city N; field E S W by 0; tower
    CFRF   1  city N; road S; field SSW W by 0; field E SSE by 0; tower
    CFRR   1  city N; road S W; field E SSE WNW by 0; field SSW WSW; tower
    CRCR   1  city N; city S; road E W; field ENE WNW by 0; field ESE WSW by 1; tower
    CRFC   1  city N W; road E; field ENE by 0; field ESE by 0; field S by 0; tower
    CRFR   1  city N; road E W; field WNW by 0; field ENE by 0; field ESE S WSW; tower
    FFFF.1 1  field N E S W; tower
    FFFF.2 1  monastery; field N E S W; tower
    FFRR   1  road W; road S; field N E SSE WNW; field SSW WSW; tower
    RCRC   1  city E W; road N S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0; tower
    RRFR   1  road W; road N; road E; field NNW WNW; field NNE ENE; field ESE S WSW; tower
    RRRR.1 1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW; tower
    RRRR.2 1  road N; road E; road S; road W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; tower
    """,  # noqa: E501
)
# By the number of players.
FLOORS_EACH = {2: 10, 3: 9, 4: 7, 5: 6, 6: 5}
RANSOM = 3


class Prisoner(NamedTuple):
    holder: int
    owner: int
    figure: str


class Raid(NamedTuple):
    tower: Cell


class Exchange(NamedTuple):
    """The prisoner just taken, whose owner holds several kinds of the captor's."""

    owner: int
    figure: str


# For each floor, where it lies and who built it.
FLOORS: Slot[tuple[tuple[Cell, int], ...]] = Slot("floors", ())
PRISONERS: Slot[tuple[Prisoner, ...]] = Slot("prisoners", ())
# The players who have paid one in this turn.
RANSOMED: Slot[tuple[int, ...]] = Slot("ransom paid", ())
CAPTURE = DecisionKind("capture", {"capture": Chooses.PIECE}, Raid, with_tile=True)
EXCHANGE = DecisionKind("exchange", {"exchange": Chooses.FIGURE}, Exchange, with_tile=True)
PAY_RANSOM = DecisionKind("ransom", {"ransom": Chooses.FIGURE | Chooses.PLAYER}, with_tile=True)


class Tower(Expansion):
    name = "tower"
    tiles = TILES
    decisions = (CAPTURE, EXCHANGE, PAY_RANSOM)
    verbs: ClassVar = {"floor": Chooses.CELL}

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(62, "ransom", _ask_ransom)
        yield TurnStep(CLOSING, "ransoms", _forget_ransoms)

    def actions(self, state: State) -> Iterable[Move]:
        spots, built = open_towers(state), heights(state)
        tops = [spot for spot in spots if built[spot.cell] and state.places(spot.cell)]
        floors = [Move("floor", cell=spot.cell) for spot in spots] if floors_left(state, state.active) else []
        return [*put_moves(state.ordinary_spares(state.active), tops), *floors]

    def act(self, state: State, move: Move) -> None:
        assert move.cell is not None
        state[FLOORS] = tuple(sorted((*state[FLOORS], (move.cell, state.active))))
        state.do_next(Task("capture", _ask_capture, (move.cell,)))

    def spares(self, state: State, player: int) -> Mapping[str, int]:
        return {"floor": floors_left(state, player)}

    def captives(self, state: State, player: int) -> Iterable[tuple[int, str]]:
        return [(held.owner, held.figure) for held in state[PRISONERS] if held.holder == player]


def open_towers(state: State) -> list[Spot]:
    manned = {piece.spot for piece in state.pieces}
    return sorted(f.spots[0] for f in state.board.features() if f.kind == TOWER and f.spots[0] not in manned)


def heights(state: State) -> Counter[Cell]:
    return Counter(cell for cell, _ in state[FLOORS])


def floors_left(state: State, player: int) -> int:
    return FLOORS_EACH[state.players] - sum(builder == player for _, builder in state[FLOORS])


def reach(tower: Cell, height: int) -> list[Cell]:
    return [tower, *(towards(tower, side, far) for side in SIDES for far in range(1, height + 1))]


def in_reach(state: State, tower: Cell, height: int) -> list[Piece]:
    """The followers that a tower of this height could capture."""
    cells = reach(tower, height)
    return state.exposed([piece for piece in state.followers() if piece.spot.cell in cells])


def _ask_capture(state: State, tower: Cell) -> Decision | None:
    moves = [p.as_move("capture") for p in dict.fromkeys(in_reach(state, tower, heights(state)[tower]))]
    return CAPTURE.ask(state.active, (PASS, *moves), _capture, Raid(tower)) if moves else None


def _capture(state: State, move: Move, tower: Cell) -> None:
    if move == PASS:
        return
    piece = Piece.of_move(move)
    if piece.owner == state.active:
        state.send_home([piece], TOWER)
        return
    state.send_home([piece], "captured")
    state.supply[piece.owner, piece.figure] -= 1
    state[PRISONERS] = tuple(sorted((*state[PRISONERS], Prisoner(state.active, piece.owner, piece.figure))))
    state.do_next(Task("exchange", _ask_exchange, (piece.owner, piece.figure)))


def _ask_exchange(state: State, owner: int, figure: str) -> Decision | None:
    kinds = dict.fromkeys(p.figure for p in state[PRISONERS] if (p.holder, p.owner) == (owner, state.active))
    moves = tuple(Move("exchange", kind) for kind in kinds)
    if len(moves) == 1:
        _exchange(state, moves[0], owner, figure)
        return None
    return EXCHANGE.ask(state.active, moves, _exchange, Exchange(owner, figure))


def _exchange(state: State, move: Move, owner: int, figure: str) -> None:
    _release(state, Prisoner(state.active, owner, figure))
    _release(state, Prisoner(owner, state.active, move.what))
    state.events.append(Happened("exchange", state.active, str(owner)))


def _release(state: State, prisoner: Prisoner) -> None:
    held = list(state[PRISONERS])
    held.remove(prisoner)
    state[PRISONERS] = tuple(held)
    state.supply[prisoner.owner, prisoner.figure] += 1


def _ask_ransom(state: State) -> Decision | None:
    player = state.active
    own = dict.fromkeys(held for held in state[PRISONERS] if held.owner == player)
    if not own or state.scores[player] < RANSOM or player in state[RANSOMED] or not gives_action(state):
        return None
    return PAY_RANSOM.ask(player, (PASS, *(Move("ransom", p.figure, player=p.holder) for p in own)), _ransom)


def _ransom(state: State, move: Move) -> None:
    if move.player is not None:
        state[RANSOMED] = tuple(sorted((*state[RANSOMED], state.active)))
        hand_over(state, state.active, move.player, RANSOM, "ransom")
        _release(state, Prisoner(move.player, state.active, move.what))
    else:
        state.events.append(Happened(DECLINED, state.active, PAY_RANSOM.name))


def _forget_ransoms(state: State) -> None:
    if not state.turn_goes_on():
        state[RANSOMED] = ()
