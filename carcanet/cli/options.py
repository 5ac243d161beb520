"""Flags that several commands share."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from carcanet.cli.phones import serve_phones
from carcanet.spelling import MAX_QUOTED, folded, meant, quoted, split
from carcanet.table import Options

# The rules and the bots are imported where they are used, as the start screen does not wait for them.
if TYPE_CHECKING:
    from carcanet.engine import Setup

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


class Gather(argparse.Action):
    """For a list that may also be given in parts, by repeating the flag."""

    def __call__(
        self, parser: object, args: argparse.Namespace, values: Any, flag: str | None = None
    ) -> None:
        before = getattr(args, self.dest)
        setattr(args, self.dest, (*(() if before is self.default else before), *values))


def one_of(what: str, choices: Iterable[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if choice := meant(text, choices):
            return choice
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not {what}: choose from {', '.join(choices)}")

    return read


def level(text: str) -> str:
    from carcanet.bots import LEVELS, BotError
    from carcanet.bots.own import is_own, own_bot

    if not is_own(text):
        return one_of("a bot level or a MODULE:FUNCTION", LEVELS)(text)
    try:
        own_bot(text)
    except BotError as error:
        raise argparse.ArgumentTypeError(str(error).rstrip(".")) from error
    return text


def levels(text: str) -> tuple[str, ...]:
    """Reads LEVEL,..."""
    return tuple(map(level, split(text)))


def _switches(text: str) -> list[tuple[str, str]]:
    parts = [each.replace("＝", "=").partition("=") for each in split(text)]
    if not parts or not all(equals for _, equals, _ in parts):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not of the form SWITCH=VALUE")
    return [(name.strip(), value.strip()) for name, _, value in parts]


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="end the output with one line of JSON")


def add_setup_arguments(parser: argparse.ArgumentParser) -> None:
    from carcanet.expansions import PRESETS

    add = parser.add_argument_group("set-up").add_argument
    add(
        "--expansions",
        type=split,
        action=Gather,
        default=(),
        metavar="NAME,...",
        help="expansions, or a set: 'all' (the classic 13), 'grand' or 'grand-wheel'; may be repeated",
    )
    add(
        "--rules",
        type=one_of("a preset", PRESETS),
        choices=list(PRESETS),
        default="house",
        help="the preset of switches (default: house)",
    )
    add(
        "--set",
        type=_switches,
        action=Gather,
        default=(),
        dest="switches",
        metavar="SWITCH=VALUE",
        help="change one switch; may be repeated",
    )
    add(
        "--tiles",
        type=whole_number(1, MAX_MOVE),
        metavar="N",
        help="end after N tiles are drawn (default: all)",
    )


def _spelled_out(args: argparse.Namespace) -> tuple[list[str], dict[str, str], dict[str, str]]:
    """The expansions and the switches by their own names, and how each name that is no such was typed."""
    from carcanet.expansions import EXPANSIONS, SWITCHES
    from carcanet.expansions.catalogue import SETS
    from carcanet.expansions.seats import SEAT_SWITCHES

    strangers = {}

    def word(typed: str, choices: Iterable[str]) -> str:
        if not (name := meant(typed, choices)):
            strangers[name := folded(typed)] = typed
        return name

    switches, known = {}, SWITCHES | SEAT_SWITCHES
    for typed, value in args.switches:
        name = word(typed, known)
        switches[name] = word(value, known[name].values if name in known else ())
    return [word(typed, [*EXPANSIONS, *SETS]) for typed in args.expansions], switches, strangers


def setup_from(args: argparse.Namespace) -> Setup:
    from carcanet.engine import SetupError
    from carcanet.expansions import make_setup

    expansions, switches, strangers = _spelled_out(args)
    try:
        return make_setup(expansions=expansions, preset=args.rules, switches=switches, tiles=args.tiles)
    except SetupError as error:
        sentence = str(error)
        # The rules quote a name in escapes, as they must one that a peer has sent.
        for name, typed in strangers.items():
            sentence = sentence.replace(ascii(name[:MAX_QUOTED]), quoted(typed))
        raise SetupError(sentence) from error


def setup_flags(args: argparse.Namespace) -> list[str]:
    """Those that differ from the defaults, as they would be typed."""
    expansions, switches, _ = _spelled_out(args)
    flags = ["--expansions", ",".join(expansions)] if expansions else []
    flags += ["--rules", args.rules] if args.rules != "house" else []
    flags += ["--tiles", str(args.tiles)] if args.tiles else []
    return flags + [word for name, value in switches.items() for word in ("--set", f"{name}={value}")]


def add_wait_argument(parser: argparse.ArgumentParser, default: float) -> None:
    purpose = f"how long to listen for games (default: {default:g})"
    parser.add_argument("--wait", type=seconds, default=default, metavar="SECONDS", help=purpose)


def add_bind_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bind", metavar="ADDRESS", help="use only this IP address (default: all)")


def add_network_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_bind_argument(parser)
    add(
        "--port",
        type=whole_number(0, 65535),
        metavar="N",
        help="the port to listen on (default: the usual one for a host, or else a free one)",
    )
    add("--no-discovery", dest="discovery", action="store_false", help="neither announce nor look for games")


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    """Those of the PEER flags that make sense before a game is chosen."""
    add = parser.add_argument
    add("--as", dest="player", default="", metavar="PLAYER", help="your name (default: your login)")
    add_network_arguments(parser)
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
    from carcanet.engine import MAX_PLAYERS

    add_window_arguments(parser)
    add = parser.add_argument
    add("--save", type=Path, metavar="FILE", help="write the record here (default: in the home folder)")
    add("--headless", action="store_true", help="play without a window")
    add(
        "--phones",
        type=whole_number(0, MAX_PLAYERS - 1),
        default=0,
        metavar="N",
        help="N more seats at this computer, played on phones; prints an address for each",
    )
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
        serve_phones=serve_phones,
    )
