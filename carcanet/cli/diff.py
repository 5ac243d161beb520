"""Name the first move at which two records or desync reports differ, and the fields that differ."""

import argparse
import json
from pathlib import Path

from carcanet.cli.output import CommandError, say
from carcanet.records.compare import Side, compare
from carcanet.records.report import ReportError
from protocol.lab.comparing import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=Path, metavar="FILE", help="a game record or a desync report")
    parser.add_argument("second", type=Path, metavar="FILE", help="another")


def run(args: argparse.Namespace) -> int:
    try:
        first, second = Side(args.first), Side(args.second)
    except ReportError as error:
        raise CommandError(str(error), code="bad-report") from error
    found = compare(first, second)
    for line in explain(first, second, found):
        say(line)
    if args.json:
        say(json.dumps(found.as_json() if found else {"move": None, "fields": []}))
    return 1 if found else 0
