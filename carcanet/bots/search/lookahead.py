"""Looking ahead to the end of the present tile, for any way of valuing a state."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.engine import PASS, Decision, Move, State
from carcanet.engine.base_game import TAKE_ACTION

# Enough for a die that an action rolls, and a choice after that.
_DEPTH = 2
# Only so many of the best actions are tried again after another move, unless that changes what they act on.
_GOOD_ACTIONS = 2


class Continuation(NamedTuple):
    """Where a move leads."""

    value: int
    state: State
    """Where looking ahead ended; after chance, at one of its outcomes."""
    moves: tuple[Move, ...] = ()
    """The moves of all players on the way, until a die or a draw."""
    settled: bool = True
    """False if a decision on the way got its first move untried, or looking ahead stopped early."""
    by_chance: bool = False


@dataclass
class Lookahead:
    value: Callable[[State, int], int]
    """How good a state is for a player."""
    shortlist: Callable[[State, Decision], Sequence[Move]]
    """The moves that are worth trying."""
    _poor: set[Hashable] = field(default_factory=set)
    """The actions that did badly after another move."""

    def continuations(
        self, before: State, start: Sequence[Move], me: int, actions: int = 1
    ) -> list[Continuation]:
        """Plays some moves and then the rest of the tile, once with each of the best so many actions.

        Trying every mix of several choices would cost too much, so each is made in turn, by whoever has it.
        """
        state, moves, horizon = before.copy(), tuple(start), adviser(before.rules).horizon
        for move in start:
            state.apply(move)
        while (decision := state.decision) is not None and decision.kind not in horizon:
            if (player := decision.player) is None:
                return [self._by_chance(state, decision, me, _DEPTH)._replace(moves=moves)]
            tried = self.shortlist(state, decision) if len(decision.moves) > 1 else decision.moves
            is_action = decision.kind == TAKE_ACTION.name
            if is_action:
                tried = [move for move in tried if _action(state, move) not in self._poor] or tried
            if len(tried) > 1:
                ranked = sorted((self.follow(state, m, player, _DEPTH) for m in tried), key=_worst_last)
                if is_action:
                    poor = [then.moves[0] for then in ranked[_GOOD_ACTIONS:] if then.moves[0] != PASS]
                    self._poor.update(_action(state, move) for move in poor)
                if player == me and (is_action or ranked[0].settled):
                    rest = [
                        then if then.settled else self.continuations(state, then.moves[:1], me)[0]
                        for then in ranked[: actions if is_action else 1]
                    ]
                    return [then._replace(moves=moves + then.moves) for then in rest]
                tried = ranked[0].moves
            state.apply(tried[0])
            moves += (tried[0],)
        return [Continuation(self.value(state, me), state, moves)]

    def follow(self, before: State, move: Move, me: int, depth: int) -> Continuation:
        """Plays a move and what belongs to it, far enough to compare it. It branches up to `depth` times."""
        state, advice, settled = before.copy(), adviser(before.rules), True
        moves: tuple[Move, ...] = (move,)
        state.apply(move)
        while (decision := state.decision) is not None and decision.kind not in advice.horizon:
            if len(decision.moves) > 1 and depth and decision.player is None:
                return self._by_chance(state, decision, me, depth)._replace(moves=moves, settled=settled)
            if (
                len(decision.moves) > 1
                and depth
                and decision.player == me
                and decision.kind in advice.searched
            ):
                continuations = [
                    self.follow(state, later, me, depth - 1) for later in self.shortlist(state, decision)
                ]
                best = max(continuations, key=lambda then: then.value)
                return best._replace(moves=moves + best.moves, settled=settled and best.settled)
            if len(decision.moves) > 1:
                settled = False
                if decision.kind not in advice.routine:
                    break
            state.apply(decision.moves[0])
            moves += (decision.moves[0],)
        return Continuation(self.value(state, me), state, moves, settled)

    def _by_chance(self, state: State, decision: Decision, me: int, depth: int) -> Continuation:
        continuations = [self.follow(state, outcome, me, depth - 1) for outcome in decision.moves]
        mean = sum(then.value * weight for then, weight in zip(continuations, decision.weights, strict=True))
        return Continuation(mean // sum(decision.weights), continuations[0].state, by_chance=True)


def _action(state: State, move: Move) -> Hashable:
    """An action, with the features that it acts on."""
    return move, *(state.board.features_on(move.cell) if move.cell in state.board.tiles else ())


def _worst_last(then: Continuation) -> int:
    return -then.value
