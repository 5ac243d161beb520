"""Play a tournament between bots, with no network.

The seats rotate from game to game. The same flags give the same games on any computer.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path
from typing import Any

from carcanet.cli import options
from carcanet.cli.jobs import MAX_JOBS, Progress, cores
from carcanet.cli.output import CommandError, say, warn
from carcanet.cli.standings import Standings
from carcanet.cli.tournament import Failure, Outcome, Series
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS
from carcanet.expansions.seats import seated
from carcanet.records import COLOURS, SUFFIX, GamePosition, RecordError, game_to_text, save_game
from carcanet.records.files import write_whole
from carcanet.records.writer import check_free
from protocol.wire.position import Deal, FormerSeat, Position
from protocol.wire.text import tidy_name

DEFAULT_GAMES = 10
MAX_GAMES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_setup_arguments(parser)
    add, number = parser.add_argument, options.whole_number
    add("--games", type=number(1, MAX_GAMES), metavar="N", help="how many games (default: 10)")
    add("--seed", type=number(0, 2**64 - 1), default=0, metavar="N", help="which series (default: 0)")
    add(
        "--bots",
        type=options.levels,
        action=options.Gather,
        default=("easy", "random"),
        metavar="LEVEL,...",
        help="a level for each seat (default: easy,random)",
    )
    add("--every-seat", action="store_true", help="play each deal once for each bot, with the seats rotated")
    add("--results", action="store_true", help="give each game's result too")
    add("--jobs", type=number(1, MAX_JOBS), metavar="N", help="games played at once (default: one a core)")
    add("--save", type=Path, metavar="DIR", help="keep a record of each game here")


def run(args: argparse.Namespace) -> int:
    if not MIN_PLAYERS <= len(args.bots) <= MAX_PLAYERS:
        raise CommandError(f"--bots must name {MIN_PLAYERS} to {MAX_PLAYERS} levels, one for each seat.")
    games_a_deal = len(args.bots) if args.every_seat else 1
    games = args.games or DEFAULT_GAMES + -DEFAULT_GAMES % games_a_deal
    if games % games_a_deal:
        raise CommandError(f"With --every-seat and {games_a_deal} bots, --games must be a multiple of that.")
    series = Series(options.setup_from(args), args.bots, args.seed, args.save is not None, games_a_deal)
    seated(series.setup, COLOURS[: len(args.bots)])
    if args.save is not None:
        for number in range(games):
            check_free(_record_path(args.save, series, number))
    standings, results = Standings(len(series.levels), games_a_deal, series.setup), []
    outcomes = series.outcomes(games, args.jobs or cores())
    with closing(outcomes), closing(Progress(games)) as progress:
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                progress.close()
                _report_failure(series, outcome, args.save, args.json)
                return 1
            standings.add(outcome)
            if args.save is not None:
                _save(args.save, series, outcome)
            if args.results:
                progress.close()
                say(_result_line(series, outcome))
                results.append(_result(series, outcome))
            progress.show(standings.games)
    say(f"Games: {games} ({series.setup}, seed {series.seed}) in {standings.seconds:.1f} s")
    for line in standings.lines(_names(series)):
        say(line)
    if args.json:
        say(json.dumps(standings.as_json() | ({"results": results} if args.results else {})))
    return 0


def _names(series: Series) -> list[str]:
    levels = series.levels
    return [level if levels.count(level) == 1 else f"{level} {n}" for n, level in enumerate(levels, 1)]


def _record_path(folder: Path, series: Series, number: int) -> Path:
    return folder / f"selfplay-{series.seed}-{number + 1:04}{SUFFIX}"


def _seated(series: Series, number: int) -> list[str]:
    names = _names(series)
    return [names[bot] for bot in series.seating(number)]


def _save(folder: Path, series: Series, outcome: Outcome) -> None:
    number = outcome.number
    path = _record_path(folder, series, number)
    save_game(path, series.setup, _seated(series, number), series.game_seed(number), outcome.moves)


def _result_line(series: Series, outcome: Outcome) -> str:
    number, names = outcome.number, _names(series)
    scores = ", ".join(f"{names[bot]} {outcome.scores[bot]}" for bot in series.seating(number))
    return f"Game {number + 1}, deal {series.deal(number) + 1}: {scores}"


def _result(series: Series, outcome: Outcome) -> dict[str, Any]:
    return {
        "game": outcome.number + 1,
        "deal": series.deal(outcome.number) + 1,
        "order": series.seating(outcome.number),
        "scores": outcome.scores,
        "digest": outcome.digest.hex(),
    }


def _game_before(series: Series, failure: Failure) -> str:
    """As text, which ends where the bot was asked."""
    number = failure.number
    seated = zip(_seated(series, number), COLOURS, strict=False)
    seats = tuple(FormerSeat(tidy_name(name), colour, None) for name, colour in seated)
    played = Position(seats, (Deal(series.game_seed(number), tuple(map(str, failure.moves))),))
    text = game_to_text(GamePosition(f"Selfplay {series.seed}, game {number + 1}", series.setup, played))
    return f"{text}# The bot was given this game's state and Generator({failure.luck}).\n"


def _report_failure(series: Series, failure: Failure, folder: Path | None, as_json: bool) -> None:
    game, move, text = failure.number + 1, len(failure.moves) + 1, _game_before(series, failure)
    for line in (*text.splitlines(), "", *failure.traceback.splitlines()):
        say(line)
    if folder is not None:
        path = _record_path(folder, series, failure.number).with_suffix(".txt")
        try:
            check_free(path)
            write_whole(path, text.encode())
            say(f"Wrote the game to {path}")
        except RecordError as error:
            warn(str(error))
    warn(sentence := f"Game {game}, move {move}: {failure.sentence}")
    if as_json:
        facts = {"game": game, "move": move, "traceback": failure.traceback, "text": text}
        say(json.dumps({"error": "bot-failed", "message": sentence, **facts, "generator": failure.luck}))
