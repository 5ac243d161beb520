"""The flags of a time bank."""

import argparse
import re
import unicodedata
from dataclasses import replace

from carcanet.cli import options
from carcanet.cli.output import CommandError
from carcanet.spelling import quoted
from protocol.limits import MAX_BANK_SECONDS, MAX_GAIN_SECONDS, MIN_BANK_SECONDS
from protocol.wire.terms import TimeBank

_BANK = re.compile(r"(?P<minutes>[0-9]{1,6}|[0-9]{0,6}[.,][0-9]{1,9})\s*(\+\s*(?P<gain>[0-9]{1,6}))?")
_ON_TIME = ("bot", "lose")


def add_time_bank(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-bank",
        type=_seconds_and_gain,
        metavar="MINUTES[+SECONDS]",
        help="each player's time for the whole game, plus that much a turn (default: none)",
    )
    parser.add_argument(
        "--on-time",
        type=options.one_of("what an empty bank can do", _ON_TIME),
        choices=_ON_TIME,
        help="when a bank is empty, a bot finishes the turn or the player loses "
        "(default: bot; in events of two, lose)",
    )


def time_bank_of(args: argparse.Namespace, usual: TimeBank | None = None) -> TimeBank | None:
    """Each flag changes its own part of the `usual` one."""
    bank = usual
    if args.time_bank:
        seconds, gain = args.time_bank
        bank = TimeBank(seconds, gain, loses=bool(usual and usual.loses))
    if args.on_time and not bank:
        raise CommandError("--on-time needs a --time-bank, such as --time-bank 15.")
    return replace(bank, loses=args.on_time == "lose") if bank and args.on_time else bank


def _seconds_and_gain(text: str) -> tuple[int, int]:
    if not (found := _BANK.fullmatch(unicodedata.normalize("NFKC", text).strip())):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not MINUTES[+SECONDS], such as 15, 0.5 or 10+5")
    seconds, gain = round(60 * float(found["minutes"].replace(",", "."))), int(found["gain"] or 0)
    if not MIN_BANK_SECONDS <= seconds <= MAX_BANK_SECONDS:
        raise argparse.ArgumentTypeError(
            f"a bank holds from {MIN_BANK_SECONDS} second to {MAX_BANK_SECONDS // 60} minutes"
        )
    if gain > MAX_GAIN_SECONDS:
        raise argparse.ArgumentTypeError(f"a turn adds at most {MAX_GAIN_SECONDS} seconds")
    return seconds, gain
