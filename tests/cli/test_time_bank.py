"""Time banks on the command line."""

import argparse
import json

import pytest

from carcanet.cli.time_bank import add_time_bank, time_bank_of
from carcanet.records import read_record
from carcanet.table import TimeBank
from carcanet.table.championship import CHAMPIONSHIP_BANK, championship_setup
from tests.cli.processes import PEER

ALONE = ("host", *PEER, "--no-discovery", "--as", "Ann", "--autoplay", "random", "--bots", "random")


@pytest.mark.parametrize(
    ("flags", "bank"),
    [
        ([], None),
        (["--time-bank", "15"], TimeBank(900)),
        (["--time-bank", "10+5", "--on-time", "LOSE"], TimeBank(600, 5, loses=True)),
        (["--time-bank", " １０ ＋ ５ ", "--on-time", "bot"], TimeBank(600, 5)),
        (["--time-bank", "0,5"], TimeBank(30)),
        (["--time-bank", ".05+0"], TimeBank(3)),
    ],
)
def test_a_bank_is_read_as_people_type_it(flags, bank):
    add_time_bank(parser := argparse.ArgumentParser())
    assert time_bank_of(parser.parse_args(flags)) == bank


def test_a_flag_changes_only_its_own_part_of_a_usual_bank():
    add_time_bank(parser := argparse.ArgumentParser())
    flags = ([], ["--time-bank", "20"], ["--on-time", "bot"])
    found = [time_bank_of(parser.parse_args(each), CHAMPIONSHIP_BANK) for each in flags]
    assert found == [CHAMPIONSHIP_BANK, TimeBank(1200, loses=True), TimeBank(900)]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        *(
            (f"--time-bank={text}", "is not MINUTES[+SECONDS]")
            for text in ("15:00", "-1", "nan", "5+", "1e9")
        ),
        *((f"--time-bank={text}", "from 1 second to 1440 minutes") for text in ("0", "0.001", "1441")),
        ("--time-bank 5+3601", "at most 3600 seconds"),
        ("--time-bank 5 --on-time draw", "choose from bot, lose"),
        ("--on-time lose", "needs a --time-bank"),
        ("--championship --expansions inns", "its own set-up and clock"),
    ],
)
def test_a_bad_bank_is_refused_in_one_line(carcanet, flags, words):
    status, _, (line,) = carcanet(*ALONE, *flags.split())
    assert (status, words in line) == (2, True)


def test_a_slow_player_loses_on_time_and_the_record_says_so(carcanet, tmp_path):
    path, bank = tmp_path / "game.carcanet", ("--time-bank", "0.02", "--on-time", "lose")
    status, out, err = carcanet(*ALONE, *bank, "--pace", 700, "--save", path)
    assert (status, err) == (0, [])
    assert {"Ann has run out of time.", "Places: 1. Random bot, 2. Ann (out of time)"} <= set(out)
    for command in ("replay", "resume"):
        told = json.loads(carcanet(command, path, *(PEER if command == "resume" else ["--json"]))[1][-1])
        ann = told["players"].index("Ann")
        assert (told["over"], told["places"][ann], told["forfeits"][ann]) == (True, 2, "time")
    first, *_, last = carcanet("review", path, "--json")[1]
    assert (first.startswith("Given up. Scores"), json.loads(last)["over"]) == (True, True)
    assert "      Ann ran out of time" in carcanet("replay", path)[1]
    assert carcanet("export", path, "-")[2][0].endswith("who resigned or lost on time: Ann.")


def test_the_championship_has_its_set_up_and_clock(carcanet, tmp_path):
    assert carcanet(*ALONE, "--championship", "--save", tmp_path / "game.carcanet")[0] == 0
    record = read_record(tmp_path / "game.carcanet")
    assert (record.setup, record.terms.bank) == (championship_setup(), CHAMPIONSHIP_BANK)
    assert [each.forfeit for each in record.result] == [None, None]
    assert read_record(tmp_path / "game.carcanet", to=10).result is None
