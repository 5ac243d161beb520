"""Write a saved game as text, to read, paste or edit."""

import argparse
import json
from pathlib import Path

from carcanet.cli.output import say, warn
from carcanet.records import game_to_text, read_record
from carcanet.records.files import write_whole
from carcanet.records.writer import check_free
from protocol.wire.chapters import FORFEITS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD", help="a game record")
    parser.add_argument("text", metavar="TEXT", help="the file to write, or - to print it")
    parser.add_argument("--draws", action="store_true", help="write out every tile drawn and die rolled")


def run(args: argparse.Namespace) -> int:
    record = read_record(args.record)
    position = record.position
    text = game_to_text(position, draws=args.draws)
    if record.stopped:
        warn(f"{record.stopped.sentence} The text ends with move {position.moves}.")
    if gave_up := [change.who for change in record.changes if change.kind in FORFEITS]:
        warn(f"A text has only moves, so it leaves out who resigned or lost on time: {', '.join(gave_up)}.")
    if args.text == "-":
        for line in text.splitlines():
            say(line)
    else:
        check_free(Path(args.text))
        write_whole(Path(args.text).resolve(), text.encode())
        say(f"Wrote {position.moves} moves to {args.text}")
    if args.json:
        say(
            json.dumps(
                {"moves": position.moves, "digest": position.match().digest().hex(), "text": args.text}
            )
        )
    return 0
