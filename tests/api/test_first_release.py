"""Programs written against the first release."""

from importlib import import_module
from pathlib import Path

import pytest

from carcanet import engine
from carcanet.engine import PASS, Decision, Game, Move, Setup
from carcanet.engine.base_game import BaseGame
from carcanet.engine.expansion import Expansion, Opening
from carcanet.engine.flow import Slot, Step
from carcanet.engine.rules import Rules
from carcanet.old_names import OLD_NAMES

# A line for each module of the rules, the bots and the window, with the names that it defined.
LINES = [line.split() for line in Path(__file__).with_name("first_release.txt").read_text().splitlines()]
KNOCKS = Slot("knocks", 0)


def test_every_name_is_still_where_it_was():
    gone = [
        f"{module}.{name}"
        for module, *names in LINES
        for name in names
        if not hasattr(import_module(module), name)
    ]
    assert gone == []


@pytest.mark.parametrize("module", OLD_NAMES)
def test_a_name_that_has_moved_is_the_same_thing_in_both_places(module):
    old = import_module(module)
    for new, names in OLD_NAMES[module].items():
        assert [getattr(old, name) for name in names] == [getattr(import_module(new), name) for name in names]
    assert not hasattr(old, "never_there")


def test_the_renamed_types_answer_to_their_old_names():
    assert (Step, Opening, Rules) == (engine.TurnStep, engine.StartingTiles, engine.Ruleset)


class Knocking(Expansion):
    """As one was written then: its verbs are a tuple, and it declares no decisions."""

    name = "knocking"
    verbs = ("knock",)

    def prepare(self, opening: Opening):
        opening.deck = dict(list(opening.deck.items())[:3])

    def steps(self):
        yield Step(
            75, "echo", lambda state: Decision("echo", state.active, (PASS, Move("echo")), _knock, (2,))
        )

    def actions(self, state):
        return [Move("knock")]

    def act(self, state, move):
        _knock(state, move, 1)


def _knock(state, move, times):
    state[KNOCKS] += times * (move != PASS)


def test_an_expansion_written_for_it_plays_to_the_same_digest():
    game = Game(Rules(Setup(), [BaseGame, Knocking]), 2, b"knock")
    while game.decision:
        game.apply(game.decision.moves[-1])
    assert (game.state[KNOCKS], game.digest().hex()[:16]) == (15, "219ae11fb1cad1a9")
