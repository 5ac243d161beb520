"""The states of a game, and where other moves would have led."""

from collections.abc import Iterable
from typing import NamedTuple

from carcanet.engine import Move, State, parse_move
from carcanet.engine.events import Event
from carcanet.engine.payout import CHOOSE_COUNTER
from carcanet.records import GamePosition


class TurnOutcome(NamedTuple):
    """Where some moves lead for sure."""

    state: State
    events: list[Event]


def decider(state: State) -> int:
    assert state.decision is not None
    assert state.decision.player is not None
    return state.decision.player


def states_of(position: GamePosition) -> list[State]:
    """The state before the first move and after each."""
    games = [game.copy() for game in position.games()]
    # The replay calls the last round just before the move that follows, whose player knew of it.
    if (called := position.played.last_round) is not None:
        games[called].call_last_round()
    return [game.state for game in games]


def moves_of(position: GamePosition) -> list[Move]:
    return [parse_move(text) for text in position.played.moves]


def outcome_of(state: State, moves: Iterable[Move]) -> TurnOutcome:
    """Plays the moves, and whatever follows that is neither luck nor a real choice."""
    state = state.copy()
    events = [event for move in moves for event in state.apply(move)]
    while (decision := state.decision) and decision.player is not None and state.new_cell is not None:
        if len(decision.moves) > 1 and decision.kind != CHOOSE_COUNTER.name:
            break
        events += state.apply(decision.moves[0])
    return TurnOutcome(state, events)
