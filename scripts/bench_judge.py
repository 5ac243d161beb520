#!/usr/bin/env python3
"""Measures the bots and the coach beside those of an earlier commit, in processor time.

Both work on the same games between `easy` bots: one of two players, and one of four with `grand`.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from releases import ROOT, unpack

GAMES = {"base": ([], 2), "grand": (["grand"], 4)}
# Each measure's unit, and in each game that it is taken in, one in how many turns it uses.
MEASURES = {
    "steps": ("steps a second in the expert's search", {"base": 6, "grand": 30}),
    "laid": ("of those steps a second that are not borrowed from another board", {"grand": 30}),
    "expert": ("ms a turn", {"base": 6, "grand": 30}),
    "easy": ("ms a turn", {"grand": 5}),
    "review": ("ms for the whole game", {"base": 1, "grand": 1}),
}
SEED = b"bench the judge"
# The latest revision of the rules that the earlier commit knows.
REVISION = 2


def setup_of(game: str) -> Any:
    setup = import_module("carcanet.expansions").make_setup(GAMES[game][0])
    return replace(setup, revision=min(setup.revision, REVISION))


def steps_a_second(decide: Callable[[], object], with_borrowed: bool) -> float:
    try:
        callers = [import_module(f"carcanet.bots.{name}") for name in ("levels.expert", "search.ending")]
        search = "search_next_tiles"
        estimates = import_module("carcanet.bots.features.estimates")
        step = estimates.Estimate if with_borrowed else estimates.Effect
    except ImportError:
        callers, search = [import_module("carcanet.bots.expert")], "foresee"
        step = import_module("carcanet.bots.sketch").Sketch
    made, seconds, counts, make = [0], list[float](), list[int](), step.__init__
    inner = getattr(callers[0], search)

    def counted(*arguments: Any) -> None:
        made[0] += 1
        make(*arguments)

    def searching(*arguments: Any) -> Any:
        before, began = made[0], time.process_time()
        result = inner(*arguments)
        seconds.append(time.process_time() - began)
        counts.append(made[0] - before)
        return result

    step.__init__ = counted
    for caller in callers:
        setattr(caller, search, searching)
    decide()
    return sum(counts) / sum(seconds)


def measure(folder: str, what: str, game: str, file: str) -> float:
    """In a process of its own, with the code in this folder."""
    sys.path.insert(0, folder)
    from carcanet.bots import choose
    from carcanet.coach import review
    from carcanet.engine import parse_move
    from carcanet.expansions import new_game
    from carcanet.records import read_position, save_game

    moves, players = list(map(parse_move, json.loads(Path(file).read_text("utf-8")))), GAMES[game][1]
    if what == "review":
        with tempfile.TemporaryDirectory() as scratch:
            save_game(
                path := Path(scratch, "game.carcanet"), setup_of(game), [*"ABCD"][:players], SEED, moves
            )
            position, began = read_position(path), time.process_time()
        review(position)
        return 1000 * (time.process_time() - began)
    played, states, tiles = new_game(setup_of(game), players, SEED), [], 0
    for move in moves:
        tiles += move.verb == "tile"
        if tiles and tiles % MEASURES[what][1][game] == 0:
            states.append(played.state.copy())
        played.apply(move)

    def decide() -> object:
        return [choose("easy" if what == "easy" else "expert", state, SEED) for state in states]

    if what in ("steps", "laid"):
        return steps_a_second(decide, with_borrowed=what == "steps")
    began = time.process_time()
    decide()
    return 1000 * (time.process_time() - began) / (tiles // MEASURES[what][1][game])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="a98795c", help="the earlier one (default: a98795c)")
    parser.add_argument("--only", choices=MEASURES, action="append", help="one measure; it can be repeated")
    args = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    from carcanet.bots import play_out

    with tempfile.TemporaryDirectory() as folder:
        unpack(args.commit, folder)
        for game, (_, players) in GAMES.items():
            file = Path(folder, f"{game}.json")
            moves = play_out(setup_of(game), ["easy"] * players, SEED)[1]
            file.write_text(json.dumps(list(map(str, moves))), "utf-8")
            for what in (what for what in args.only or MEASURES if game in MEASURES[what][1]):
                commands = [
                    [sys.executable, __file__, "--measure", code, what, game, file] for code in (folder, ROOT)
                ]
                then, now = (float(subprocess.check_output(list(map(str, one)))) for one in commands)
                line = f"{game:6} {what:7} {args.commit} {then:8.0f}, now {now:8.0f}, ratio {now / then:.2f}"
                print(f"{line}  {MEASURES[what][0]}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(measure(*sys.argv[2:]))
    else:
        main()
