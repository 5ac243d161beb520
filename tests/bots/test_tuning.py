import json
import subprocess
import sys
from dataclasses import astuple
from pathlib import Path

import pytest

from carcanet.bots import choose
from carcanet.bots.advice import adviser
from carcanet.bots.features.leads import lead
from carcanet.bots.judging.judge import Judge
from carcanet.bots.tuning.fitting import Fit, Judgement, solution
from carcanet.bots.tuning.slopes import TracedTally, TracedWeights, plain
from carcanet.bots.weights import (
    DECLARED,
    FITTED,
    KNOTS,
    TABLES,
    Weight,
    Weights,
    blend,
    fitted,
    largeness,
    mix_for,
    tables,
)
from carcanet.engine import Generator
from carcanet.expansions import EXPANSIONS, make_setup, new_game, new_state

SCRIPT = Path(__file__).parents[2] / "scripts" / "tune_bots.py"


def _tune(*flags):
    return subprocess.run([sys.executable, SCRIPT, *map(str, flags)], capture_output=True, text=True)


def test_the_tables_hold_only_declared_weights_in_their_shapes():
    for name in EXPANSIONS:
        adviser(new_state(make_setup([name]), 2).rules)
    for table in json.loads(FITTED.read_text("utf-8")).values():
        assert {name: len(numbers) for name, numbers in table.items()} == {
            name: len(DECLARED[name].guess) for name in table
        }
        assert [
            name for name, numbers in table.items() if min(numbers) < 0 and not DECLARED[name].signed
        ] == []


def test_a_timed_weight_slides_between_its_knots_and_stays_at_the_last():
    rising = Weight("rising", (0, 100, 200, 300, 400, 500), 1, False)
    times = (0, (KNOTS[1] + KNOTS[2]) // 2, KNOTS[4], 10 * KNOTS[-1])
    assert [Weights({}).at(turns)[rising] for turns in times] == [0, 150, 400, 500]


def test_a_game_between_the_two_tables_gets_weights_between_them():
    def rules(*names, tiles=None):
        return new_state(make_setup(names, tiles=tiles), 2).rules

    sizes = [largeness(one) for one in (rules(), rules("inns"), rules("grand"), rules("grand", tiles=40))]
    assert sizes == [0, 1000 * 18 // 80, 1000, 0]
    assert fitted(rules(), 2).table.items() >= tables()["base"].items()
    assert fitted(rules("grand"), 4).table.items() >= tables()["expansions"].items()
    assert blend({"both": [0, 400], "small": [1]}, {"both": [100, 0], "large": [2]}, 250) == {
        "both": [25, 300],
        "small": [1],
        "large": [2],
    }


@pytest.mark.parametrize(
    ("names", "players", "shares"),
    [
        ([], 2, [1000, 0, 0]),
        ([], 3, [500, 500, 0]),
        ([], 6, [0, 1000, 0]),
        (["inns"], 4, [348, 426, 225]),
        (["inns", "traders"], 4, [475, 0, 525]),
    ],
)
def test_the_crowds_table_is_for_many_players_in_a_small_game(names, players, shares):
    mix = mix_for(new_state(make_setup(names), players).rules, players)
    assert [mix.share(name) for name in TABLES] == shares
    for name, share in zip(TABLES, shares, strict=True):
        (blended,) = mix.of({other: {"a": [1000 * (other == name)]} for other in TABLES})["a"]
        assert blended == pytest.approx(share, abs=1)


def test_a_weight_that_is_timed_in_only_one_table_is_blended_all_the_same():
    assert (
        blend({"a": [0, 200]}, {"a": [100]}, 500)
        == blend({"a": [100]}, {"a": [0, 200]}, 500)
        == {"a": [50, 150]}
    )


def test_the_slopes_say_what_a_change_of_each_weight_does():
    game = new_game(make_setup(["traders", "dragon", "gold"]), 2, b"slopes")
    for _ in range(70):
        game.apply(choose("easy", game.state, b""))
    state, traced = game.state, TracedWeights({})
    ahead = lead(Judge(state, traced, TracedTally(2)).present.values, 0)
    places = Fit(DECLARED.values(), {}).places
    slopes, mattered = traced.slopes(ahead, places), 0
    assert plain(ahead) == Judge(state, Weights({})).lead(state, 0)
    for name, guess, spread, _ in map(astuple, DECLARED.values()):
        step = max(2, spread // 10)
        up, down = (
            Judge(state, Weights({name: [n + s for n in guess]})).lead(state, 0) for s in (step, -step)
        )
        foretold = 2 * step * sum(slopes.get(places[name] + knot, 0) for knot in range(len(guess)))
        assert up - down == pytest.approx(foretold, rel=0.15, abs=70), name
        mattered += abs(foretold) > 150
    assert mattered > 10


def test_a_fit_finds_the_weight_that_made_the_results():
    # Each game has some tokens that pay 3 points each at its end, and luck. The guess is 1.
    fit, generator = Fit([Weight("token", (1000,), 2000, False)], {}), Generator(1)
    for _ in range(3):
        (guess,) = fit.table["token"]
        for _ in range(300):
            tokens = generator.below(9) - 4
            fit.add_game(
                [Judgement(guess * tokens, {0: tokens})] * 2, 3000 * tokens + generator.below(4001) - 2000
            )
        fit.solve(4000)
    assert fit.table["token"][0] == pytest.approx(3000, abs=100)


def test_a_weight_that_must_not_be_below_zero_never_is():
    fit = Fit([Weight("token", (1000,), 2000, False)], {})
    for _ in range(300):
        fit.add_game([Judgement(1000, {0: 1.0})], -9000)
    fit.solve(4000)
    assert fit.table == {"token": [500]}


def test_a_weight_that_has_changed_its_shape_starts_from_its_guess():
    weights = [Weight("a", (1,) * len(KNOTS), 1, False), Weight("b", (2,), 1, False)]
    assert Fit(weights, {"a": [5], "b": [9]}).table == {"a": [1] * len(KNOTS), "b": [9]}


def test_where_games_say_nothing_a_fit_goes_to_the_guesses_that_it_is_given():
    fit = Fit([Weight("token", (1000,), 2000, False)], {"token": [5000]}, guesses={"token": [3000]})
    for _ in range(12):
        fit.solve(4000)
    assert fit.table["token"][0] == pytest.approx(3000, abs=2)


def test_equations_are_solved_even_with_a_zero_in_the_way():
    assert solution([[0.0, 2.0, 6.0], [4.0, 1.0, 11.0]]) == [2.0, 3.0]


def test_the_command_fits_one_table_and_leaves_the_other_alone(tmp_path):
    out, before = tmp_path / "new.json", json.loads(FITTED.read_text("utf-8"))
    before["expansions"]["gold.held"][0] += 1
    out.write_text(json.dumps(before), "utf-8")
    done = _tune("base", "--rounds", 1, "--games", 1, "--out", out)
    after = json.loads(out.read_text("utf-8"))
    assert done.stdout.startswith("Round 1:")
    assert after["base"] != before["base"]
    assert (after["base"].keys(), after["expansions"]) == (before["base"].keys(), before["expansions"])


def test_the_command_can_fit_one_expansion_and_leave_the_rest_alone(tmp_path):
    out, before = tmp_path / "new.json", json.loads(FITTED.read_text("utf-8"))["expansions"]
    _tune(
        "expansions",
        "--play",
        "2:gold",
        "--only",
        "gold.",
        "--afresh",
        "--rounds",
        1,
        "--games",
        1,
        "--out",
        out,
    )
    after = json.loads(out.read_text("utf-8"))["expansions"]
    assert {name.split(".")[0] for name in before if after[name] != before[name]} == {"gold"}


@pytest.mark.parametrize("text", ["my notes", "[1]", '{"base": {"a": [0.5]}}', '{"name": {}}'])
def test_the_command_leaves_a_file_that_holds_no_weights_alone(tmp_path, text):
    (out := tmp_path / "other.json").write_text(text, "utf-8")
    done = _tune("base", "--out", out)
    assert (done.returncode, "not a file of weights" in done.stderr, out.read_text("utf-8")) == (
        1,
        True,
        text,
    )


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("base --play 9", "2 to 6 players"),
        ("base --play 2:inns", "not fitted to"),
        ("base --play 4", "not fitted to"),
        ("crowd --play 2", "not fitted to"),
        ("expansions --play 2:gold --only gold silver", "names no weight"),
        ("base --games 0", "at least 1"),
    ],
)
def test_the_tuner_refuses_what_makes_no_sense(flags, words):
    done = _tune(*flags.split())
    assert (done.returncode, words in done.stderr) == (2, True)
