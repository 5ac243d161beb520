"""Carcassonne as the lab plays it."""

from carcanet.engine import Setup
from carcanet.expansions import make_setup
from carcanet.records.match import Match, rules
from protocol.subject import Dice, Subject

# Roughly: the base game's moves, and what an expansion adds.
_BASE_MOVES, _EXPANSION_MOVES = 110, 30


def carcassonne(setup: Setup) -> Subject[Match]:
    moves = _BASE_MOVES + _EXPANSION_MOVES * len(setup.expansions)
    return Subject(rules(), dict(setup.to_data()), _any_move, moves, ignore=("history", "_recent", "chance"))


def _any_move(match: Match, dice: Dice) -> str:
    assert match.game.decision
    return str(dice.pick(match.game.decision.moves))


BASE_GAME = carcassonne(make_setup())
