"""Whole turns, each with what it is worth: for a coach, or anybody who wants more than the best move."""

from collections.abc import Sequence
from heapq import nlargest
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.chances import chances_of, winning_chances
from carcanet.bots.hard import _gains, _sample
from carcanet.bots.judge import Judge
from carcanet.bots.medium import Option, best_position, glance
from carcanet.engine import Generator, Move, State


class Turn(NamedTuple):
    moves: tuple[Move, ...]
    """The player's answers in a row, up to the next draw, roll or decision of somebody else."""
    lead: int
    """By how much the player can expect to win, in thousandths of a point."""
    chance: int
    """The player's chance of winning, in thousandths."""
    state: State
    """Just after `moves`."""


class Weighed(NamedTuple):
    turns: list[Turn]
    """The best first. The turn that was played is among them."""
    played: Turn | None


def weigh_turns(state: State, steps: int, played: Sequence[Move] = ()) -> Weighed:
    """The best few turns from a player's decision, and the one that begins with `played`, all judged alike.

    `played` may run on beyond the turn. A step is one tile laid and judged. It repeats for the same arguments.
    """
    decision = state.decision
    if decision is None or decision.player is None:
        raise ValueError("no player has a decision to make")
    me, judge, generator = decision.player, Judge(state), Generator(0)
    if decision.kind == "tile":
        leads = glance(judge, state)
        firsts = nlargest(5, leads, key=leads.__getitem__)
    else:
        firsts = [best_position(state, generator)]
    starts = [*([played] if played else []), *([move] for move in firsts)]
    lines = dict(_line(state, start, me) for start in starts)
    options = [Option(moves[0], judge.lead(after, me), after) for moves, after in lines.items()]
    values = [option.value for option in options]
    if decision.kind == "tile" and all(option.state.decision for option in options):
        samples = min(12, steps // (len(state.board.frontier) + 8 * len(options)) + 1)
        for design, count in _sample(state, samples, generator).items():
            gains = _gains(judge, state, options, design)
            values = [value + gain * count // samples for value, gain in zip(values, gains, strict=True)]
    turns = []
    for (moves, after), value in zip(lines.items(), values, strict=True):
        expected = [value * (player == me) for player in range(state.players)]
        chances = chances_of(expected, after.tiles_left) if after.decision else winning_chances(after)
        turns.append(Turn(moves, value, chances[me], after))
    return Weighed(sorted(turns, key=lambda turn: -turn.lead), turns[0] if played else None)


def _line(before: State, start: Sequence[Move], me: int) -> tuple[tuple[Move, ...], State]:
    state, moves = before.copy(), list[Move]()
    while (decision := state.decision) is not None and decision.player == me:
        if moves and decision.kind in adviser(state.rules).decides:
            break
        moves.append(start[len(moves)] if len(moves) < len(start) else best_position(state, Generator(0)))
        state.apply(moves[-1])
    return tuple(moves), state
