"""Play a tournament between bots, with no network.

The seats rotate from game to game. The same flags give the same games on any computer.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path

from carcanet.cli import options
from carcanet.cli.jobs import MAX_JOBS, Progress, cores
from carcanet.cli.output import CommandError, say
from carcanet.cli.tournament import Outcome, Series, Standings, win_interval
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS
from carcanet.records import SUFFIX, save_game
from carcanet.records.writer import check_free

MAX_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_setup_arguments(parser)
    add, number = parser.add_argument, options.whole_number
    add("--games", type=number(1, MAX_GAMES), default=10, metavar="N", help="how many games (default: 10)")
    add("--seed", type=number(0, 2**64 - 1), default=0, metavar="N", help="which series (default: 0)")
    add(
        "--bots",
        type=options.levels,
        action=options.Gather,
        default=("easy", "random"),
        metavar="LEVEL,...",
        help="a level for each seat (default: easy,random)",
    )
    add("--jobs", type=number(1, MAX_JOBS), metavar="N", help="games played at once (default: one a core)")
    add("--save", type=Path, metavar="DIR", help="keep a record of each game here")


def run(args: argparse.Namespace) -> int:
    if not MIN_PLAYERS <= len(args.bots) <= MAX_PLAYERS:
        raise CommandError(f"--bots must name {MIN_PLAYERS} to {MAX_PLAYERS} levels, one for each seat.")
    series = Series(options.setup_from(args), args.bots, args.seed, keeps_moves=args.save is not None)
    if args.save is not None:
        for number in range(args.games):
            check_free(_record_path(args.save, series, number))
    standings = Standings(len(series.levels))
    outcomes = series.outcomes(args.games, args.jobs or cores())
    with closing(outcomes), closing(Progress(args.games)) as progress:
        for outcome in outcomes:
            standings.add(outcome)
            if args.save is not None:
                _save(args.save, series, outcome)
            progress.show(standings.games)
    _report(series, standings, args.json)
    return 0


def _names(series: Series) -> list[str]:
    levels = series.levels
    return [level if levels.count(level) == 1 else f"{level} {n}" for n, level in enumerate(levels, 1)]


def _record_path(folder: Path, series: Series, number: int) -> Path:
    return folder / f"selfplay-{series.seed}-{number + 1:04}{SUFFIX}"


def _save(folder: Path, series: Series, outcome: Outcome) -> None:
    number, names = outcome.number, _names(series)
    seated = [names[bot] for bot in series.seating(number)]
    path = _record_path(folder, series, number)
    save_game(path, series.setup, seated, series.game_seed(number), outcome.moves)


def _report(series: Series, standings: Standings, as_json: bool) -> None:
    games, intervals = standings.games, [win_interval(wins, standings.games) for wins in standings.wins]
    say(f"Games: {games} ({series.setup}, seed {series.seed}) in {standings.seconds:.1f} s")
    width = max(10, *(len(name) + 1 for name in _names(series)))
    say(f"{'Bot':{width}}{'Wins':>8}{'Rate':>8}{'95% interval':>17}{'Mean score':>12}")
    rows = zip(_names(series), standings.wins, intervals, standings.mean_scores, strict=True)
    for name, wins, (low, high), mean in rows:
        say(f"{name:{width}}{wins:8}{wins / games:8.1%}{f'{low:.1%} - {high:.1%}':>17}{mean:12.1f}")
    say(f"Tied for first: {standings.ties}")
    say(f"Digest: {standings.digest}")
    if as_json:
        result = {
            "games": games,
            "seconds": standings.seconds,
            "digest": standings.digest,
            "wins": standings.wins,
            "mean_scores": standings.mean_scores,
            "ties": standings.ties,
            "win_intervals": [[round(low, 4), round(high, 4)] for low, high in intervals],
        }
        say(json.dumps(result))
