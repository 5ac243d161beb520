"""Replay games in separate processes, and name the move, field, cause and line of any difference.

The processes differ in hash seed, clock, Python and all else that a game should not read.
"""

import argparse
import json

from carcanet.cli import options
from carcanet.cli.output import CommandError, say
from carcanet.records.compare import Side
from carcanet.records.report import ReportError
from protocol.lab.checking import CheckError, check, recorded_in
from protocol.lab.commands import add_check_arguments

_SUBJECT = "carcanet.records.subject:BASE_GAME"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_check_arguments(parser.add_argument, "a game record or a desync report")
    options.add_setup_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.file and options.setup_flags(args):
        raise CommandError("A saved game has expansions, rules and switches of its own.")
    try:
        verdict = check(
            _SUBJECT,
            games=args.games,
            first=args.first,
            setup=dict(options.setup_from(args).to_data()),
            recorded=recorded_in(Side(args.file)) if args.file else None,
            pythons=args.pythons,
        )
    except (CheckError, ReportError) as error:
        raise CommandError(
            str(error), "not-checked" if isinstance(error, CheckError) else "bad-report"
        ) from error
    for line in verdict.lines():
        say(line)
    if args.json:
        say(json.dumps(verdict.as_json()))
    return 1 if verdict.findings else 0
