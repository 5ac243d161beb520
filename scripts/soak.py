#!/usr/bin/env python3
"""Plays many random games with every expansion, and prints the seed of any that goes wrong.

The eight largest set-ups (rivers or Wheel, abbey or blank, under each preset) get the same seeds. A seed also
fixes the number of players, from 2 to 6. `--first SEED --games 1` plays one again.
"""

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

# The rules need only the standard library, so this runs from a bare checkout.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Setup
from carcanet.engine.chance import Generator
from carcanet.engine.events import Scored
from carcanet.expansions import EXPANSIONS, PRESETS, make_setup, new_game, tower, wheel

SETUPS = {
    f"{start}, {filler}, {preset}": make_setup(EXPANSIONS.keys() - {*other_starts, other_filler}, preset)
    for start, other_starts in (("rivers", ["wheel"]), ("wheel", wheel.Wheel.excludes))
    for filler, other_filler in (("abbey", "blank"), ("blank", "mayor"))
    for preset in PRESETS
}
# A game has under 2,500 moves, so one that goes on for this many never ends.
MAX_MOVES = 10_000


class BrokenGame(Exception):
    """A game ran without an error, but not as any game may."""


def play(setup: Setup, seed: int) -> None:
    players = MIN_PLAYERS + seed % (MAX_PLAYERS - MIN_PLAYERS + 1)
    game, generator = new_game(setup, players, b"soak %d" % seed), Generator(seed)
    state, events = game.state, list(game.opening)
    for _ in range(MAX_MOVES):
        if state.decision is None:
            break
        events += game.apply(generator.choice(state.decision.moves))
    else:
        raise BrokenGame(f"no end after {MAX_MOVES} moves")
    game.digest()
    awards = [event.award for event in events if isinstance(event, Scored)]
    if state.scores != [sum(a.points for a in awards if a.player == player) for player in range(players)]:
        raise BrokenGame("the scores are not the sums of the awards")
    figures = Counter(state.supply)
    figures.update((piece.owner, piece.figure) for piece in state.pieces)
    figures.update((crowned.owner, crowned.figure) for crowned in state[wheel.CROWNED])
    figures.update((prisoner.owner, prisoner.figure) for prisoner in state[tower.PRISONERS])
    if any(count != state.rules.figures[figure].each for (_, figure), count in figures.items()):
        raise BrokenGame("a figure was lost or gained")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=250, metavar="N", help="for each set-up (default: 250)")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first seed (default: 0)")
    args = parser.parse_args(argv)
    if args.games < 1 or args.first < 0:
        parser.exit(2, "soak.py: --games must be 1 or more, and --first 0 or more.\n")
    failed = 0
    for name, setup in SETUPS.items():
        for seed in range(args.first, args.first + args.games):
            try:
                play(setup, seed)
            except Exception as error:
                failed += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(f"{name}, seed {seed}: {error!r} at {Path(place.filename).name}:{place.lineno}")
        print(f"{name}: {args.games} played", flush=True)
    print(f"{len(SETUPS) * args.games - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
