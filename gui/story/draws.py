"""Following a game whose draws are sealed, where a move comes first and what chance makes of it after."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from carcanet.engine import Game, IllegalMove, State
from carcanet.engine.events import Discarded, Drew, Event
from carcanet.table import GamePosition, Turn
from gui.i18n import tr


class Bookmark(NamedTuple):
    """How much of a history has been seen."""

    moves: int = 0
    events: int = 0
    """Of the last of those moves, or of the opening. A draw adds to them."""

    @classmethod
    def at_end(cls, game: Game, history: Sequence[Turn]) -> Self:
        return cls(len(history), len(history[-1].events if history else game.opening))

    def events_since(self, game: Game, history: Sequence[Turn]) -> tuple[Event, ...]:
        last = history[self.moves - 1].events if self.moves else game.opening
        return (*last[self.events :], *(event for turn in history[self.moves :] for event in turn.events))


def is_drawing(state: State) -> bool:
    return state.decision is not None and state.decision.player is None


def after_turn(game: Game, turn: Turn) -> Game | None:
    """With the draws that its events tell of. None if they cannot have come of it, or do not tell all."""
    game = game.copy()
    try:
        events = tuple(game.apply(turn.move))
    except IllegalMove:
        return None
    return _drawn(game, turn.events[len(events) :]) if turn.events[: len(events)] == events else None


def _drawn(game: Game, events: tuple[Event, ...]) -> Game | None:
    if not (game.decision and is_drawing(game.state)):
        return None if events else game
    # There can be hundreds of tiles to try, and the events name the right one.
    named = {event.design.id for event in events if isinstance(event, Drew | Discarded)}
    for outcome in sorted(game.decision.moves, key=lambda move: move.what not in named):
        trial = game.copy()
        given = tuple(trial.apply(outcome))
        if events[: len(given)] == given:
            # An outcome with no event of its own could have been any other.
            return _drawn(trial, events[len(given) :]) if given else None
    return None


def known_draws(position: GamePosition) -> str:
    """For a game that is carried on from there. It replays the game, so ask once."""
    try:
        count = position.draws_to_come
    except ValueError:
        # A host's position is not checked until the game starts.
        return ""
    if not count:
        return ""
    return tr(
        "{count:# draw comes|# draws come} again from the earlier game. "
        "Whoever saw that game knows what is coming.",
        count=count,
    )
