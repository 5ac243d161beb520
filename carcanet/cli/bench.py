"""Measure the engine's speed and memory on one core.

Times are CPU time, so other programs disturb them little.
"""

import argparse
import json
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from typing import TypeVar

from carcanet.cli import options
from carcanet.cli.output import say
from carcanet.engine import Game, Move, Setup
from carcanet.engine.base_game import BaseGame
from carcanet.engine.chance import Generator
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.rules import Ruleset
from carcanet.expansions import make_setup
from carcanet.expansions.catalogue import rules_for

T = TypeVar("T")

PLAYERS = 2
# The games from which positions are taken, and those that are weighed.
_SAMPLE_GAMES = 5
_MICRO = 1_000_000
# Windows counts a process's time in steps of 16 ms, which is longer than much of what is timed.
_clock = time.perf_counter if sys.platform == "win32" else time.process_time

_LABELS = {
    "base_games_per_second": "Random games a second, base game",
    "all_games_per_second": "Random games a second, all expansions",
    "move_us": "A move of a random base game (µs)",
    "tenfold_move_us": "The same with a deck ten times the size (µs)",
    "tenfold_ratio": "How many times dearer that is",
    "list_us": "Listing a tile's moves (µs)",
    "apply_us": "Applying a move, with the draw and the listing that follow (µs)",
    "copy_us": "Copying a game (µs)",
    "digest_us": "A digest (µs)",
    "state_bytes": "Memory of a finished base game (bytes)",
}


class _TenfoldDeck(Expansion):
    name = "tenfold"

    def prepare(self, opening: StartingTiles) -> None:
        opening.deck = {design: tiles * 10 for design, tiles in opening.deck.items()}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--games",
        type=options.whole_number(1, 1_000_000),
        default=500,
        metavar="N",
        help="base games to time; the other measures scale with it (default: 500)",
    )


def run(args: argparse.Namespace) -> int:
    figures = {}
    for name, figure in _measure(args.games):
        figures[name] = round(figure, 2)
        say(f"{_LABELS[name]:66}{figures[name]:>10,}")
    if args.json:
        say(json.dumps(figures))
    return 0


def _measure(games: int) -> Iterator[tuple[str, float]]:
    base, tenth = rules_for(make_setup()), max(1, games // 10)
    game_seconds, move_seconds = _time_games(base, games)
    yield "base_games_per_second", 1 / game_seconds
    yield "all_games_per_second", 1 / _time_games(rules_for(make_setup(["all"])), tenth)[0]
    _, tenfold_seconds = _time_games(Ruleset(Setup(), [BaseGame, _TenfoldDeck]), tenth)
    yield "move_us", move_seconds * _MICRO
    yield "tenfold_move_us", tenfold_seconds * _MICRO
    yield "tenfold_ratio", tenfold_seconds / move_seconds
    yield from _time_parts(base, rounds=max(1, games // 50))
    yield "state_bytes", _weigh(base)


def _play(
    rules: Ruleset, number: int, watch: Callable[[Game, Move], object] | None = None
) -> tuple[Game, int]:
    """A finished random game and its number of moves. `watch` sees each move before it is applied."""
    game, players = Game(rules, PLAYERS, b"bench %d" % number), Generator(number)
    state, moves = game.state, 0
    while (decision := state.decision) is not None:
        move = players.choice(decision.moves)
        if watch is not None:
            watch(game, move)
        game.apply(move)
        moves += 1
    return game, moves


def _time_games(rules: Ruleset, games: int) -> tuple[float, float]:
    """Seconds for a game, and for a move. A fifth as many other games first fill the engine's tables."""
    for number in range(games // 5):
        _play(rules, games + number)
    start = _clock()
    moves = sum(_play(rules, number)[1] for number in range(games))
    seconds = _since(start)
    return seconds / games, seconds / moves


def _time_parts(rules: Ruleset, rounds: int) -> Iterator[tuple[str, float]]:
    """The mean cost of each over all the positions of a few games."""
    positions: list[tuple[Game, Move]] = []
    replays: list[tuple[Game, Move]] = []
    for number in range(_SAMPLE_GAMES):
        first = len(positions)
        _play(rules, number, lambda game, move: positions.append((game.copy(), move)))
        for game in [positions[first][0].copy() for _ in range(rounds)]:
            replays += [(game, move) for _, move in positions[first:]]
    drawn = [(game.state.board, game.state.drawn) for game, _ in positions if game.state.drawn]
    yield "list_us", _each(lambda pair: pair[0].tile_moves(pair[1]), drawn * rounds)
    yield "apply_us", _each(lambda pair: pair[0].apply(pair[1]), replays)
    yield "copy_us", _each(lambda pair: pair[0].copy(), positions * rounds)
    yield "digest_us", _each(lambda pair: pair[0].digest(), positions * rounds)


def _each(work: Callable[[T], object], items: list[T]) -> float:
    start = _clock()
    for item in items:
        work(item)
    return _since(start) * _MICRO / len(items)


def _since(start: float) -> float:
    # Windows counts CPU time in ticks of about 16 ms, so a short run can seem to take none.
    return max(_clock() - start, 1 / _MICRO)


def _weigh(rules: Ruleset) -> int:
    """The memory that a finished game holds, apart from the tables that all games share."""
    for number in range(_SAMPLE_GAMES):
        _play(rules, number)
    tracemalloc.start()
    try:
        games = [_play(rules, number)[0] for number in range(_SAMPLE_GAMES)]
        return tracemalloc.get_traced_memory()[0] // len(games)
    finally:
        tracemalloc.stop()
