#!/usr/bin/env python3
"""Plays one of today's bots against one that runs from an earlier commit's own code, in another process.

Each deal is played from both seats, and the table is that of `carcanet selfplay --every-seat`. Both programs
keep the whole game, and must agree on its digest.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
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


def play(args: argparse.Namespace, number: int, opponent: "subprocess.Popen[str]") -> tuple[list[int], bytes]:
    """Our score and the opponent's, and the digest."""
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
    game, made = new_game(make_setup(args.expansions), 2, seed), 0
    news: dict[str, Any] = {"expansions": args.expansions, "seed": seed.hex(), "moves": []}
    while (decision := game.decision) is not None:
        # It has nothing of the deal in it.
        entropy = f"{number} {made}".encode()
        if decision.player == seat:
            move = choose(args.level, game.state, entropy)
        else:
            move, news = parse_move(ask(entropy=entropy.hex())), {"moves": []}
        game.apply(move)
        news["moves"].append(str(move))
        made += 1
    if ask() != game.digest().hex():
        sys.exit(f"The two programs differ on game {number + 1}.")
    return [game.scores[seat], game.scores[1 - seat]], game.digest()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--level", default="expert", help="today's bot (default: expert)")
    add("--opponent", default="hard", help="the earlier bot (default: hard)")
    add("--commit", default=FIRST_RELEASE, help=f"where it comes from (default: {FIRST_RELEASE})")
    add("--expansions", type=lambda text: text.split(","), default=[], metavar="NAME,...")
    add("--games", type=int, default=120, help="two for each deal (default: 120)")
    add("--seed", type=int, default=1, help="of the deals (default: 1)")
    args = parser.parse_args()
    sys.path.insert(0, str(ROOT))
    from carcanet.bots.levels import bot_for
    from carcanet.cli.standings import Standings
    from carcanet.cli.tournament import Outcome
    from carcanet.expansions import make_setup

    try:
        bot_for(args.level)
        make_setup(args.expansions)
    except ValueError as error:
        parser.error(str(error))
    if args.games < 2 or args.games % 2:
        parser.error("--games must be 2, 4, 6 or a higher even number")
    standings = Standings(2, games_a_deal=2)
    with tempfile.TemporaryDirectory() as folder:
        unpack(args.commit, folder)
        command = [sys.executable, os.path.abspath(__file__), "--answer", folder, args.opponent]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as opponent:
            for number in range(args.games):
                scores, digest = play(args, number, opponent)
                standings.add(Outcome(number, scores, digest, [], 0, 0))
                print(f"Game {number + 1}: {scores[0]} to {scores[1]}", flush=True)
    print(*standings.lines([args.level, f"{args.opponent} of {args.commit}"]), sep="\n")
    return 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["--answer"]:
        answer(*sys.argv[2:])
    else:
        sys.exit(main())
