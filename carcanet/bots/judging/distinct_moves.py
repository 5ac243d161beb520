"""Leaving out moves that come to the same thing, so that each is judged only once."""

from collections.abc import Sequence

from carcanet.bots.advice import adviser
from carcanet.engine import Move, State
from carcanet.engine.aids import looks
from carcanet.engine.memo import Memo
from carcanet.engine.tiles import Design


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
