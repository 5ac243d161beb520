import pytest

from carcanet.engine import SetupError
from carcanet.expansions import EXPANSIONS, make_setup, new_game, setup_from_data


def test_all_is_every_expansion_but_the_wheel():
    assert len(EXPANSIONS) == 14
    assert set(make_setup(["all"]).expansions) == set(EXPANSIONS) - {"wheel"}


def test_equal_choices_give_equal_setups():
    assert make_setup(["gold", "inns", "gold"], switches={"fairy": "house"}) == make_setup(["inns", "gold"])


def test_a_setup_survives_its_data_form():
    setup = make_setup(["all"], "published", {"farmers": "off", "fairy": "house"})
    assert setup_from_data(setup.to_data()) == setup


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["inn"],), "'inn' is no expansion; choose from inns, traders"),
        ((["wheel", "river"],), "wheel cannot be played with river: each replaces the start tile"),
        ((["all", "wheel"],), "wheel cannot be played with river"),
        (([], "mine"), "'mine' is no preset"),
        (([], "house", {"farmer": "on"}), "'farmer' is no switch"),
        (([], "house", {"farmers": "yes"}), "'yes' is no value of farmers; choose from on, off"),
    ],
)
def test_a_wrong_choice_is_explained(arguments, message):
    with pytest.raises(SetupError, match=message):
        make_setup(*arguments)


GOOD = {"expansions": [], "preset": "house", "switches": {}}


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        {},
        {**GOOD, "more": 1},
        {**GOOD, "expansions": [[]]},
        {**GOOD, "switches": {"farmers": True}},
    ],
)
def test_malformed_data_is_refused(data):
    with pytest.raises(SetupError):
        setup_from_data(data)


@pytest.mark.parametrize("players", [1, 7])
def test_two_to_six_may_play(players):
    with pytest.raises(SetupError, match="2 to 6 players"):
        new_game(make_setup(), players, b"")
