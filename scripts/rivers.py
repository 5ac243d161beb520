#!/usr/bin/env python3
"""Lays rivers at random, and counts those that lose a tile and those that stay unfinished."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

# The rules need only the standard library, so this runs from a bare checkout.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from carcanet.engine import RULES_VERSION, Generator, Setup
from carcanet.engine.events import Discarded
from carcanet.expansions import make_setup, new_game

RIVERS = [
    [*rivers, *more] for more in ([], ["count"]) for rivers in (["river"], ["river2"], ["river", "river2"])
]


def lay_river(setup: Setup, seed: int) -> tuple[bool, bool]:
    """Whether a river tile was discarded, and whether the river was left with an open end."""
    game, generator = new_game(setup, 2, b"river %d" % seed), Generator(seed)
    state, events = game.state, list(game.opening)
    while state.decision and (state.drawn is None or state.drawn.river):
        events += game.apply(generator.choice(state.decision.moves))
    lost = any(isinstance(event, Discarded) and event.design.river for event in events)
    return lost, any("W" in needs for needs in state.board.frontier.values())


def count_faults(setup: Setup, openings: int) -> tuple[int, int]:
    lost, unfinished = zip(*(lay_river(setup, seed) for seed in range(openings)), strict=True)
    return sum(lost), sum(unfinished)


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--openings", type=int, default=1000, metavar="N", help="of each (default: 1000)")
    parser.add_argument("--revision", type=int, choices=range(1, RULES_VERSION + 1), default=RULES_VERSION)
    args = parser.parse_args(argv)
    if args.openings < 1:
        parser.exit(2, "rivers.py: --openings must be 1 or more.\n")
    for names in RIVERS:
        lost, unfinished = count_faults(replace(make_setup(names), revision=args.revision), args.openings)
        print(f"{','.join(names):20} {lost:4} lost a tile {unfinished:4} unfinished")


if __name__ == "__main__":
    main()
