"""Carcassonne as the lab plays it."""

from dataclasses import replace

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Setup
from carcanet.engine.teams import TEAM_TABLES, has_teams
from carcanet.expansions import make_setup
from carcanet.expansions.seats import absent_colours, seat_choices, seated
from carcanet.records.match import COLOURS, Match, rules
from protocol.rules import Rules
from protocol.subject import Dice, Subject

# Roughly: the base game's moves, and what an expansion adds.
_BASE_MOVES, _EXPANSION_MOVES = 110, 30


def carcassonne(setup: Setup) -> Subject[Match]:
    moves = _BASE_MOVES + _EXPANSION_MOVES * len(setup.expansions)
    return Subject(
        _rules_for(setup), dict(setup.to_data()), _any_move, moves, ignore=("history", "_recent", "chance")
    )


def _rules_for(setup: Setup) -> Rules[Match]:
    """The lab deals the colours in order, at tables of any size. Some set-ups take only one. SetupError."""
    if not (has_teams(setup) or seat_choices(setup)):
        return rules()
    sizes = TEAM_TABLES if has_teams(setup) else range(MIN_PLAYERS, MAX_PLAYERS + 1)
    size = next(size for size in sizes if not absent_colours(setup, COLOURS[:size]))
    seated(setup, COLOURS[:size])
    return replace(rules(), min_seats=size, max_seats=size)


def _any_move(match: Match, dice: Dice) -> str:
    assert match.game.decision
    return str(dice.pick(match.game.decision.moves))


BASE_GAME = carcassonne(make_setup())
