import json
import re
from pathlib import Path

from carcanet.cli import main

DOCS = Path(__file__).parents[2] / "docs"


def test_bench_prints_each_figure_and_the_documented_json(capsys):
    assert main(["bench", "--games", "2", "--json"]) == 0
    *lines, last = capsys.readouterr().out.splitlines()
    figures = json.loads(last)
    row = next(
        line for line in (DOCS / "command-line.md").read_text("utf-8").splitlines() if "| `bench`" in line
    )
    assert list(figures) == re.findall(r"`(\w+)`", row)[1:]
    assert [float(line.split()[-1].replace(",", "")) for line in lines] == list(figures.values())
    assert min(figures.values()) > 0


def test_a_bad_number_of_games_gets_one_line(capsys):
    assert main(["bench", "--games", "0"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
