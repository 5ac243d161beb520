"""The abbey: once a game, a monastery that fills a hole in place of a draw."""

from carcanet.engine.base_game import allowed_ways
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.state import State
from carcanet.engine.tiles import read_tiles

(ABBEY,) = read_tiles("mayor", "abbey 0 monastery +abbey")
PLAYED: Slot[tuple[int, ...]] = Slot("abbeys played", ())
# At the end of the game, the players who have yet to be asked.
LAST_CALL: Slot[tuple[int, ...] | None] = Slot("last abbeys", None)
_FILL = {"abbey": Chooses.CELL}
PLAY_ABBEY = DecisionKind("abbey", _FILL, lays_tile=True)
LAST_ABBEY = DecisionKind("last-abbey", _FILL, lays_tile=True)
# The turn goes on after a bridge's step.
_AFTER_ABBEY = 62


def has_abbey(state: State, player: int) -> bool:
    return player not in state[PLAYED] and "abbey" not in state.rules.left_out


def ask_abbey(state: State) -> Decision | None:
    return _ask(state, PLAY_ABBEY, state.active)


def ask_last_abbey(state: State) -> Decision | None:
    if not state.wind_up():
        return None
    state.finish_tile()
    waiting = state[LAST_CALL]
    if waiting is None:
        waiting = tuple((state.turn_of + 1 + seat) % state.players for seat in range(state.players))
    if not waiting:
        return None
    state[LAST_CALL] = waiting[1:]
    return _ask(state, LAST_ABBEY, waiting[0]) or ask_last_abbey(state)


def _ask(state: State, kind: DecisionKind, player: int) -> Decision | None:
    if not has_abbey(state, player):
        return None
    moves = allowed_ways(state, ABBEY, tuple(Move("abbey", cell=cell) for cell in state.board.holes()))
    return kind.ask(player, (PASS, *moves), _play if kind is PLAY_ABBEY else _play_last) if moves else None


def _play(state: State, move: Move) -> None:
    if move.cell is not None:
        state[PLAYED] = tuple(sorted((*state[PLAYED], state.active)))
        state.lay(move.cell, ABBEY, 0)
        state.go_to(_AFTER_ABBEY)


def _play_last(state: State, move: Move) -> None:
    if move == PASS:
        state.do_next(Task("last abbeys", ask_last_abbey))
        return
    assert state.decision is not None
    assert state.decision.player is not None
    state.active = state.turn_of = state.decision.player
    _play(state, move)
