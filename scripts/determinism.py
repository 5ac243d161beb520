#!/usr/bin/env python3
"""Plays the same seeds on several Pythons and values of PYTHONHASHSEED, and compares the digests.

With no PYTHON it uses this one, and each of 3.11 to 3.14 that it finds on the PATH or under pyenv.
Games between bots need nothing installed. Simulations run too wherever cbor2 and PyNaCl are.
"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VERSIONS = ("3.11", "3.12", "3.13", "3.14")
PATIENCE_SECONDS = 3600
JUDGING = ("expert", "hard", "medium", "steady", "casual", "novice")


def digests(seeds: int, quick: bool) -> dict[str, str]:
    from carcanet.bots.levels import bot_for
    from carcanet.bots.selfplay import play_out, series_seed
    from carcanet.engine import Generator, Move, State
    from carcanet.expansions import EXPANSIONS, make_setup

    def expert_at_the_end(state: State, generator: Generator) -> Move:
        # It searches further once a whole deck runs out, which that of a short game never does.
        return bot_for("expert" if state.tiles_left < 6 else "easy")(state, generator)

    found = {}
    setups = [[], ["all"], *([] if quick else ([name] for name in EXPANSIONS))]
    for seed in range(seeds):
        for names in setups:
            bots = ["random" if quick else "easy", "random" if quick or names else "medium", "random"]
            setup = make_setup(expansions=names, preset=("house", "published")[seed % 2])
            game, _ = play_out(setup, bots, series_seed(0, seed))
            found[f"game {seed} of {setup}"] = game.digest().hex()
        # The levels that judge, in short games, since they take long.
        for names, tiles in [([], 6)] if quick else [([], 24), (["all"], 24), (["grand"], 36)]:
            setup = make_setup(expansions=names, tiles=tiles)
            game, _ = play_out(setup, JUDGING, series_seed(0, seed))
            found[f"game {seed} of {setup}, between the levels that judge"] = game.digest().hex()
        if not quick:
            game, _ = play_out(make_setup(), [expert_at_the_end] * 2, series_seed(0, seed))
            found[f"the end of game {seed}, between experts"] = game.digest().hex()
    if find_spec("cbor2") and find_spec("nacl"):
        from carcanet.records.subject import carcassonne
        from protocol.simulation import simulate
        from protocol.simulation.counting import COUNTING

        for seed in range(2 * seeds if quick else 10 * seeds):
            found[f"simulation {seed} of the stand-in"] = simulate(COUNTING, seed).digest.hex()
        for seed in range(0 if quick else seeds):
            setup = make_setup(expansions=[] if seed else ["all"])
            found[f"simulation {seed} of {setup}"] = simulate(carcassonne(setup), seed).digest.hex()
    return found


def interpreters() -> list[str]:
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv") / "versions"
    found = [sys.executable]
    for version in VERSIONS:
        if version != "{}.{}".format(*sys.version_info):
            named = [shutil.which(f"python{version}"), *map(str, pyenv.glob(f"{version}.*/bin/python"))]
            # A version manager's shim is on the PATH even where it leads nowhere.
            working = (path for path in named if path and not _run([path, "-c", ""], 0).returncode)
            found += filter(None, [next(working, None)])
    return found


def _run(command: list[str], hash_seed: int) -> "subprocess.CompletedProcess[str]":
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed), "PYTHONPATH": path}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", metavar="PYTHON")
    parser.add_argument("--seeds", type=int, default=2, help="games of each set-up (default: 2)")
    parser.add_argument("--hash-seeds", type=int, default=3, help="values for each Python (default: 3)")
    parser.add_argument(
        "--quick", action="store_true", help="random moves in two set-ups, and six tiles by the other levels"
    )
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if min(args.seeds, args.hash_seeds) < 1:
        parser.error("--seeds and --hash-seeds must be at least 1")
    if args.worker:
        print(json.dumps([platform.python_version(), digests(args.seeds, args.quick)]))
        return 0
    first: dict[str, str] = {}
    runs = differences = 0
    for python in args.pythons or interpreters():
        for _ in range(args.hash_seeds):
            runs += 1
            command = [python, __file__, "--worker", "--seeds", str(args.seeds), *["--quick"] * args.quick]
            try:
                done = _run(command, runs)
            except (OSError, subprocess.TimeoutExpired) as error:
                sys.exit(f"Cannot run {python}: {error}")
            if done.returncode:
                sys.exit(f"{python} failed: {done.stderr.strip().rpartition(chr(10))[2]}")
            version, found = json.loads(done.stdout)
            differing = [name for name, digest in found.items() if first.setdefault(name, digest) != digest]
            differences += len(differing)
            print(f"Python {version}, PYTHONHASHSEED={runs}: {len(found)} digests, {len(differing)} differ")
            for name in differing:
                print(f"  {name}")
    print(f"{runs} runs, {differences} differences")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
