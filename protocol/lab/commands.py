"""The lab for any game: python -m protocol MODULE:NAME COMMAND, where NAME is a Subject."""

import argparse
import json
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from protocol.lab.checking import DEFAULT_GAMES, MAX_GAMES, CheckError, check, recorded_in
from protocol.lab.comparing import Account, compare, explain
from protocol.lab.simulating import MAX_SEEDS, Tally
from protocol.loading import LoadError, describe_error, load
from protocol.problems import reason_for
from protocol.rules import description_of
from protocol.simulation import simulate
from protocol.storage.folder import RECORD_NAME, REPORT_NAME
from protocol.storage.items import Damaged, read_so_far
from protocol.storage.report import ReportError, decode_report, is_report
from protocol.subject import Subject
from protocol.wire.codec import Malformed
from protocol.wire.text import plain

MAX_FILE_BYTES = 16 * 1024 * 1024
_USAGE_ERROR, _INTERRUPTED = 2, 130

# Whether all is well, and the JSON that says more.
_Result = tuple[bool, dict[str, Any]]


class _Refusal(Exception):
    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _Refusal("usage", f"{message} (see '{self.prog} --help')")


def main(argv: Sequence[str]) -> int:
    try:
        args = _parser().parse_args(argv)
        if not isinstance(subject := load(args.subject), Subject):
            raise LoadError(f"'{args.subject}' is not a Subject.")
        well, result = args.run(args, subject)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        refusal = _explained(error)
        print(plain(f"protocol: {refusal}"), file=sys.stderr)
        if "--json" in argv:
            print(json.dumps({"error": refusal.code, "message": str(refusal)}))
        return _USAGE_ERROR if refusal.code in ("usage", "bad-game") else 1
    if args.json:
        print(json.dumps(result))
    return 0 if well else 1


def _explained(error: Exception) -> _Refusal:
    if isinstance(error, _Refusal):
        return error
    if isinstance(error, OSError):
        return _Refusal("system", f"{error.filename or 'System error'}: {reason_for(error)}.")
    for kind, code in ((LoadError, "bad-game"), (CheckError, "not-checked"), (ReportError, "bad-report")):
        if isinstance(error, kind):
            return _Refusal(code, str(error))
    return _Refusal("game-failed", f"The game raised {describe_error(error)}.")


def _number(least: int, most: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"'{text}' is not from {least} to {most}")
        return int(text)

    return whole_number


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="python -m protocol", description=__doc__, allow_abbrev=False)
    parser.add_argument("subject", metavar="MODULE:NAME", help="a Subject; FILE.py:NAME works too")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    made = {}
    for run in (_check, _simulate, _replay, _diff):
        name = run.__name__.lstrip("_")
        command = commands.add_parser(name, help=run.__doc__, description=run.__doc__, allow_abbrev=False)
        command.add_argument("--json", action="store_true", help="end the output with one line of JSON")
        command.set_defaults(run=run)
        made[name] = command.add_argument
    file, any_number = "a peer's folder, its record or its desync report", _number(0, 2**64 - 1)
    add_check_arguments(made["check"], file)
    made["simulate"](
        "--seeds", type=_number(1, MAX_SEEDS), default=20, metavar="N", help="how many (default: 20)"
    )
    made["simulate"]("--first", type=any_number, default=0, metavar="N", help="the first seed (default: 0)")
    made["simulate"]("--timeline", action="store_true", help="print all that happens in each seed")
    made["replay"]("file", type=Path, metavar="FILE", help=file)
    made["replay"]("--to", type=any_number, metavar="MOVE", help="stop after this many moves")
    made["diff"]("files", type=Path, nargs=2, metavar="FILE", help=file)
    return parser


def add_check_arguments(add: Callable[..., object], file: str) -> None:
    add("file", type=Path, nargs="?", metavar="FILE", help=f"{file} (default: random games)")
    games = _number(1, MAX_GAMES)
    add(
        "--games", type=games, default=DEFAULT_GAMES, metavar="N", help=f"how many (default: {DEFAULT_GAMES})"
    )
    add("--first", type=_number(0, 2**64 - 1), default=0, metavar="N", help="the first's number (default: 0)")
    add(
        "--python",
        action="append",
        dest="pythons",
        metavar="PATH",
        help="another Python to compare; may be repeated (default: any on the path, or from pyenv or uv)",
    )


def _say(lines: Iterable[str]) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        print(plain(line).encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _check(args: argparse.Namespace, subject: Subject[Any]) -> _Result:
    """replay games in separate processes, and name the move, field, cause and line of any difference"""
    recorded = recorded_in(_read(subject, args.file)) if args.file else None
    verdict = check(args.subject, games=args.games, first=args.first, recorded=recorded, pythons=args.pythons)
    _say(verdict.lines())
    return not verdict.findings, verdict.as_json()


def _simulate(args: argparse.Namespace, subject: Subject[Any]) -> _Result:
    """run whole tables under faults, in one process"""
    command = f"python -m protocol {shlex.quote(args.subject)}"
    tally, start = Tally(f"{command} simulate", timeline=args.timeline), time.perf_counter()
    for seed in range(args.first, args.first + args.seeds):
        _say(tally.add(simulate(subject, seed)))
    seconds = time.perf_counter() - start
    _say(tally.lines(args.first, subject.rules.name, seconds))
    _say([f"These peers shared one process. To test the game's own determinism: {command} check"])
    return not tally.failures, tally.as_json(seconds)


def _replay(args: argparse.Namespace, subject: Subject[Any]) -> _Result:
    """check a record, and list its moves and the state that they lead to"""
    account = _read(subject, args.file)
    if args.to is not None and args.to > len(account.moves):
        raise _Refusal("usage", f"{account.path} has only {len(account.moves)} moves.")
    position = account.position.at(len(account.moves) if args.to is None else args.to)
    number, seat = 0, None
    try:
        for number, match in enumerate(position.replay(subject.rules, account.setup)):
            if seat is not None:
                _say([f"{number:4}. {account.names[seat]}: {account.moves[number - 1]}"])
            if number and match.digest().hex() != account.digests[number]:
                raise _not_as_recorded(args, number, "leads to another state here than it did in play")
            seat = match.decider()
    except Malformed as error:
        raise _not_as_recorded(args, number + 1, f"is refused here ({error.__cause__ or error})") from error
    state, digest = description_of(match), match.digest().hex()
    _say([f"State: {json.dumps(state, ensure_ascii=False)}"] * bool(state) + [f"Digest: {digest}"])
    return True, {
        "players": account.names,
        "seed": None if position.is_sealed else position.deals[0].seed.hex(),
        "moves": number,
        "history": list(position.moves),
        "state": state,
        "digest": digest,
        "over": seat is None,
    }


def _not_as_recorded(args: argparse.Namespace, move: int, what: str) -> _Refusal:
    command = shlex.join(["python", "-m", "protocol", args.subject, "check", str(args.file)])
    return _Refusal(
        "not-as-recorded", f"Move {move} is rightly signed, and {what}. To find out why: {command}"
    )


def _diff(args: argparse.Namespace, subject: Subject[Any]) -> _Result:
    """name the first move at which two records or reports differ, and the fields that differ"""
    first, second = (_read(subject, path) for path in args.files)
    found = compare(first, second)
    _say(explain(first, second, found))
    return not found, found.as_json() if found else {"move": None, "fields": []}


def _read(subject: Subject[Any], path: Path) -> Account:
    if path.is_dir():
        path = path / REPORT_NAME if (path / REPORT_NAME).exists() else path / RECORD_NAME
    if path.stat().st_size > MAX_FILE_BYTES or not path.is_file():
        raise _Refusal(
            "bad-record", f"{path} is no record: it is not a file of up to {MAX_FILE_BYTES} bytes."
        )
    data, rules = path.read_bytes(), subject.rules
    report = decode_report(data, path, rules.name) if is_report(data) else None
    try:
        return Account(rules, path, read_so_far(rules, report.record if report else data), report)
    except Malformed as error:
        where = f" at byte {error.offset}" if isinstance(error, Damaged) else ""
        sentence = f"{path} is damaged, or no record of {rules.name}: it has {error}{where}."
        raise _Refusal("bad-record", sentence) from error
