"""Whole turns, each with what it is worth: for a coach, or anybody who wants more than the best move."""

from collections.abc import Sequence
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.judging.chances import winning_chances
from carcanet.bots.judging.judge import Judge, lead
from carcanet.bots.search.next_tiles import CERTAIN, Effort, candidates, search_next_tiles
from carcanet.bots.search.options import Option, lookahead
from carcanet.bots.weights import ONE
from carcanet.engine import Generator, Move, State

# One more turn is searched for every _STEPS_PER_TURN steps of effort, within these limits.
_STEPS_PER_TURN, _FEWEST_TURNS, _MOST_TURNS = 400, 3, 10
_MARGIN = 4 * ONE


class Turn(NamedTuple):
    moves: tuple[Move, ...]
    """The player's answers in a row, up to the next draw, roll or decision of somebody else."""
    lead: int
    """By how much the player can expect to win, in thousandths of a point."""
    chance: int
    """The player's chance of winning, in thousandths."""
    state: State
    """Just after `moves`."""


class RankedTurns(NamedTuple):
    turns: list[Turn]
    """The best first. The turn that was played is among them."""
    played: Turn | None


def rank_turns(state: State, steps: int, played: Sequence[Move] = ()) -> RankedTurns:
    """The best few turns from a player's decision, and the one that begins `played`, all judged alike.

    Each is valued after the rest of the tile, with no luck in it. `played` may run on beyond the turn. A step
    is one tile laid and judged. The same arguments give the same answer.
    """
    decision = state.decision
    if decision is None or decision.player is None:
        raise ValueError("no player has a decision to make")
    me, judge, advice = decision.player, Judge(state), adviser(state.rules)
    if decide := advice.decides.get(decision.kind):
        # Looking ahead cannot tell such moves apart, so none is said to cost anything.
        move = played[0] if played else decide(state)
        turn = Turn(
            (move,), judge.lead(state, me), winning_chances(state)[me], _own_part(state, [move], me)[1]
        )
        return RankedTurns([turn], turn if played else None)
    count = min(_MOST_TURNS, _FEWEST_TURNS + steps // _STEPS_PER_TURN)
    options = candidates(judge, state, Effort(steps, count, 2, count, _MARGIN))
    if played:
        start, ahead = _own_part(state, played, me)[0], lookahead(judge)
        # The turn as it was played, and then the best that could have been made of its first move.
        continuations = ahead.continuations(state, start, me) + ahead.continuations(state, start[:1], me)
        options[:0] = [Option(start[0], then.value, then.state, then.moves) for then in continuations]
    distinct: dict[tuple[Move, ...], tuple[Option, State]] = {}
    for option in options:
        moves, after = _own_part(state, option.moves, me)
        distinct.setdefault(moves, (option, after))
    outlooks = search_next_tiles(
        judge, state, [option for option, _ in distinct.values()], steps, Generator(0)
    )
    turns = [
        Turn(moves, lead(outlook.values, me), outlook.chances[me] * ONE // CERTAIN, after)
        for (moves, (_, after)), outlook in zip(distinct.items(), outlooks, strict=True)
    ]
    return RankedTurns(
        sorted(turns, key=lambda turn: (-turn.chance, -turn.lead)), turns[0] if played else None
    )


def _own_part(before: State, moves: Sequence[Move], me: int) -> tuple[tuple[Move, ...], State]:
    """As many of the moves as the player makes in a row, and the state after them."""
    state, count, decides = before.copy(), 0, adviser(before.rules).decides
    while count < len(moves) and (decision := state.decision) is not None and decision.player == me:
        if count and (decision.kind in decides or state.rules.decisions[decision.kind].lays_tile):
            break
        state.apply(moves[count])
        count += 1
    return tuple(moves[:count]), state
