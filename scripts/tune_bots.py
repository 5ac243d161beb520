#!/usr/bin/env python3
"""Fits one table of the bots' weights from self-play, and writes it after every round.

The same arguments and the same weights to start from give the same table on every Python.
Most games blend the tables, so fit them in this order. A table needs thousands of games, and one expansion's
own weights some hundreds:

    python scripts/tune_bots.py base --rounds 10 --games 300
    python scripts/tune_bots.py crowd --rounds 8 --games 150
    python scripts/tune_bots.py expansions --rounds 10 --games 1000
    python scripts/tune_bots.py expansions --play 2:sheep --only sheep --rounds 5 --games 60
    python scripts/tune_bots.py base --play 2 3 --only doubt --rounds 4 --games 250
"""

import argparse
import json
import sys
import time
from itertools import islice
from pathlib import Path

from drafts import write_whole

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from carcanet.bots.tuning.tuner import TrainingGame, tune, weights_of
from carcanet.bots.weights import BASE, CROWD, EXPANSIONS, FITTED, TABLES, Table, mix_for
from carcanet.engine import SetupError
from carcanet.expansions import make_setup, new_state

# The default of --play. Between them, the small sets have every expansion that declares a weight.
TRAINING_GAMES = {
    BASE: ["2"],
    CROWD: ["4", "5", "4", "3", "6"],
    EXPANSIONS: [
        "2:inns,traders,dragon,gold,mage",
        "2:inns,traders",
        "4:inns,traders,dragon,gold,mage",
        "2:sheep,robbers,messages,blank",
        "3:wheel,tower,abbot,phantom",
        "2:inns,traders,dragon,gold,mage",
        "2:mayor,bridges,circus",
        "2:count,king,cult",
    ],
}


def read_game(text: str) -> TrainingGame:
    players, _, names = text.partition(":")
    try:
        game = TrainingGame(make_setup(names.split(",") if names else []), int(players))
        new_state(*game)
    except (SetupError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{text!a} is not PLAYERS[:EXPANSIONS]: {error}") from error
    return game


def may_fit(table: str, game: TrainingGame) -> bool:
    if game.setup.expansions:
        return table == EXPANSIONS
    return table != EXPANSIONS and mix_for(new_state(*game).rules, game.players).share(table) > 0


def read(path: Path) -> dict[str, Table]:
    """The bots' own tables stand in for a file that is not there yet."""
    try:
        tables: dict[str, Table] = json.loads((path if path.exists() else FITTED).read_text("utf-8"))
        numbers = [number for table in tables.values() for row in table.values() for number in row]
        if tables.keys() <= {*TABLES} and all(type(number) is int for number in numbers):
            return tables
    except OSError as error:
        sys.exit(f"Cannot read {path}: {error.strerror}")
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    sys.exit(f"{path} is not a file of weights, so it was left as it is.")


def write(path: Path, tables: dict[str, Table]) -> None:
    """A line for each weight, so that a change can be read."""
    blocks = [
        f' "{name}": {{\n' + ",\n".join(f"  {json.dumps(k)}: {table[k]}" for k in sorted(table)) + "\n }"
        for name, table in sorted(tables.items())
    ]
    write_whole(path, "{\n" + ",\n".join(blocks) + "\n}\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add = parser.add_argument
    add("table", choices=TABLES)
    add("--seed", type=int, default=1, help="of the deals (default: 1)")
    add("--rounds", type=int, default=20, help="(default: 20)")
    add("--games", type=int, default=100, help="in each round (default: 100)")
    add(
        "--afresh",
        action="store_true",
        help="start from the guesses in the source; a crowd from the base table",
    )
    add("--play", nargs="+", type=read_game, metavar="PLAYERS[:EXPANSIONS]", help="the games, taken in turn")
    add("--only", nargs="+", default=[], metavar="START", help="fit just the weights whose names begin so")
    add("--out", type=Path, default=FITTED, help="the file to start from and write (default: the bots' own)")
    args = parser.parse_args()
    if min(args.rounds, args.games) < 1:
        parser.error("--rounds and --games must be at least 1")
    kinds = args.play or [read_game(text) for text in TRAINING_GAMES[args.table]]
    if not all(may_fit(args.table, game) for game in kinds):
        parser.error(f"--play has a game that the table '{args.table}' is not fitted to")
    for only in args.only:
        if not weights_of(kinds, [only]):
            parser.error(f"--only {only!a} names no weight of these games")
    tables = read(args.out)
    start = tables.get(args.table, {})
    if args.afresh:
        start = {name: row for name, row in start.items() if not name.startswith(tuple(args.only) or "")}
    # To find out now, and not after a round, if it cannot be done.
    write(args.out, tables)
    rounds = tune(kinds, args.seed, args.games, {**tables, args.table: start}, args.table, args.only)
    for number, done in enumerate(islice(rounds, args.rounds), 1):
        if done.table == start:
            sys.exit("These games say nothing of those weights, so no weight was changed.")
        write(args.out, {**read(args.out), args.table: done.table})
        print(
            f"Round {number}: judgements moved by {done.surprise:.2f} and missed the result by "
            f"{done.error:.1f}; {time.process_time():.0f} s of CPU time",
            flush=True,
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
