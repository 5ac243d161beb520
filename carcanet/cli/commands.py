"""The list of commands. Each is a module with a docstring, `add_arguments(parser)` and `run(args) -> int`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from carcanet import __version__
from carcanet.cli import options
from carcanet.cli.output import CommandError, fail, finish_output, is_closed_pipe
from carcanet.event.problems import is_an_event
from carcanet.event.problems import problem as event_problem
from protocol.problems import ProblemError, reason_for

# Each with its module in this package.
COMMANDS = {
    "host": "host",
    "join": "join",
    "resume": "resume",
    "event": "event",
    "list": "games",
    "selfplay": "selfplay",
    "replay": "replay",
    "review": "review",
    "export": "export",
    "import": "import_",
    "tiles": "tiles",
    "diff": "diff",
    "check": "check",
    "simulate": "simulate",
    "bench": "bench",
    "doctor": "doctor",
}

_GAMES = {None, "host", "join", "resume"}
_USAGE_ERROR = 2


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message} (see '{self.prog} --help')", code="usage")


def _open_window(args: argparse.Namespace) -> int:
    from carcanet.cli.window import open_window

    return open_window(args)


def _parser(argv: Sequence[str]) -> argparse.ArgumentParser:
    # Abbreviations are off, since a later flag could change what one means.
    parser = _Parser(
        prog="carcanet",
        description="Carcassonne between laptops in one room. With no command, opens the window.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"carcanet {__version__}")
    parser.set_defaults(run=_open_window)
    options.add_window_arguments(parser)
    options.add_json_argument(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", dest="command")
    for name, module_name in COMMANDS.items():
        if not {name, "-h", "--help"} & set(argv):
            # Loading every command would double the time to the window.
            commands.add_parser(name)
            continue
        module = import_module(f"carcanet.cli.{module_name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=summary, description=module.__doc__, allow_abbrev=False)
        module.add_arguments(command)
        options.add_json_argument(command)
        command.set_defaults(run=module.run)
    return parser


def dispatch(argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A name that the console's encoding lacks must not end a game.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(argv)
    finally:
        whole = finish_output()
    # What a game comes to is in its record. Any other command's output is all that it gives.
    command = next(iter(argv), None)
    return status or int(not whole and command in COMMANDS and command not in _GAMES)


def _dispatch(argv: Sequence[str]) -> int:
    as_json = "--json" in argv
    try:
        parser = _parser(argv)
        args = parser.parse_args(argv)
        if args.command not in (None, argv[0] if argv else None):
            # The command's own defaults would silently replace them.
            parser.error(f"flags go after the command '{args.command}'")
        status = _run(args)
        if sys.stdout and args.command not in _GAMES:
            sys.stdout.flush()
    except CommandError as error:
        fail(error.code, str(error), as_json)
        return _USAGE_ERROR if error.code == "usage" else 1
    except ProblemError as error:
        why = error.problem
        why = event_problem("event-not-game", address=why.params["who"]) if is_an_event(why) else why
        fail(why.code, why.sentence, as_json)
    except OSError as error:
        if is_closed_pipe(error):
            raise BrokenPipeError from error
        fail("system", f"{error.filename or 'System error'}: {reason_for(error)}.", as_json)
    except Exception as error:
        # Not at the top, as the start screen does not wait for the rules.
        from carcanet.bots import BotError
        from carcanet.engine import SetupError

        if isinstance(error, BotError):
            fail("bot-failed", str(error), as_json)
            return 1
        if isinstance(error, SetupError):
            fail("bad-setup", str(error), as_json)
            return _USAGE_ERROR
        if os.environ.get("CARCANET_DEBUG"):
            raise
        fail("internal", f"Internal error: {error!r}. Set CARCANET_DEBUG=1 for a traceback.", as_json)
    else:
        return status
    return 1


def _run(args: argparse.Namespace) -> int:
    try:
        return int(args.run(args))
    except BaseExceptionGroup as group:
        # trio wraps whatever leaves a nursery, Ctrl-C included.
        error: BaseException = group.subgroup(KeyboardInterrupt) or group
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        raise error from error.__cause__
