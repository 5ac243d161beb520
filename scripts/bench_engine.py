#!/usr/bin/env python3
"""Times the engine beside that of another commit, on the random games of `carcanet bench`.

The two take turns, a few games each, so a busy computer slows both alike. They must end on the same digests.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from releases import FIRST_RELEASE, ROOT, unpack

# For each line of numbers, plays those games and prints their CPU time and digests.
_PLAYER = """
import dataclasses, sys, time
from carcanet.engine.chance import Generator
from carcanet.expansions import make_setup, new_game
setup = make_setup(sys.argv[1:])
if hasattr(setup, "revision"):
    # The rules that every commit knows.
    setup = dataclasses.replace(setup, revision=1)
for line in sys.stdin:
    seconds, digests = 0, ""
    for number in map(int, line.split()):
        start = time.process_time()
        game, players = new_game(setup, 2, b"bench %d" % number), Generator(number)
        state = game.state
        while (decision := state.decision) is not None:
            game.apply(players.choice(decision.moves))
        seconds += time.process_time() - start
        digests += game.digest().hex()
    print(seconds, digests, flush=True)
"""
_TURNS = 50


def _start(root: Path, expansions: list[str]) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-c", _PLAYER, *expansions],
        cwd=root,
        env={**os.environ, "PYTHONPATH": str(root)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def _play(player: "subprocess.Popen[str]", games: range) -> tuple[float, str]:
    assert player.stdin
    assert player.stdout
    print(*games, file=player.stdin, flush=True)
    seconds, digests = player.stdout.readline().split()
    return float(seconds), digests


def _compare(other: Path, expansions: list[str], each: int) -> tuple[float, float]:
    """Games a second, theirs and ours."""
    games, theirs, ours = each * _TURNS, 0.0, 0.0
    with _start(other, expansions) as old, _start(ROOT, expansions) as new:
        for player in (old, new):
            _play(player, range(games, games + games // 5))
        for first in range(0, games, each):
            before, after = (_play(player, range(first, first + each)) for player in (old, new))
            if before[1] != after[1]:
                sys.exit(f"The two engines disagree on a game from {first} on.")
            theirs, ours = theirs + before[0], ours + after[0]
    return games / theirs, games / ours


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", default=FIRST_RELEASE, metavar="COMMIT", help="default: %(default)s")
    commit = parser.parse_args().beside
    with tempfile.TemporaryDirectory() as folder:
        unpack(commit, folder)
        for title, expansions, each in (("Base game", [], 10), ("All expansions", ["all"], 1)):
            theirs, ours = _compare(Path(folder), expansions, each)
            print(f"{title}: {ours:.1f} games a second, {ours / theirs:.2f} times {commit}'s {theirs:.1f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
