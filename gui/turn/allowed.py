"""What help a table allows a player. None is a watcher."""

from carcanet.engine import State
from carcanet.engine.setup import ON
from carcanet.expansions.seats import AIDS, HINTS, PURIST, help_for


def has_aids(state: State, player: int | None) -> bool:
    return help_for(state.rules.setup, AIDS, player) == ON


def has_hints(state: State, player: int | None) -> bool:
    return help_for(state.rules.setup, HINTS, player) == ON


def is_purist(state: State, player: int | None) -> bool:
    """Whether not even the cells where a tile fits are marked."""
    return help_for(state.rules.setup, AIDS, player) == PURIST
