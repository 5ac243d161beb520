"""Carcassonne as an OpenSpiel game. Importing this package registers it as "carcanet".

It needs the `openspiel` extra. docs/api.md has its parameters, its actions and its tensor.
"""

import pyspiel

from carcanet.openspiel.game import CarcanetGame, CarcanetState, game_type

__all__ = ["CarcanetGame", "CarcanetState"]

pyspiel.register_game(game_type(has_tensor=True), CarcanetGame)
