"""Check a saved game, and list its moves and scores."""

import argparse
import json
import sys
from pathlib import Path

from carcanet.cli import options
from carcanet.cli.output import CommandError, show_result, warn
from carcanet.engine.events import Scored
from carcanet.records import Record, RecordError, read_record
from carcanet.records.story import ChangeView, changes_by_move

_CHOSEN = {"hint": " (after a hint)", "bot": " (by a bot)", "clock": " (by a bot, as the time was up)"}
_CHANGED = {
    "take-back": "{who} took a turn back. Turns undone: {turns}",
    "last-round": "{who} called the last round",
    "seat": "{who} took over from {replaces}",
    "resign": "{who} resigned",
    "time": "{who} ran out of time",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record")
    parser.add_argument(
        "--to", type=options.whole_number(0, sys.maxsize), metavar="MOVE", help="stop after this many moves"
    )
    parser.add_argument("--state", action="store_true", help="print the state as JSON instead of the moves")


def run(args: argparse.Namespace) -> int:
    record = read_record(args.file, args.to)
    moves = len(record.history)
    if args.to is not None and args.to > moves:
        raise CommandError(f"{args.file} has only {moves} moves.")
    names = [seat.name for seat in record.seats]
    if not args.state:
        _list_moves(record, names)
    if record.torn_bytes:
        warn(str(RecordError("record-torn", path=args.file, number=moves)))
    if record.stopped:
        warn(record.stopped.sentence)
    more = {
        "seed": None if record.seed is None else record.seed.hex(),
        "setup": record.setup.to_data(),
        "history": list(map(str, record.moves)),
        "chosen_by": [credit.chooser for credit in record.credits],
        "hints": record.hints,
        "thinking": record.thinking,
        "date": record.position.date,
    }
    if not args.state:
        show_result(record.game, names, moves, args.json, record.result, **more)
    elif args.json:
        show_result(record.game, names, moves, True, record.result, state=record.game.describe(), **more)
    else:
        print(json.dumps(record.game.describe(), indent=1, sort_keys=True))
    return 0


def _list_moves(record: Record, names: list[str]) -> None:
    print(f"{record.name}: " + ", ".join(f"{seat.name} ({seat.colour})" for seat in record.seats))
    changes, ids = changes_by_move(record.changes), [seat.id for seat in record.seats]
    handed_on = [(after, each) for after, made in sorted(changes.items()) for each in made if each.replaces]
    for number, (turn, credit) in enumerate(zip(record.history, record.credits, strict=True), 1):
        _list_changes(changes[number - 1])
        how = _CHOSEN.get(credit.chooser, "") if credit.for_person or credit.chooser == "hint" else ""
        print(f"{number:4}. {credit.name}: {turn.move}{how}")
        for award in (event.award for event in turn.events if isinstance(event, Scored)):
            later = (each for after, each in handed_on if after >= number)
            former = (each.replaces for each in later if each.seat == ids[award.player])
            print(f"        {next(former, names[award.player])}: {award}")
    _list_changes(changes[len(record.history)])


def _list_changes(changes: list[ChangeView]) -> None:
    for change in changes:
        print(f"      {_CHANGED[change.kind].format(**vars(change))}")
