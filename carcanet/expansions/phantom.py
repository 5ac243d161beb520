"""The Phantom: a follower that may also be placed after the action, as a second figure."""

from collections.abc import Iterable

from carcanet.engine.base_game import gives_action
from carcanet.engine.events import DECLINED, Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Figure
from carcanet.engine.flow import ACTION, Decision, DecisionKind, Slot, TurnStep
from carcanet.engine.grid import AROUND
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.state import State
from carcanet.engine.tiles import SITES
from carcanet.expansions.circus import ACROBATS

PHANTOM = "phantom"
# Between the action and its own step: the means that the action used, if the phantom may follow it.
FIRST: Slot[str | None] = Slot("phantom follows", None)
_ON_FOOT = "on foot"
# Its verbs are those of the actions that put a figure somewhere.
SECOND_FIGURE = DecisionKind("phantom", {}, with_tile=True)


class Phantom(Expansion):
    name = "phantom"
    figures = (Figure(PHANTOM, each=1, strength=1),)
    decisions = (SECOND_FIGURE,)

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(ACTION + 1, "phantom", _ask_phantom)

    def on_action(self, state: State, move: Move) -> None:
        if move.verb != "princess" and gives_action(state):
            state[FIRST] = _means(state, move)


def _means(state: State, move: Move) -> str:
    """How an action gets its figure there. A portal or a flying machine serves only once."""
    if move.verb == "fly":
        return "flight"
    if move.verb != "place" or move.what not in state.rules.strengths or move.cell == state.new_cell:
        return _ON_FOOT
    kind = state.board.segment(move.spot).kind
    near = state.new_cell in AROUND[move.spot.cell] if kind == ACROBATS else kind in SITES
    return _ON_FOOT if near else "portal"


def _ask_phantom(state: State) -> Decision | None:
    first, state[FIRST] = state[FIRST], None
    if first is None or not state.supply[state.active, PHANTOM]:
        return None
    moves = [
        move
        for part in state.rules.having[Expansion.actions]
        for move in part.actions(state)
        if move.what == PHANTOM
        and Chooses.FIGURE in state.rules.chooses[move.verb]
        and (first == _ON_FOOT or _means(state, move) != first)
    ]
    return SECOND_FIGURE.ask(state.active, (PASS, *moves), _place) if moves else None


def _place(state: State, move: Move) -> None:
    if move != PASS:
        state.rules.actors[move.verb].act(state, move)
    else:
        state.events.append(Happened(DECLINED, state.active, SECOND_FIGURE.name))
