"""What help a table allows a player."""

from carcanet.engine import State
from carcanet.engine.setup import ON
from carcanet.expansions.catalogue import AIDS, HINTS


def has_aids(state: State, player: int | None) -> bool:
    return state.rules.setup.value(AIDS) == ON


def has_hints(state: State, player: int | None) -> bool:
    return state.rules.setup.value(HINTS) == ON
