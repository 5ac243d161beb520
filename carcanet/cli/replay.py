"""Check a saved game, and list its moves and scores."""

import argparse
import sys
from pathlib import Path

from carcanet.cli import options
from carcanet.cli.output import CommandError, show_result, warn
from carcanet.engine.events import Scored
from carcanet.records import RecordError, read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record")
    parser.add_argument(
        "--to", type=options.whole_number(0, sys.maxsize), metavar="MOVE", help="stop after this many moves"
    )


def run(args: argparse.Namespace) -> int:
    record = read_record(args.file, args.to)
    moves = len(record.history)
    if args.to is not None and args.to > moves:
        raise CommandError(f"{args.file} has only {moves} moves.")
    names = [seat.name for seat in record.seats]
    print(f"{record.name}: " + ", ".join(f"{seat.name} ({seat.colour})" for seat in record.seats))
    for number, turn in enumerate(record.history, 1):
        print(f"{number:4}. {names[turn.seat]}: {turn.move}")
        for event in turn.events:
            if isinstance(event, Scored):
                print(f"        {names[event.award.player]}: {event.award}")
    if record.torn_bytes:
        warn(str(RecordError("record-torn", path=args.file, number=moves)))
    if record.stopped:
        warn(record.stopped.sentence)
    show_result(record.game, names, moves, args.json)
    return 0
