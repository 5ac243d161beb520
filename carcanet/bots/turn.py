"""Looking ahead to the end of the present tile, for any way of valuing a state."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.engine import Decision, Move, State
from carcanet.engine.aids import looks
from carcanet.engine.memo import Memo
from carcanet.engine.tiles import Design


class Line(NamedTuple):
    """Where a move leads."""

    value: int
    state: State


class Lookahead(NamedTuple):
    value: Callable[[State, int], int]
    """How good a state is for a player."""
    shortlist: Callable[[State, Decision], Sequence[Move]]
    """The moves that are worth trying."""

    def follow(self, before: State, move: Move, me: int, depth: int) -> Line:
        """Plays a move, and then the rest of the tile. It branches at most `depth` more times."""
        state, advice = before.copy(), adviser(before.rules)
        state.apply(move)
        while (decision := state.decision) is not None and decision.kind not in advice.horizon:
            if decision.kind in advice.routine or len(decision.moves) == 1:
                state.apply(decision.moves[0])
            elif depth == 0:
                break
            elif decision.player is None:
                lines = [self.follow(state, outcome, me, depth - 1) for outcome in decision.moves]
                mean = sum(line.value * weight for line, weight in zip(lines, decision.weights, strict=True))
                return Line(mean // sum(decision.weights), lines[0].state)
            elif decision.player == me and decision.kind in advice.searched:
                lines = [
                    self.follow(state, later, me, depth - 1) for later in self.shortlist(state, decision)
                ]
                return max(lines, key=lambda line: line.value)
            else:
                # Trying every mix of several choices would cost too much, so each is made on its own.
                moves, player = self.shortlist(state, decision), decision.player
                state.apply(max(moves, key=lambda later: self.follow(state, later, player, 0).value))
        return Line(self.value(state, me), state)


def _least_turns(design: Design) -> list[int]:
    turnings = [looks(design, turns) for turns in range(4)]
    return [turnings.index(turning) for turning in turnings]


# LEAST_TURNS[design][turns] are the fewest turns at which the design plays the same.
LEAST_TURNS: Memo[Design, list[int]] = Memo(_least_turns)


def distinct_ways(design: Design, moves: Sequence[Move]) -> list[Move]:
    """Without the turnings of a symmetrical tile that play the same as an earlier one."""
    turns = LEAST_TURNS[design]
    return [move for move in moves if move.turns in turns]


def one_for_each_feature(state: State, moves: Sequence[Move]) -> list[Move]:
    """Of the moves that put one figure on one feature in one way, only the first."""
    first: dict[object, Move] = {}
    verbs = adviser(state.rules).puts
    for move in moves:
        puts = move.verb in verbs
        first.setdefault((move.verb, move.what, state.board.feature(move.spot)) if puts else move, move)
    return list(first.values())
