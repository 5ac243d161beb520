"""The expansions, a module for each, and the way to start a game with any of them."""

from carcanet.engine.setup import PRESETS
from carcanet.expansions.catalogue import (
    DESIGNS,
    EXPANSIONS,
    SWITCHES,
    fingerprint,
    make_setup,
    new_game,
    new_state,
    setup_fingerprint,
    setup_from_data,
)

__all__ = [
    "DESIGNS",
    "EXPANSIONS",
    "PRESETS",
    "SWITCHES",
    "fingerprint",
    "make_setup",
    "new_game",
    "new_state",
    "setup_fingerprint",
    "setup_from_data",
]
