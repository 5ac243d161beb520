"""Flags as people type them."""

import pytest

from carcanet.bots import LEVELS
from carcanet.cli.commands import _parser
from carcanet.cli.options import setup_flags, setup_from
from carcanet.expansions import EXPANSIONS, SWITCHES, make_setup
from carcanet.spelling import _spellings, meant


def parsed(*words):
    return _parser(words).parse_args(words)


@pytest.mark.parametrize(
    "words",
    [
        ("--expansions", "inns", "--expansions", "river"),
        ("--expansions", "INNS, River,"),
        ("--expansions", "ｉｎｎｓ，river"),
        ("--expansions", "主教擴充、河流"),
        ("--expansions", "Inns & Cathedrals", "--expansions", "river,inns"),
    ],
)
def test_expansions_may_be_repeated_in_any_case_width_or_language(words):
    assert setup_from(parsed("selfplay", *words)) == make_setup(["inns", "river"])


def test_so_may_presets_switches_and_bots():
    flags = "--expansions ALL --rules 官方 --set Farmers＝OFF，提示=關 --set aids=off"
    flags += " --bots Easy，HARD --bots random"
    args = parsed("host", "--autoplay", "Medium", *flags.split())
    assert setup_from(args) == make_setup(
        ["all"], "published", dict.fromkeys(("farmers", "hints", "aids"), "off")
    )
    assert (args.bots, args.autoplay) == (("easy", "hard", "random"), "medium")
    assert setup_flags(args)[:6] == ["--expansions", "all", "--rules", "published", "--set", "farmers=off"]
    assert parsed("selfplay", "--bots", "hard", "--bots", "medium").bots == ("hard", "medium")


@pytest.mark.parametrize(
    "flags",
    [
        "--expansions 全部 --set farmers=no,hints=Yes --bots 簡單,困難電腦",
        "--expansions 所有 --set 农夫=否,提示=1 --bots 电脑（简单）,困难",
        "--expansions alle --set Bauern=nein,Hinweise=an --bots leicht,schwer",
    ],
)
def test_what_is_plainly_meant_is_taken(flags):
    args = parsed("selfplay", *flags.split())
    assert setup_from(args) == make_setup(["all"], switches={"farmers": "off", "hints": "on"})
    assert args.bots == ("easy", "hard")


@pytest.mark.parametrize("names", [EXPANSIONS, SWITCHES, LEVELS], ids=["expansions", "switches", "bots"])
def test_no_shown_name_could_mean_two_things(names):
    for name in names:
        assert {meant(shown, names) for shown in [name, *_spellings(name)]} == {name}


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        (("--expansions", "inns,河川"), "'河川' is no expansion; choose from inns, "),
        (("--expansions", "Ｉｎｎ"), "'Ｉｎｎ' is no expansion"),
        (("--expansions", "\x1b[2J"), r"'\x1b[2J' is no expansion"),
        (("--set", "農民=on"), "'農民' is no switch"),
        (("--set", "農夫=也許"), "'也許' is no value of farmers; choose from on, off"),
        (("--rules", "我的"), "'我的' is not a preset: choose from house, published"),
        (("--bots", "easy,天才"), "'天才' is not a bot level"),
    ],
)
def test_a_wrong_name_is_quoted_as_it_was_typed(carcanet, words, sentence):
    status, out, (error,) = carcanet("selfplay", *words)
    assert (status, out, sentence in error) == (2, [], True)
