"""The rules core: no I/O, clock, floats or `random`. `carcanet.expansions.new_game` starts a game."""

from carcanet.engine.awards import COMPLETED, FINAL, IN_PLAY, Award, Reason
from carcanet.engine.board import Feature, Tile
from carcanet.engine.chance import Generator
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.figures import Figure, Piece
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.game import Game
from carcanet.engine.grid import Cell, Spot
from carcanet.engine.moves import PASS, Chooses, IllegalMove, Move, UnreadableMove, parse_move
from carcanet.engine.payout import pay
from carcanet.engine.rules import Ruleset
from carcanet.engine.scoring import scores_if_ended
from carcanet.engine.setup import MAX_PLAYERS, MIN_PLAYERS, RULES_VERSION, Setup, SetupError, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import Design, read_tiles

__all__ = [
    "COMPLETED",
    "FINAL",
    "IN_PLAY",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "PASS",
    "RULES_VERSION",
    "Award",
    "Cell",
    "Chooses",
    "Decision",
    "DecisionKind",
    "Design",
    "Expansion",
    "Feature",
    "Figure",
    "Game",
    "Generator",
    "IllegalMove",
    "Move",
    "Piece",
    "Reason",
    "Ruleset",
    "Setup",
    "SetupError",
    "Slot",
    "Spot",
    "StartingTiles",
    "State",
    "Switch",
    "Task",
    "Tile",
    "TurnStep",
    "UnreadableMove",
    "parse_move",
    "pay",
    "read_tiles",
    "scores_if_ended",
]
