"""Carcassonne as the simulator plays it."""

from carcanet.engine import Setup
from carcanet.records.match import Match, rules
from protocol.simulation import Dice, Subject

# Roughly: the base game's moves, and what an expansion adds.
_BASE_MOVES, _EXPANSION_MOVES = 110, 30


def carcassonne(setup: Setup) -> Subject[Match]:
    moves = _BASE_MOVES + _EXPANSION_MOVES * len(setup.expansions)
    return Subject(rules(), dict(setup.to_data()), _any_move, moves)


def _any_move(match: Match, dice: Dice) -> str:
    assert match.game.decision
    return str(dice.pick(match.game.decision.moves))
