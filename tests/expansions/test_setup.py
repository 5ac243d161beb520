from dataclasses import replace

import pytest

from carcanet.engine import RULES_VERSION, SetupError
from carcanet.expansions import make_setup, new_game, setup_from_data


def test_all_is_the_first_thirteen():
    assert " ".join(make_setup(["all"]).expansions) == (
        "inns traders dragon flier messages ferries gold mage robbers circles blank sheep river"
    )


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
        {**GOOD, 1: 1},
        *({**GOOD, "revision": wrong} for wrong in (0, -1, True, "2", 2.0, None, 10**30)),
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


@pytest.mark.parametrize(
    ("names", "preset", "switches", "revision"),
    [
        ("", "published", {}, 1),
        ("robbers dragon", "house", {}, 1),
        ("messages blank", "house", {}, 1),
        ("dragon blank messages", "published", {}, 1),
        ("dragon", "house", {"robbers": "published"}, 1),
        ("robbers", "published", {"robbers": "house"}, 1),
        ("robbers", "published", {}, 2),
        ("robbers", "house", {"robbers": "published"}, 2),
        ("robbers messages", "house", {}, 2),
        ("dragon blank", "house", {}, 2),
        ("dragon messages", "published", {"fairy": "house"}, 2),
        *(
            (names, "house", {}, 3)
            for names in ("river", "river2", "count", "bridges", "wheel flier", "abbot king")
        ),
        *((names, "house", {}, 1) for names in ("abbot cult", "wheel", "flier", "circus", "mayor traders")),
        ("bridges", "house", {"bridges.bridge": "off"}, 1),
        *(
            (f"bridges {other}", "house", {"bridges.bridge": "off"}, 3)
            for other in ("flier", "circles", "circus")
        ),
        ("bridges circus", "house", {"bridges.rules": "off"}, 1),
        ("mayor", "house", {"farmers": "off"}, 3),
        ("mayor", "house", {"farmers": "off", "mayor.barn": "off"}, 1),
    ],
)
def test_a_new_game_takes_the_lowest_revision_with_the_corrections_it_can_meet(
    names, preset, switches, revision
):
    setup = make_setup(names.split(), preset, switches)
    assert (setup.revision, "revision" in setup.to_data()) == (revision, revision > 1)


def test_data_without_a_revision_is_the_first_for_ever():
    data = {**GOOD, "expansions": ["dragon", "blank"]}
    assert (setup_from_data(data).revision, setup_from_data(data).to_data()) == (1, data)
    assert setup_from_data({**data, "revision": 2}) == make_setup(["dragon", "blank"])


@pytest.mark.parametrize(
    ("more", "lacks"),
    [
        ({"expansions": ["inns", "moat"]}, "the expansion 'moat'"),
        ({"expansions": ["moat"], "switches": {"depth": "on"}}, "the expansion 'moat', the switch 'depth'"),
        ({"switches": {"farmers": "few"}}, "the value 'few' of the switch 'farmers'"),
        ({"preset": "club"}, "the preset 'club'"),
        ({"revision": RULES_VERSION + 1}, f"revision {RULES_VERSION + 1} of the rules"),
        ({"handicap": 3}, "the option 'handicap'"),
        ({"expansions": ["\n" + "x" * 99] * 9}, ", ".join([f"the expansion '\\n{'x' * 39}'"] * 3)),
    ],
)
def test_a_later_releases_setup_is_refused_with_what_this_one_lacks(more, lacks):
    with pytest.raises(SetupError) as refusal:
        setup_from_data({**GOOD, **more})
    assert str(refusal.value) == f"this release lacks {lacks}"


def test_the_larger_sets_keep_their_meanings():
    both = "inns traders dragon flier messages ferries gold mage robbers circles sheep"
    assert [" ".join(make_setup([name]).expansions) for name in ("grand", "grand-wheel")] == [
        f"{both} river abbot tower mayor king bridges phantom count cult river2 circus",
        f"{both} wheel abbot tower mayor king bridges phantom cult circus",
    ]


@pytest.mark.parametrize("other", ["river", "river2", "count"])
def test_the_wheel_is_refused_with_any_other_start(other):
    with pytest.raises(SetupError, match="each replaces the start tile"):
        make_setup([other, "wheel"])


@pytest.mark.parametrize(("box", "figure"), [("mayor", "barn"), ("traders", "pig")])
def test_without_farmers_nothing_is_handed_out_that_needs_them(box, figure):
    setup = make_setup([box], switches={"farmers": "off"})
    setups = (setup, replace(setup, revision=2), make_setup([box]))
    assert [new_game(each, 2, b"").state.supply[0, figure] for each in setups] == [0, 1, 1]
