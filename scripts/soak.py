#!/usr/bin/env python3
"""Plays many random games with every expansion, and prints the seed of any that goes wrong.

The eight largest set-ups (rivers or Wheel, abbey or blank, under each preset) get the same seeds. A seed also
fixes the number of players, from 2 to 6, and with `--variants`, which of those are played.
`--first SEED --games 1` plays one again.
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
from carcanet.engine.teams import TEAM_TABLES, has_teams
from carcanet.expansions import EXPANSIONS, PRESETS, make_setup, new_game, tower, wheel

SETUPS = {
    f"{start}, {filler}, {preset}": make_setup(EXPANSIONS.keys() - {*other_starts, other_filler}, preset)
    for start, other_starts in (("rivers", ["wheel"]), ("wheel", wheel.Wheel.excludes))
    for filler, other_filler in (("abbey", "blank"), ("blank", "mayor"))
    for preset in PRESETS
}
# Each variant is in about half of the games, or more.
VARIANTS: list[list[dict[str, str]]] = [
    [{}, *({"hand": size} for size in "123")],
    [{}, {}, {"teams": "sum"}, {"teams": "lower"}],
    [{}, {"head_start.red": "50", "head_start.blue": "5"}],
    [{}, {"bidding": "off"}],
    [{}, {"fields": "first", "mayor.barn": "off", "bridges.castle": "off"}],
    [{}, {"princess": "must"}],
    [{}, {"dragon_moves": "after"}],
]
# A game has under 2,500 moves, so one that goes on for this many never ends.
MAX_MOVES = 10_000


class BrokenGame(Exception):
    """A game ran without an error, but not as any game may."""


def varied(setup: Setup, seed: int) -> Setup:
    generator = Generator.from_seed(b"variants %d" % seed)
    switches = {name: value for ways in VARIANTS for name, value in generator.choice(ways).items()}
    return make_setup(setup.expansions, setup.preset, switches)


def player_count(setup: Setup, number: int) -> int:
    counts = TEAM_TABLES if has_teams(setup) else range(MIN_PLAYERS, MAX_PLAYERS + 1)
    return counts[number % len(counts)]


def play(setup: Setup, seed: int) -> None:
    players = player_count(setup, seed)
    game, generator = new_game(setup, players, b"soak %d" % seed), Generator(seed)
    state, events = game.state, list(game.opening)
    for _ in range(MAX_MOVES):
        if state.decision is None:
            break
        events += game.apply(generator.choice(state.decision.moves))
    else:
        raise BrokenGame(f"no end after {MAX_MOVES} moves")
    game.digest()
    if not state.out_of_tiles():
        raise BrokenGame("it ended with tiles to lay")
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
    parser.add_argument("--variants", action="store_true", help="play each game with some of the variants")
    args = parser.parse_args(argv)
    if args.games < 1 or args.first < 0:
        parser.exit(2, "soak.py: --games must be 1 or more, and --first 0 or more.\n")
    failed = 0
    for name, setup in SETUPS.items():
        for seed in range(args.first, args.first + args.games):
            try:
                play(varied(setup, seed) if args.variants else setup, seed)
            except Exception as error:
                failed += 1
                place = traceback.extract_tb(error.__traceback__)[-1]
                print(f"{name}, seed {seed}: {error!r} at {Path(place.filename).name}:{place.lineno}")
        print(f"{name}: {args.games} played", flush=True)
    print(f"{len(SETUPS) * args.games - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
