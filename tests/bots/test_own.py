"""Bots named as MODULE:FUNCTION, in tournaments and at live tables."""

import json
import multiprocessing
import sys

import pytest

from carcanet.bots import play_out
from carcanet.bots.own import own_bot
from carcanet.cli import main
from carcanet.engine import Generator
from carcanet.expansions import make_setup, new_game
from carcanet.records import game_from_text, read_record
from carcanet.table import Table
from tests.table.helpers import AUTO, codes, leave, resume, until

SOURCE = """
import os, threading
calls, release = [], threading.Event()
def first(state, generator):
    calls.append(1)
    return state.decision.moves[0]
def as_text(state, generator):
    return str(state.decision.moves[0])
def cheat(state, generator):
    state.scores[state.decision.player] += 1
    return state.decision.moves[0]
def raising(state, generator):
    return 1 / 0
def leaving(state, generator):
    raise SystemExit
def illegal(state, generator):
    return "tile 99,99 r0"
def unlucky(state, generator):
    if len(state.board.tiles) > 5 and (luck := generator.below(1000)) < 200:
        raise KeyError(luck)
    return generator.choice(state.decision.moves)
def dying(state, generator):
    os._exit(3)
def hanging(state, generator):
    release.wait()
"""


@pytest.fixture(autouse=True)
def mybot(tmp_path, monkeypatch):
    (tmp_path / "mybot.py").write_text(SOURCE)
    (tmp_path / "brokenbot.py").write_text("import nothing_of_that_name")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    own_bot.cache_clear()
    if module := sys.modules.pop("mybot", None):
        module.release.set()


def test_a_bot_that_changes_its_state_changes_nothing():
    honest = play_out(make_setup(), ["mybot:first", "random"], b"own")[0].digest()
    for bot in ("mybot:cheat", "mybot:as_text", "mybot.py:first", sys.modules["mybot"].cheat):
        assert play_out(make_setup(), [bot, "random"], b"own")[0].digest() == honest


def test_two_files_of_one_name_are_two_bots(tmp_path):
    for folder, index in (("v1", 0), ("v2", -1)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "bot.py").write_text(f"play = lambda state, _: state.decision.moves[{index}]")
    state = new_game(make_setup(), 2, b"").state
    found = [own_bot(f"{folder}/bot.py:play")(state, None) for folder in ("v1", "v2")]
    assert found == [state.decision.moves[0], state.decision.moves[-1]]
    with pytest.raises(ValueError, match="no such file"):
        own_bot("v3/bot.py:play")


def test_a_tournament_gives_the_same_on_one_process_and_on_two(capsys):
    digests = set()
    for jobs in "12":
        assert (
            main(["selfplay", "--bots", "mybot:first,random", "--games", "2", "--jobs", jobs, "--json"]) == 0
        )
        digests.add(json.loads(capsys.readouterr().out.splitlines()[-1])["digest"])
    assert len(digests) == 1


@pytest.mark.parametrize(
    ("bot", "status", "words"),
    [
        ("nosuchbot:play", 2, "No module named 'nosuchbot'"),
        ("brokenbot:play", 2, "nothing_of_that_name' (brokenbot.py, line 1)"),
        ("mybot:absent", 2, "has no 'absent'"),
        ("mybot:calls", 2, "is not a function"),
        ("mybot:", 2, "not of the form"),
        ("mybot:raising", 1, "raised ZeroDivisionError: division by zero (mybot.py, line"),
        ("mybot:leaving", 1, "raised SystemExit"),
        ("mybot:illegal", 1, "chose 'tile 99,99 r0', which is not among"),
    ],
)
def test_a_bot_that_fails_in_a_tournament_is_named(capsys, bot, status, words):
    assert main(["selfplay", "--bots", f"{bot},random", "--games", "1"]) == status
    (complaint,) = capsys.readouterr().err.splitlines()
    assert (f"'{bot}'" in complaint, words in complaint) == (True, True)


@pytest.mark.parametrize("jobs", "12")
def test_a_bot_that_raises_is_reported_with_a_text_that_repeats_it(capsys, tmp_path, jobs):
    flags = ["--games", "500", "--jobs", jobs, "--save", "kept", "--json"]
    assert main(["selfplay", "--bots", "mybot:unlucky,random", *flags]) == 1
    out, err = capsys.readouterr()
    found = json.loads(out.splitlines()[-1])
    position = game_from_text(found["text"])
    assert err.startswith(f"carcanet: Game 1, move {position.moves + 1}: The bot 'mybot:unlucky' raised")
    with pytest.raises(KeyError) as again:
        sys.modules["mybot"].unlucky(position.match().game.state, Generator(found["generator"]))
    assert f"in unlucky\n    raise KeyError(luck)\nKeyError: {again.value}\n" in found["traceback"]
    assert (found["text"] in out, found["traceback"] in out) == (True, True)
    assert (tmp_path / "kept" / "selfplay-0-0001.txt").read_text("utf-8") == found["text"]
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_ends_the_tournament(capsys):
    assert main(["selfplay", "--bots", "mybot:dying,random", "--jobs", "2", "--json"]) == 1
    out, err = capsys.readouterr()
    assert (json.loads(out)["error"], len(err.splitlines())) == ("worker-died", 1)


@pytest.mark.parametrize(
    ("bot", "code"), [("raising", "bot-failed"), ("illegal", "bot-failed"), ("hanging", "bot-hung")]
)
async def test_a_live_game_outlasts_a_bot_that_fails(nursery, monkeypatch, bot, code):
    if bot == "hanging":
        monkeypatch.setattr("carcanet.table.running.bots.MAX_THINKING_SECONDS", 0.2)
    table = Table.local("Ann", options=AUTO)
    table.lobby.add_bot(f"mybot:{bot}")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: len(table.history) > 12)
    (found,) = table.take_problems()
    assert (found.code, f"'mybot:{bot}'" in found.sentence) == (code, True)


async def test_a_record_that_names_a_bot_loads_nothing(nursery):
    table = Table.local("Ann", seed=b"own")
    table.lobby.add_bot("mybot:first")
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.my_turn)
    await leave(table)
    own_bot.cache_clear()
    del sys.modules["mybot"]
    assert read_record(table.saving.path).seats[1].bot == "mybot:first"
    again = resume(nursery, table.saving.path)
    while len(again.history) < 6:
        await until(lambda: again.my_turn)
        again.play(again.game.decision.moves[:1])
        await until(lambda length=len(again.history): len(again.history) > length)  # noqa: B008
    assert (codes(again), "mybot" in sys.modules) == (["bot-not-loaded"], False)
    await leave(again)
    loaded = resume(nursery, table.saving.path, options=AUTO)
    loaded.bots.load("mybot:first")
    await until(lambda: len(loaded.history) > 12)
    assert (codes(loaded), len(sys.modules["mybot"].calls) > 0) == ([], True)
