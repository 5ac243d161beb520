"""Flags that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path

from carcanet.bots import LEVELS
from carcanet.bots.own import BotError, is_own, own_bot
from carcanet.engine import Setup
from carcanet.expansions import PRESETS, make_setup
from carcanet.table import Options

MAX_PACE_MS = 600_000
MAX_MOVE = 100_000
MAX_SECONDS = 86_400
# Slow enough to follow in a window. Headless, nobody is watching.
WINDOW_PACE_MS = 600


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if least <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number from {least} to {most}")

    return read


def seconds(text: str) -> float:
    try:
        if 0 <= float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"'{text}' is not a number of seconds from 0 to {MAX_SECONDS}")


def level(text: str) -> str:
    try:
        if is_own(text):
            own_bot(text)
        elif text not in LEVELS:
            raise BotError(f"'{text}' is not a bot level: choose from {', '.join(LEVELS)} or MODULE:FUNCTION")
    except BotError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error
    return text


def levels(text: str) -> tuple[str, ...]:
    """Reads LEVEL,..."""
    return tuple(map(level, _split(text)))


def _split(text: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in text.split(",") if part.strip())


def _switch(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"'{text}' is not of the form SWITCH=VALUE")
    return name.strip(), value.strip()


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="end the output with one line of JSON")


def add_setup_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("set-up").add_argument
    add("--expansions", type=_split, default=(), metavar="NAME,...", help="expansions to play with, or 'all'")
    add("--rules", choices=list(PRESETS), default="house", help="the preset of switches (default: house)")
    add(
        "--set",
        type=_switch,
        action="append",
        default=[],
        dest="switches",
        metavar="SWITCH=VALUE",
        help="change one switch; may be repeated",
    )


def setup_from(args: argparse.Namespace) -> Setup:
    return make_setup(expansions=args.expansions, preset=args.rules, switches=dict(args.switches))


def setup_flags(args: argparse.Namespace) -> list[str]:
    """Those that differ from the defaults, as they would be typed."""
    flags = ["--expansions", ",".join(args.expansions)] if args.expansions else []
    flags += ["--rules", args.rules] if args.rules != "house" else []
    return flags + [word for name, value in args.switches for word in ("--set", f"{name}={value}")]


def add_bind_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDRESS", help="use only this IP address (default: all)")


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    """Those of the PEER flags that make sense before a game is chosen."""
    add = parser.add_argument
    add("--as", dest="player", default="", metavar="PLAYER", help="your name (default: your login)")
    add_bind_argument(parser)
    add(
        "--port", type=whole_number(0, 65535), metavar="N", help="the port to listen on (default: a free one)"
    )
    add("--no-discovery", dest="discovery", action="store_false", help="neither announce nor look for games")
    add(
        "--pace",
        type=whole_number(0, MAX_PACE_MS),
        metavar="MS",
        help=f"a bot's pause before each move (default: {WINDOW_PACE_MS} in a window, 0 headless)",
    )
    add(
        "--desync-at",
        type=whole_number(1, MAX_MOVE),
        metavar="MOVE",
        help="go wrong on purpose at this move, to see a desync found and reported",
    )
    parser.set_defaults(save=None, headless=False, autoplay=None, takeover=None)


def add_peer_arguments(parser: argparse.ArgumentParser) -> None:
    add_window_arguments(parser)
    add = parser.add_argument
    add("--save", type=Path, metavar="FILE", help="write the record here (default: in the home folder)")
    add("--headless", action="store_true", help="play without a window")
    add(
        "--autoplay",
        type=level,
        metavar="LEVEL",
        help="have a bot play your seat (default: easy when headless)",
    )
    add(
        "--takeover",
        type=seconds,
        metavar="SECONDS",
        help="agree, unasked, to a bot for a player absent this long (default: wait; headless, "
        "until another player agrees)",
    )


def add_passphrase_argument(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--passphrase", default="", metavar="TEXT", help=purpose)


def options_from(args: argparse.Namespace) -> Options:
    default_pace = 0 if args.headless else WINDOW_PACE_MS
    return Options(
        bind=args.bind,
        port=args.port,
        discovery=args.discovery,
        save=args.save,
        pace_ms=default_pace if args.pace is None else args.pace,
        autoplay=args.autoplay or ("easy" if args.headless else None),
        takeover=args.takeover,
        desync_at=args.desync_at,
        unattended=args.headless,
    )
