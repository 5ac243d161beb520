"""The checker: replays games in separate processes, and names the move, field and cause of any difference."""

import json
import os
import subprocess
import sys
import sysconfig
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from protocol.lab import environments
from protocol.lab.comparing import Account, Field, field_lines
from protocol.lab.environments import USUAL, Environment
from protocol.wire.position import Position

DEFAULT_GAMES = 5
MAX_GAMES = 1000
# For one process to replay one game.
PATIENCE_SECONDS = 120
# Runs that must repeat a result before it is put down to the environment rather than to luck.
_REPEATS = 2
UNCONTROLLED, RECORD = "uncontrolled", "record"
_ADVICE = {
    environments.HASH_SEED: "the hash seed. Look for a loop over a set, or a use of hash()",
    environments.CLOCK: "the clock. Look for a use of time or datetime",
    environments.RANDOM: "the state of the random module. Take chance from the match's seed instead",
    environments.LOCALE: "the locale. Look for text that is sorted, formatted or decoded by it",
    environments.TIME_ZONE: "the time zone. Look for a use of local time",
    environments.EARLIER_MATCH: "an earlier match. Look for a global or a class attribute that changes",
    environments.PYTHON: "the version of Python. Look for floats, hash(), or a library whose results changed",
    UNCONTROLLED: "nothing that was varied. Look for secrets, urandom, an unseeded Random, id() or threads",
    RECORD: "the run that wrote the record. It had other code, or met a fault that no replay here did",
}
_START = (
    "import json, sys; job = json.load(sys.stdin); sys.path[:0] = job['first']; sys.path += job['last']; "
    "from protocol.lab.worker import run; run(job)"
)

# For each number of moves from 0: the digest, the fields that have changed, and the dicts' orders that have.
_Trace = list[tuple[str, dict[str, str | None], dict[str, str | None]]]
_MAX_ORDERS = 3


class CheckError(Exception):
    """The check could not be made. Its text is one sentence for the user."""


@dataclass(frozen=True)
class Recorded:
    """A game that was played, to check in place of invented ones."""

    setup: dict[str, Any]
    position: Position
    # In hex, by the number of the move that led to each.
    digests: dict[int, str]


def recorded_in(account: Account) -> Recorded:
    # The start's digest comes from a replay in this process, and not from the file.
    return Recorded(account.setup, account.position, dict(list(enumerate(account.digests))[1:]))


@dataclass(frozen=True)
class Finding:
    game: int
    # 0 if the match begins differently.
    move: int
    played: str | None
    cause: str
    environment: str
    # `first` is in the usual environment, and `second` in that one.
    fields: list[Field]
    # The first move after which the digests differ, if they ever do.
    digest_move: int | None
    # Dicts whose order differed before anything else did, each with the move after which it first did.
    orders: dict[str, int] = field(default_factory=dict)

    def lines(self) -> Iterator[str]:
        when = f"after move {self.move} ('{self.played}')" if self.move else "before the first move"
        yield f"Game {self.game} differs {when}. The cause is {_ADVICE[self.cause]}."
        yield from field_lines(self.fields, "the usual run", self.environment)
        for name, move in self.orders.items():
            yield f"  The order of {name} has differed since move {move}, which may be where this began."
        if self.digest_move != self.move:
            until = f" until move {self.digest_move}" if self.digest_move else ""
            yield f"  The digest misses this{until}. Add it, or `ignore` it if it is no part of the game."


@dataclass
class Verdict:
    games: int
    moves: int
    environments: int
    # The earliest for each cause.
    findings: list[Finding] = field(default_factory=list)
    # Other Pythons that were found and could not load the game, each with the reason.
    skipped: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        for finding in self.findings:
            yield from finding.lines()
        yield from (f"Skipped {reason}" for reason in self.skipped)
        result = f"Causes of difference: {len(self.findings)}" if self.findings else "No difference"
        yield f"Games: {self.games}. Moves: {self.moves}. Environments: {self.environments}. {result}."

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def check(
    subject: str,
    *,
    games: int = DEFAULT_GAMES,
    first: int = 0,
    setup: dict[str, Any] | None = None,
    recorded: Recorded | None = None,
    pythons: Sequence[str] | None = None,
) -> Verdict:
    """`subject` names a `Subject`, as MODULE:NAME. Without `pythons`, any others on the path are tried.

    Raises CheckError.
    """
    if getattr(sys, "frozen", False):
        raise CheckError("Checking needs Python, which this self-contained program does not have.")
    if recorded:
        deals = [(deal.seed.hex(), deal.moves) for deal in recorded.position.deals]
        scripts: list[dict[str, Any]] = [
            {
                "setup": recorded.setup,
                "seats": len(recorded.position.seats),
                "deals": deals,
                "last_round": recorded.position.last_round,
                "draws": [(each.kind, each.seed.hex()) for each in recorded.position.draws],
            }
        ]
    else:
        scripts = _ask(subject, USUAL, games, numbers=list(range(first, first + games)), setup=setup)["games"]
    varied = environments.variations(environments.other_pythons() if pythons is None else pythons)
    skipped = []

    def replay(environment: Environment) -> list[_Trace] | None:
        try:
            return list(_ask(subject, environment, len(scripts), games=scripts)["traces"])
        except CheckError as error:
            if pythons is not None or environment.cause != environments.PYTHON:
                raise
            skipped.append(f"{environment.python}: {error}")
            return None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        usual, *others = pool.map(replay, [USUAL] * (1 + _REPEATS) + varied)
        assert usual is not None
        runs = list(zip([USUAL] * _REPEATS + varied, others, strict=True))
        # What luck made look like an environment's doing is not the same when it is tried again.
        differing = [
            each for each, traces in runs if any(p is not None for p in map(_parting, usual, traces or ()))
        ]
        again = [each for each in differing if each.cause] * _REPEATS
        runs += zip(again, pool.map(replay, again), strict=True)
    found: dict[str, Finding] = {}
    for number, script in enumerate(scripts):
        of_game = [(each, traces[number]) for each, traces in runs if traces]
        moves = [move for _, deal in script["deals"] for move in deal]
        findings = list(_findings(first + number, moves, usual[number], of_game))
        if not findings and (mismatch := _against_record(first + number, moves, usual[number], recorded)):
            findings.append(mismatch)
        for finding in findings:
            if finding.cause not in found or finding.move < found[finding.cause].move:
                found[finding.cause] = finding
    played = sum(len(trace) - 1 for trace in usual)
    ordered = sorted(found.values(), key=lambda finding: finding.move)
    return Verdict(len(scripts), played, 1 + len(varied) - len(skipped), ordered, sorted(skipped))


def determinism_test(subject: str, **how: Any) -> Callable[[], None]:
    """A test for pytest: `test_determinism = determinism_test("dice:GAME")`. `how` goes to `check`."""

    def test_determinism() -> None:
        if (verdict := check(subject, **how)).findings:
            raise AssertionError("\n".join(verdict.lines()))

    return test_determinism


def _findings(
    game: int, moves: list[str], usual: _Trace, runs: list[tuple[Environment, _Trace]]
) -> Iterator[Finding]:
    firsts, luck = {USUAL: usual}, []
    for environment, trace in runs:
        earlier = firsts.setdefault(environment, trace)
        if (move := _parting(earlier, trace)) is not None:
            luck.append(_finding(game, moves, move, UNCONTROLLED, "an identical run", earlier, trace))
    by_luck = min(luck, key=lambda finding: finding.move, default=None)
    if by_luck:
        yield by_luck
    for environment, trace in firsts.items():
        move = _parting(usual, trace)
        if move is not None and (by_luck is None or move < by_luck.move):
            yield _finding(game, moves, move, environment.cause, environment.detail, usual, trace)


def _against_record(game: int, moves: list[str], usual: _Trace, recorded: Recorded | None) -> Finding | None:
    """Every replay agrees. It may still not be the game that was played."""
    for move, (digest, changed, _) in enumerate(usual):
        if not digest:
            if not recorded:
                raise CheckError(
                    f"Game {game} fails at move {move} when it is replayed: {changed['apply()']}."
                )
            fields = [Field("apply()", changed["apply()"], "no error")]
        elif recorded and recorded.digests.get(move, digest) != digest:
            fields = [Field("digest()", digest, recorded.digests[move])]
        else:
            continue
        return Finding(game, move, moves[move - 1] if move else None, RECORD, "the record", fields, move)
    return None


def _parting(one: _Trace, other: _Trace) -> int | None:
    # A trace is shorter only after an error, which is a difference itself.
    return next(
        (move for move, steps in enumerate(zip(one, other, strict=False)) if steps[0][:2] != steps[1][:2]),
        None,
    )


def _finding(
    game: int, moves: list[str], move: int, cause: str, environment: str, one: _Trace, other: _Trace
) -> Finding:
    first, second = (
        {name: value for _, changed, _ in trace[: move + 1] for name, value in changed.items()}
        for trace in (one, other)
    )
    fields = [
        Field(n, first.get(n), second.get(n)) for n in {**first, **second} if first.get(n) != second.get(n)
    ]
    if refusals := [each for each in fields if each.name == "apply()"]:
        fields = refusals
    digests = enumerate(zip(one, other, strict=False))
    digest_move = next((at for at, (ours, theirs) in digests if ours[0] != theirs[0]), None)
    fields = fields or [Field("digest()", one[move][0], other[move][0])]
    return Finding(
        game,
        move,
        moves[move - 1] if move else None,
        cause,
        environment,
        fields,
        digest_move,
        _orders(one[:move], other[:move]),
    )


def _orders(one: _Trace, other: _Trace) -> dict[str, int]:
    found: dict[str, int] = {}
    for move, ((*_, ours), (*_, theirs)) in enumerate(zip(one, other, strict=False)):
        for name in {**ours, **theirs}:
            if ours.get(name) != theirs.get(name):
                found.setdefault(name, move)
    return dict(list(found.items())[:_MAX_ORDERS])


def _ask(subject: str, environment: Environment, count: int, **job: Any) -> dict[str, Any]:
    # Our own folders, but not our standard library or installed packages, which another Python has too.
    homes = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})
    folders = [
        os.path.abspath(each)
        for each in sys.path
        if not each.startswith(homes) and os.path.isdir(each or ".")
    ]
    job |= asdict(environment) | {
        "subject": subject,
        "first": folders,
        "last": [str(Path(__file__).parents[2])],
    }
    try:
        done = subprocess.run(
            # -P, so that a protocol.py in the current folder hides nothing.
            [environment.python, "-P", "-c", _START],
            input=json.dumps(job).encode(),
            env=environment.variables,
            capture_output=True,
            timeout=PATIENCE_SECONDS * count,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise CheckError(f"A game of '{subject}' took over {PATIENCE_SECONDS} s to replay.") from error
    except OSError as error:
        raise CheckError(f"Cannot run {environment.python}: {error.strerror}.") from error
    try:
        answer = dict(json.loads(done.stdout))
    except (ValueError, TypeError) as error:
        last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise CheckError(f"{environment.python} ended without an answer: {last.rstrip('.')}.") from error
    if "error" in answer:
        raise CheckError(answer["error"])
    return answer
