#!/usr/bin/env python3
"""Plays one of today's bots against one that runs from an earlier commit's own code, in another process.

Each deal is played from both seats. Each game is added to the results file as it ends, and a run carries on
from what that file holds. Both programs keep the whole game, and must agree on its digest.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from releases import FIRST_RELEASE, ROOT, unpack


def answer(folder: str, level: str) -> None:
    """The other process: it plays the moves that it is told of, and one of its own when it is asked."""
    sys.path.insert(0, folder)
    from carcanet import bots
    from carcanet.engine import parse_move
    from carcanet.expansions import make_setup, new_game

    if level not in bots.LEVELS:
        sys.exit(f"{level!a} is no bot level there; choose from {', '.join(bots.LEVELS)}")
    if not Path(bots.__file__).is_relative_to(folder):
        sys.exit(f"The opponent came from {bots.__file__}, not from {folder}.")
    for line in sys.stdin:
        asked = json.loads(line)
        if "seed" in asked:
            game = new_game(make_setup(asked["expansions"]), 2, bytes.fromhex(asked["seed"]))
        for move in asked["moves"]:
            game.apply(parse_move(move))
        if game.decision is None:
            print(game.digest().hex(), flush=True)
        else:
            print(bots.choose(level, game.state, bytes.fromhex(asked["entropy"])), flush=True)


def play(args: argparse.Namespace, number: int, opponent: "subprocess.Popen[str]") -> dict[str, Any]:
    from carcanet.bots import choose
    from carcanet.bots.selfplay import series_seed
    from carcanet.engine import parse_move
    from carcanet.expansions import make_setup, new_game

    def ask(**more: str) -> str:
        assert opponent.stdin
        assert opponent.stdout
        with suppress(OSError):
            print(json.dumps({**news, **more}), file=opponent.stdin, flush=True)
        return opponent.stdout.readline().strip() or sys.exit("The opponent has stopped.")

    seed, seat = series_seed(args.seed, number // 2), number % 2
    game, made, seconds = new_game(make_setup(args.expansions), 2, seed), 0, 0.0
    news: dict[str, Any] = {"expansions": args.expansions, "seed": seed.hex(), "moves": []}
    while (decision := game.decision) is not None:
        # It has nothing of the deal in it.
        entropy = f"{number} {made}".encode()
        if decision.player == seat:
            began = time.process_time()
            move = choose(args.level, game.state, entropy)
            seconds += time.process_time() - began
        else:
            move, news = parse_move(ask(entropy=entropy.hex())), {"moves": []}
        game.apply(move)
        news["moves"].append(str(move))
        made += 1
    if ask() != game.digest().hex():
        sys.exit(f"The two programs differ on game {number}.")
    scores = [game.scores[seat], game.scores[1 - seat]]
    return {
        "game": number,
        "scores": scores,
        "digest": game.digest().hex()[:16],
        "seconds": round(seconds, 1),
    }


def summary(results: list[dict[str, Any]]) -> str:
    from carcanet.cli.tournament import win_interval

    margins = [ours - theirs for ours, theirs in (result["scores"] for result in results)]
    wins, games = sum(margin > 0 for margin in margins), len(margins)
    low, high = win_interval(wins, games)
    # The two games of a deal are not independent, so the margin's interval is over deals.
    deals = [statistics.fmean(margins[first : first + 2]) for first in range(0, games, 2)]
    spread = f" +- {1.96 * statistics.stdev(deals) / len(deals) ** 0.5:.1f}" if len(deals) > 1 else ""
    return (
        f"Won {wins} of {games} ({wins / games:.1%}; 95% interval {low:.1%} to {high:.1%}), "
        f"tied {margins.count(0)}; mean margin {statistics.fmean(margins):+.1f}{spread}"
    )


def earlier_results(path: Path, terms: dict[str, Any]) -> list[dict[str, Any]]:
    try:
        first, *results = map(json.loads, path.read_text("utf-8").splitlines()) if path.exists() else [terms]
        if not results and isinstance(first, dict) and first.keys() == terms.keys():
            # No game has been played on its terms, so they can still change.
            path.write_text(json.dumps(first := terms) + "\n", "utf-8")
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot use {path}: {error}")
    if first != terms:
        sys.exit(f"{path} holds the results of another duel: {first}")
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("results", type=Path, help="a file, with a line of JSON for each game")
    add("--level", default="expert", help="today's bot (default: expert)")
    add("--opponent", default="hard", help="the earlier bot (default: hard)")
    add("--commit", default=FIRST_RELEASE, help=f"where it comes from (default: {FIRST_RELEASE})")
    add("--expansions", type=lambda text: text.split(","), default=[], metavar="NAME,...")
    add("--games", type=int, default=120, help="two for each deal (default: 120)")
    add("--seed", type=int, default=1, help="of the deals (default: 1)")
    add("--python", default=sys.executable, help="runs the opponent (default: this one)")
    args = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    from carcanet.bots.levels import bot_for
    from carcanet.expansions import make_setup

    try:
        bot_for(args.level)
        make_setup(args.expansions)
    except ValueError as error:
        parser.error(str(error))
    if args.games < 1:
        parser.error("--games must be at least 1")
    if not shutil.which(args.python):
        parser.error(f"--python: cannot run {args.python!a}")
    terms = {name: getattr(args, name) for name in ("level", "opponent", "commit", "expansions", "seed")}
    with tempfile.TemporaryDirectory() as folder:
        unpack(args.commit, folder)
        results = earlier_results(args.results, terms)
        command, pipe = (
            [args.python, os.path.abspath(__file__), "--answer", folder, args.opponent],
            subprocess.PIPE,
        )
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as opponent:
            for number in range(len(results), args.games):
                results.append(play(args, number, opponent))
                with args.results.open("a", encoding="utf-8") as file:
                    print(json.dumps(results[-1]), file=file)
                print(summary(results), file=sys.stderr, flush=True)
    print(summary(results[: args.games]))
    return 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--answer"]:
        answer(*sys.argv[2:])
    else:
        sys.exit(main())
