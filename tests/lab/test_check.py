"""Each bug planted in a second game is pinned to its move, its field and its cause by one command."""

import os
import sys
from collections import OrderedDict, deque
from dataclasses import dataclass
from random import Random, SystemRandom

import pytest

from protocol import determinism_test
from protocol.lab import fields, watchdog
from protocol.lab.environments import other_pythons
from protocol.lab.fields import TooLarge, fields_of
from tests.lab.conftest import DICE

ONE_GAME = ("check", "--games", 1)


@pytest.mark.parametrize(
    ("game", "move", "field", "cause", "digest_move"),
    [
        ("DATE", 6, "scores[2]", "clock", 6),
        ("HIDDEN", 10, "bonus", "hash seed", 20),
        ("URANDOM", 10, "bonus", "uncontrolled", 20),
    ],
)
def test_a_bug_is_pinned_to_its_move_field_and_cause(lab, game, move, field, cause, digest_move):
    status, lines, result = lab(game, *ONE_GAME)
    (found,) = result["findings"]
    assert (status, found["move"], found["cause"], found["digest_move"]) == (1, move, cause, digest_move)
    assert [each["name"] for each in found["fields"]] == [field]
    assert (f"after move {move} " in lines[0], lines[1].startswith(f"  {field}: ")) == (True, True)
    assert any("misses this until move 20" in line for line in lines) == (digest_move != move)


def test_a_dict_whose_order_came_from_a_set_is_named_with_the_move_that_made_it(lab):
    (found,) = lab("PRICES", *ONE_GAME)[2]["findings"]
    assert (found["move"], found["cause"], found["orders"]) == (10, "hash seed", {"prices": 6})


def test_the_same_game_without_them_passes_whatever_it_prints(lab):
    status, lines, result = lab("NOISY", "check", "--games", 2)
    assert (status, result["findings"], result["moves"], len(lines)) == (0, [], 48, 3)
    assert lines[0].endswith("No difference.")
    assert lines[1].startswith("Tried: hash seed, earlier match, python -O, ")
    assert lines[2].startswith("Not tried: another Python (name one with --python), ")


test_one_line_gives_a_suite_the_check = determinism_test(f"{DICE}:SOUND", games=1)


def test_that_line_fails_with_the_finding():
    with pytest.raises(AssertionError, match=r"after move 10 .*\n  bonus: "):
        determinism_test(f"{DICE}:HIDDEN", games=1)()


@pytest.mark.skipif(os.name == "nt", reason="needs a shell script")
def test_a_difference_between_pythons_is_put_down_to_that_python(lab, tmp_path):
    # This very Python, with another hash seed slipped in.
    (other := tmp_path / "python").write_text(f'#!/bin/sh\nPYTHONHASHSEED=77 exec "{sys.executable}" "$@"\n')
    other.chmod(0o755)
    findings = lab("SET_ORDER", *ONE_GAME, "--python", other)[2]["findings"]
    assert {found["cause"]: found["environment"] for found in findings}["python"] == str(other)


@pytest.mark.skipif(os.name == "nt", reason="needs a shell script")
def test_pythons_are_found_where_version_managers_keep_them_if_they_start(tmp_path, monkeypatch):
    first, second, third = [each for each in ("3.11", "3.12", "3.13", "3.14") if each != sys.version[:4]][:3]
    places = {
        f"shims/python{first}": 1,
        f"pyenv/versions/{first}.1/bin/python{first}": 0,
        f"uv/cpython-{second}/bin/python{second}": 0,
        f"shims/python{third}": 1,
    }
    for place, status in places.items():
        (python := tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
        python.write_text(f"#!/bin/sh\nexit {status}\n")
        python.chmod(0o755)
    for name, folder in (("PATH", "shims"), ("PYENV_ROOT", "pyenv"), ("UV_PYTHON_INSTALL_DIR", "uv")):
        monkeypatch.setenv(name, str(tmp_path / folder))
    assert other_pythons() == [str(tmp_path / place) for place, status in places.items() if not status]


@pytest.mark.parametrize(
    ("game", "flags", "code", "words"),
    [
        ("MISSING", (), "bad-game", "has no 'MISSING'"),
        ("FACES", (), "bad-game", "is not a Subject"),
        ("RAISING", (), "not-checked", "ZeroDivisionError: division by zero (dice.py, line"),
        ("RAISING", (), "not-checked", "Game 0 fails at move 6 ('"),
        ("EXITING", (), "not-checked", "SystemExit: game over (dice.py, line"),
        ("HEX_DIGEST", (), "not-checked", "digest() must return 32 bytes, and returned '"),
        ("SOUND", ("--python", "no-such-python"), "not-checked", "Cannot run no-such-python"),
        ("SOUND", ("--games", 0), "usage", "not from 1 to"),
        ("SOUND", (__file__,), "bad-record", "no record of dice"),
    ],
)
def test_what_cannot_be_checked_is_one_clear_error(lab, game, flags, code, words):
    status, _, result = lab(game, *ONE_GAME, *flags)
    assert (status != 0, result["error"], words in result["message"]) == (True, code, True)


def test_a_move_that_asks_for_input_is_a_finding(lab):
    status, _, result = lab("ASKING", *ONE_GAME)
    (found,) = result["findings"]
    assert (status, found["move"], found["cause"]) == (1, 6, "input")
    assert "input(" in found["source"]["code"]


def test_a_move_that_never_ends_is_stopped_and_its_line_named(lab, monkeypatch):
    monkeypatch.setattr(watchdog, "MOVE_SECONDS", 2)
    line = DICE.read_text().splitlines().index("def spin(game):") + 2
    status, _, result = lab("STUCK", *ONE_GAME)
    assert (status, result["error"]) == (1, "not-checked")
    assert result["message"].endswith(f"took over 2 s. Look for an endless loop (dice.py, line {line}).")


def test_a_game_that_never_ends_is_checked_so_far_and_noted(lab):
    status, _, result = lab("ENDLESS", *ONE_GAME)
    assert status == 0
    assert result["notes"] == ["Game 0 had not ended after 300 moves, and was checked that far."]


def test_a_made_up_value_that_is_taken_for_a_path_leaves_nothing_behind(lab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DICE_HOME", str(tmp_path / "home"))
    assert (lab("DIARY", *ONE_GAME)[0], os.listdir()) == (0, ["home"])


def test_dates_print_and_pickle_under_the_made_up_clock_as_they_do_in_play(lab):
    status, _, result = lab("DATED", *ONE_GAME)
    assert status == 0, result


def test_carcassonne_passes_the_same_check(capsys):
    from carcanet.cli import main

    assert main(["check", os.path.join(DICE.parents[1], "records", "golden", "unfinished-1.carcanet")]) == 0
    assert capsys.readouterr().out.startswith("Games: 1. Moves: 18.")


@dataclass(frozen=True)
class Card:
    marks: frozenset


class Slotted:
    __slots__ = ("cache", "hand", "owner")


def test_fields_leave_out_order_and_addresses_and_keep_sharing():
    def table(order):
        made, cards = Slotted(), [Card(frozenset(order)), Card(frozenset())]
        made.hand = {card: [len(card.marks)] for card in cards[:: 1 if order[0] == "a" else -1]}
        made.owner, made.cache = {"of": made, "next": deque([Slotted()])}, object()
        return {
            name: text for name, text in fields_of(made, ["cache"]).items() if not name.endswith(fields.ORDER)
        }

    assert (
        table("abc")
        == table("cba")
        == {
            "hand[Card(marks={'a', 'b', 'c'})][0]": "3",
            "hand[Card(marks={})][0]": "0",
            "owner['next'][0]": "an empty Slotted",
            "owner['of']": "the same object as the match",
        }
    )


class Hand(list):
    def __repr__(self):
        return "a hand"


class Unit:
    def __init__(self, **attributes):
        vars(self).update(attributes)

    def __repr__(self):
        return "a unit"


def test_fields_name_each_object_by_its_shortest_path_however_they_refer_to_each_other():
    cells = [Unit(number=number) for number in range(400)]
    for cell in cells:
        cell.neighbours = [cells[cell.number - 1], cells[(cell.number + 1) % 400]]
    found = fields_of(Unit(cells=cells))
    assert (found["cells[399].number"], found["cells[0].neighbours[1]"]) == (
        "399",
        "the same object as cells[1]",
    )


@pytest.mark.parametrize(
    "holding",
    [
        lambda value: vars(hand := Hand()).update(secret=value) or hand,
        lambda value: {Unit(name="x", stats=Unit(hp=value))},
        lambda value: {Unit(hp=value): 0, "other": SystemRandom()},
        lambda value: OrderedDict.fromkeys((value, 3 - value)),
    ],
)
def test_fields_see_what_a_repr_or_a_container_would_hide(holding):
    def seen(value):
        return {
            name: text for name, text in fields_of(holding(value)).items() if not name.endswith(fields.ORDER)
        }

    assert seen(1) == seen(1) != seen(2)


def test_fields_see_into_generators_and_random_states_and_have_a_limit(monkeypatch):
    def counter(start):
        while True:
            yield (start := start + 1)

    one, other = counter(0), counter(0)
    next(one)
    assert fields_of(one) != fields_of(other)
    assert fields_of(Random(1)) == fields_of(Random(1)) != fields_of(Random(2))
    assert list(fields_of(Unit(luck=Random(1)))) == ["luck"]
    monkeypatch.setattr(fields, "MAX_FIELDS", 10)
    with pytest.raises(TooLarge):
        fields_of(list(map(list, [()] * 20)))
