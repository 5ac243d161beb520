import json
import sys

import pytest

from carcanet.cli import main
from carcanet.cli.standings import Standings, mean_interval, win_interval
from carcanet.cli.tournament import Outcome
from carcanet.records import read_record

RANDOM = ("--bots", "random,random,random")


@pytest.fixture
def selfplay(capsys):
    def run(*arguments):
        status = main(["selfplay", "--json", *map(str, arguments)])
        out, err = capsys.readouterr()
        return status, json.loads(out.splitlines()[-1]), err

    return run


def test_the_result_depends_on_the_seed_and_not_on_the_jobs(selfplay):
    one, two, other = (
        selfplay(*RANDOM, "--games", 7, "--seed", seed, "--jobs", jobs)[1]
        for seed, jobs in ((5, 1), (5, 2), (6, 1))
    )
    assert one.pop("seconds") > 0 < two.pop("seconds")
    assert one == two
    assert one["digest"] != other["digest"]
    assert sum(one["wins"]) + one["ties"] == one["games"] == 7


def test_seats_rotate_and_results_follow_the_bots(selfplay, tmp_path):
    status, result, err = selfplay(
        "--bots", "random,easy", "--games", 2, "--jobs", 1, "--save", tmp_path / "a"
    )
    first, second = (read_record(path) for path in sorted((tmp_path / "a").iterdir()))
    assert (status, err) == (0, "")
    assert [seat.name for seat in (*first.seats, *second.seats)] == ["random", "easy", "easy", "random"]
    assert first.game.decision is second.game.decision is None
    assert result["wins"] == [0, 2]
    assert result["mean_scores"][1] == (first.game.scores[1] + second.game.scores[0]) / 2


def test_saved_games_are_never_overwritten(selfplay, tmp_path):
    (tmp_path / "selfplay-0-0002.carcanet").write_text("precious")
    status, result, _ = selfplay(*RANDOM, "--games", 2, "--save", tmp_path)
    assert (status, result["error"]) == (1, "record-exists")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_terminal_gets_a_progress_bar_that_is_wiped(selfplay, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *bars, wipe, _ = selfplay(*RANDOM, "--games", 2, "--jobs", 1)[2].split("\r")
    assert [bar.count("#") for bar in bars] == [0, 15, 30]
    assert wipe == " " * len(bars[-1])


@pytest.mark.parametrize(
    "flags",
    [
        "--bots easy",
        "--bots easy,best",
        "--bots " + ",".join(["easy"] * 7),
        "--games 0",
        "--seed -1",
        "--jobs 0",
        "--expansions wheel,river",
    ],
)
def test_a_bad_flag_gets_one_line(selfplay, flags):
    status, result, err = selfplay(*flags.split())
    assert status == 2
    assert err == f"carcanet: {result['message']}\n"


def test_a_shared_first_place_is_nobodys_win():
    standings = Standings(3)
    for scores in ([9, 9, 1], [1, 1, 9]):
        standings.add(Outcome(0, scores, b"", [], 0, 0))
    assert (standings.wins, standings.ties) == ([0, 0, 1], 1)


def test_the_interval_is_wilsons():
    assert win_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert win_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    assert win_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)


def test_each_deal_is_played_from_every_seat_and_counts_once_in_the_margin(selfplay, tmp_path):
    flags = (*RANDOM, "--tiles", 12, "--jobs", 1, "--every-seat")
    _, found, _ = selfplay(*flags, "--games", 6, "--results", "--save", tmp_path)
    seeds = [read_record(path).seed for path in sorted(tmp_path.iterdir())]
    assert seeds == [seeds[0]] * 3 + [seeds[3]] * 3 != [seeds[0]] * 6
    results = found["results"]
    assert [(each["deal"], each["order"].index(0)) for each in results] == [
        (deal, seat) for deal in (1, 2) for seat in (0, 2, 1)
    ]
    margins = [own - max(others) for own, *others in (each["scores"] for each in results)]
    deals = [sum(margins[:3]) / 3, sum(margins[3:]) / 3]
    assert found["margins"][0] == pytest.approx(sum(margins) / 6, abs=1e-4)
    assert found["margin_intervals"][0] == pytest.approx(mean_interval(deals), abs=1e-4)
    assert (selfplay(*flags)[1]["games"], selfplay(*flags, "--games", 4)[1]["error"]) == (12, "usage")


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (30, 2.045)])
def test_the_margins_interval_is_students(count, t):
    spread = t / (count - 1) ** 0.5
    assert mean_interval([1, -1] * (count // 2)) == pytest.approx((-spread, spread), rel=0.002)
    assert mean_interval([1]) is None


def test_a_series_is_the_same_as_in_earlier_releases(selfplay):
    found = selfplay(*RANDOM, "--games", 4, "--seed", 3, "--tiles", 12, "--jobs", 1)[1]
    assert found["digest"] == "529b07c397b7dd9a3c5722933f77c735d535a6ad66ed2200b6252e4200ec2f7d"
