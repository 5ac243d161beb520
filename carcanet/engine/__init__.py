"""The rules core: no I/O, clock, floats or `random`. `carcanet.expansions.new_game` starts a game."""

from carcanet.engine.flow import Decision, DecisionKind
from carcanet.engine.game import Game
from carcanet.engine.moves import Chooses, IllegalMove, Move, UnreadableMove, parse_move
from carcanet.engine.setup import MAX_PLAYERS, MIN_PLAYERS, RULES_VERSION, Setup, SetupError
from carcanet.engine.state import State

__all__ = [
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "RULES_VERSION",
    "Chooses",
    "Decision",
    "DecisionKind",
    "Game",
    "IllegalMove",
    "Move",
    "Setup",
    "SetupError",
    "State",
    "UnreadableMove",
    "parse_move",
]
