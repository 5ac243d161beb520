"""Find out why this computer cannot see games, or be seen.

It checks the adapters, discovery, the port and the home folder, and exits with 1 if it finds a fault.
"""

import argparse
import json

import trio

from carcanet.cli import options
from carcanet.cli.output import say
from carcanet.table import Options
from carcanet.table.nearby.doctor import CHECKS, LISTEN_SECONDS, examine, verdict

_VERDICTS = {True: "ok", False: "PROBLEM", None: "not checked"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_wait_argument(parser, LISTEN_SECONDS)
    options.add_network_arguments(parser)


def run(args: argparse.Namespace) -> int:
    findings = trio.run(examine, Options(bind=args.bind, port=args.port, discovery=args.discovery), args.wait)
    for check in CHECKS:
        its = [found for found in findings if found.check == check]
        say(f"{check.capitalize()}: {_VERDICTS[verdict(its)]}")
        for found in its:
            say(f"  {'!' if found.fault else '-'} {found.words}")
    faulty = any(found.fault for found in findings)
    if args.json:
        listed = [
            {
                "check": found.check,
                "fault": found.fault,
                "code": found.words.code,
                "message": str(found.words),
            }
            for found in findings
        ]
        say(json.dumps({"ok": not faulty, "findings": listed}))
    return int(faulty)
