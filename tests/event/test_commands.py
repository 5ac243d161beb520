import json
import subprocess
import sys
from dataclasses import replace

import pytest

from carcanet.cli import main
from carcanet.cli.commands import _parser
from carcanet.cli.event import _plan
from carcanet.event.files import EventFile
from carcanet.table import TimeBank
from carcanet.table.championship import CHAMPIONSHIP_BANK
from tests.conftest import ROOT
from tests.event.nights import Night


def test_an_event_among_processes_survives_kills():
    flags = "--players 3 --rounds 1 --cut 2 --tiles 6 --kills 3 --pace 150 --patience 250"
    done = subprocess.run(
        [sys.executable, "scripts/event_kills.py", *flags.split()], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Killed Organiser" in done.stdout
    assert "4 copies agree" in done.stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--players 4 --rounds 4", "each has only 3 opponents"),
        ("--players 4 --cut 8", "more than the 4 entrants"),
        ("--players 129", "from 2 to 128"),
        ("--players 30 --system round-robin", "more than 24 rounds"),
        ("--players 4 --set teams=sum", "cannot have teams"),
        ("", "--players"),
    ],
)
def test_a_plan_that_cannot_be_played_opens_nothing(tmp_path, capsys, flags, words):
    assert (
        main(["event", "open", str(tmp_path / "night"), "--headless", "--bind", "127.0.0.1", *flags.split()])
        == 2
    )
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flags", "bank"),
    [
        ("--time-bank 20", TimeBank(1200, loses=True)),
        ("--on-time bot", replace(CHAMPIONSHIP_BANK, loses=False)),
        ("--time-bank 20 --table-size 3", TimeBank(1200)),
    ],
)
def test_a_flag_changes_only_its_own_part_of_an_events_bank(flags, bank):
    argv = ["event", "open", "night", *flags.split()]
    assert _plan(_parser(argv).parse_args(argv)).bank == bank


def test_standings_of_a_whole_cut_off_or_damaged_file(tmp_path, capsys):
    night = Night("AB明")
    night.play(AB=(30, 30), 明=())
    file = EventFile(path := tmp_path / "night", None)
    file.keep(night.log)
    file.close()
    whole = path.read_bytes()
    assert main(["event", "standings", str(path), "--json", "--csv", str(tmp_path / "out.csv")]) == 0
    found = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert [(r["wins"], r["buchholz"], r["difference"]) for r in found["standings"]] == [
        (1, 0, 0),
        *[(0.5, 0, 0)] * 2,
    ]
    assert [(t["players"], t["scores"]) for t in found["rounds"][0]] == [(["A", "B"], [30, 30]), (["明"], [])]
    assert '1,"明",1,0,0' in (tmp_path / "out.csv").read_text("utf-8-sig")
    assert main(["event", "standings", str(path), "--csv", str(path)]) == 1
    assert path.read_bytes() == whole

    path.write_bytes(whole[:-9])
    assert main(["event", "standings", str(path)]) == 0
    assert "cut off after entry 5" in capsys.readouterr().err
    path.write_bytes(damaged := whole.replace("明".encode(), "月".encode()))
    for command in (["standings"], ["open", "--headless", "--bind", "127.0.0.1"]):
        assert main(["event", *command, str(path)]) == 1
        assert "damaged after entry 3" in capsys.readouterr().err
    assert path.read_bytes() == damaged
