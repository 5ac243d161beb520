"""Make a record of a game that is written as text."""

import argparse
import sys
import time
from dataclasses import replace
from pathlib import Path

from carcanet.cli.output import say, show_result
from carcanet.engine import PASS, Game, scores_if_ended
from carcanet.records import read_record, save_position
from carcanet.records.text.files import read_text_game
from carcanet.records.text.lines import MAX_TEXT_BYTES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "text", type=Path, metavar="TEXT", help="the game as text, or - to read it from input"
    )
    parser.add_argument("record", type=Path, metavar="RECORD", help="the record to write")


def run(args: argparse.Namespace) -> int:
    piped = None
    if str(args.text) == "-":
        piped = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if sys.stdin else b""
    position = read_text_game(args.text, piped)
    save_position(args.record, replace(position, date=position.date or int(time.time())))
    record = read_record(args.record)
    names = [seat.name for seat in record.seats]
    _say_what_is_left(record.game, names)
    show_result(record.game, names, len(record.history), args.json, record.result, record=str(args.record))
    return 0


def _say_what_is_left(game: Game, names: list[str]) -> None:
    """Someone who typed in a whole game must not take these scores for the final ones."""
    if (decision := game.decision) is None:
        return
    if decision.player is not None and PASS in decision.moves:
        say(f"The text ends before {names[decision.player]} has chosen. If nothing was done, add 'pass'.")
    else:
        scores = zip(names, scores_if_ended(game.state), strict=True)
        ended = ", ".join(f"{name} {score}" for name, score in scores)
        say(f"The game is not over. If it ended here: {ended}")
