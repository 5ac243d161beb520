"""The checker: replays games in separate processes, and names the move, field, cause and line of a fault."""

import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from protocol.lab import causes, coverage, environments, traces, variables
from protocol.lab.comparing import Account, Field, differing_fields
from protocol.lab.environments import USUAL, Environment
from protocol.lab.findings import Finding, Source, Verdict
from protocol.lab.narrowing import Narrowing, Parting
from protocol.lab.own_code import Place
from protocol.lab.processes import CheckError, ask
from protocol.lab.scripts import Script, moves_of
from protocol.lab.tracing import where_they_part
from protocol.lab.watching import ALL_VARIABLES, Read
from protocol.storage.report import Report
from protocol.wire.position import Position

__all__ = ["DEFAULT_GAMES", "MAX_GAMES", "CheckError", "Recorded", "check", "determinism_test", "recorded_in"]

DEFAULT_GAMES = 5
MAX_GAMES = 1000
# With any of these, two matches in one process differ whether or not they keep the contract.
_UNSTEADY = (causes.UNCONTROLLED, causes.CLOCK, causes.RANDOM, causes.GARBAGE, causes.THREAD)
_NO_STATE = ("decider()", traces.ERROR)


@dataclass(frozen=True)
class Recorded:
    """A game that was played, to check in place of invented ones."""

    setup: dict[str, Any]
    position: Position
    # In hex, by the number of the move that led to each.
    digests: dict[int, str]
    report: Report | None = None

    @property
    def script(self) -> Script:
        return {
            "setup": self.setup,
            "seats": len(self.position.seats),
            "colours": self.position.colours,
            "deals": [(deal.seed.hex(), deal.moves) for deal in self.position.deals],
            "last_round": self.position.last_round,
            "draws": [(each.kind, each.seed.hex()) for each in self.position.draws],
        }


def recorded_in(account: Account) -> Recorded:
    # The start's digest comes from a replay in this process, and not from the file.
    digests = dict(list(enumerate(account.digests))[1:])
    return Recorded(account.setup, account.position, digests, account.report)


def check(
    subject: str,
    *,
    games: int = DEFAULT_GAMES,
    first: int = 0,
    setup: dict[str, Any] | None = None,
    recorded: Recorded | None = None,
    pythons: Sequence[str] | None = None,
) -> Verdict:
    """`subject` names a `Subject`, as MODULE:NAME. Without `pythons`, any others on this computer are tried.

    Raises CheckError.
    """
    if getattr(sys, "frozen", False):
        raise CheckError("Checking needs Python, which this self-contained program does not have.")
    if recorded:
        scripts = [recorded.script]
    else:
        numbers = list(range(first, first + games))
        scripts = ask(subject, USUAL, "invent", games, numbers=numbers, setup=setup)["games"]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = Narrowing(subject, scripts, pool)
        probing = pool.submit(_probe, runs)
        inquiry = _Inquiry(runs, scripts, recorded)
        others = [
            environments.with_python(each)
            for each in (environments.other_pythons() if pythons is None else pythons)
        ]
        runs.run(others)
        if pythons is not None and (failed := [each for each in others if each in runs.failures]):
            raise runs.failures[failed[0]]
        varied = [*environments.mixed(), *others, *variables.environments_for(inquiry.reads)]
        runs.run(varied)
        if not any(map(runs.moves, varied)):
            varied += environments.more_of({read.cause for read in inquiry.reads}, len(scripts))
        findings = inquiry.findings(varied, probed := probing.result())
    skipped = [f"{each[0].detail}: {runs.failures[each]}" for each in others if each in runs.failures]
    return Verdict(
        games=len(scripts),
        moves=sum(len(trace) - 1 for trace in runs.usual),
        environments=1 + sum(map(len, varied)) - len(skipped),
        findings=[replace(finding, game=first + finding.game) for finding in findings],
        skipped=sorted(skipped),
        tried=coverage.tried(varied, runs.failures, probed),
        not_tried=coverage.not_tried(varied, runs.failures, probed, inquiry.reads),
        notes=[
            *coverage.cut_short(scripts, first),
            *inquiry.notes,
            *coverage.notes(inquiry.reads, findings, probed),
        ],
    )


def determinism_test(subject: str, **how: Any) -> Callable[[], None]:
    """A test for pytest: `test_determinism = determinism_test("dice:GAME")`. `how` goes to `check`."""

    def test_determinism() -> None:
        if (verdict := check(subject, **how)).findings:
            raise AssertionError("\n".join(verdict.lines()))

    return test_determinism


def _probe(runs: Narrowing) -> dict[str, Any]:
    try:
        return runs.ask(USUAL, "probe")
    except CheckError as error:
        # A wrong move may hang a game, or end its process. The replays still have their say.
        return {"breaches": [], "crash": "", "failure": str(error).rstrip(".")}


class _Inquiry:
    """Makes findings of what the replays, the watch and the probes saw."""

    def __init__(self, runs: Narrowing, scripts: list[Script], recorded: Recorded | None) -> None:
        self._runs, self._scripts, self._recorded = runs, scripts, recorded
        self._report = recorded.report if recorded else None
        answer = runs.ask(USUAL, "replay", watches=True, describes=self._report and self._report.move)
        runs.usual, self._described = answer["traces"], answer["described"]
        self.reads = [Read(*each) for each in answer["reads"]]
        self.notes: list[str] = []

    def findings(self, varied: list[Environment], probed: dict[str, Any]) -> list[Finding]:
        """The earliest for each cause."""
        partings = self._runs.partings(varied, {read.cause for read in self.reads})
        firsts: dict[str, Parting] = {}
        for each in sorted(partings, key=lambda each: (each.move, each.game)):
            firsts.setdefault(each.cause, each)
        found = [self._of_parting(each) for each in firsts.values()]
        found = self._with_watched(found)
        for breach in probed["breaches"]:
            blurred = (each for each in partings if each.cause in _UNSTEADY and each.game == breach["game"])
            if all(breach["move"] < each.move for each in blurred):
                found.append(_of_breach(breach))
        for game in range(len(self._scripts)):
            # A replay that is not steady, or whose moves were chosen by a faulty hook, says nothing here.
            if not partings and (self._recorded or not found) and (mismatch := self._against_record(game)):
                found.append(mismatch)
        earliest: dict[str, Finding] = {}
        for finding in sorted(found, key=lambda each: (each.move, each.game)):
            earliest.setdefault(finding.cause, finding)
        return list(earliest.values())

    def _played(self, game: int, move: int) -> str | None:
        return moves_of(self._scripts[game])[move - 1] if move else None

    def _of_parting(self, found: Parting) -> Finding:
        return Finding(
            found.game,
            found.move,
            self._played(found.game, found.move),
            found.cause,
            found.detail,
            traces.fields_at(found.move, *found.traces),
            traces.digests_parting(*found.traces),
            traces.orders_before(found.move, *found.traces),
            self._source(found),
        )

    def _source(self, found: Parting) -> Source | None:
        """The line at which the runs part if it reads the cause, or else the last one that did."""
        names = environments.settings_of(found.environments[1])["variables"]
        reads = [
            read
            for read in self.reads
            if read.cause == found.cause
            and (read.move is None or (read.game, read.move) <= (found.game, found.move))
            and (found.cause != causes.VARIABLE or read.what in (ALL_VARIABLES, *names))
        ]
        place = None
        if len({(read.file, read.line) for read in reads}) != 1 or reads[-1].move != found.move:
            pairs = [found.environments]
            if found.cause == causes.UNCONTROLLED:
                # Two runs may agree by luck this time.
                pairs += [(USUAL, (each,)) for each in environments.REPEATS]
            place = next(filter(None, (self._follow(found, pair) for pair in pairs)), None)
        there = [read for read in reads if place and [read.file, read.line] == list(place)]
        # A harmless id() elsewhere must not take the blame for a set of objects.
        if read := next(reversed(there or [r for r in reads if not place or r.what != "id()"]), None):
            return Source.at(read.file, read.line, read.what)
        return Source.at(*place) if place else None

    def _follow(self, found: Parting, pair: tuple[Environment, Environment]) -> Place | None:
        try:
            one, other = (self._runs.ask(each, "follow", game=found.game, move=found.move) for each in pair)
        except CheckError:
            return None
        return where_they_part(one["calls"], other["calls"], asserts=found.cause == causes.ASSERT)

    def _with_watched(self, found: list[Finding]) -> list[Finding]:
        """Adds what cannot be varied. It is the better name for luck in the same move."""
        luck = next((each for each in found if each.cause == causes.UNCONTROLLED), None)
        # The lines that are explained. Starting a program, say, opens files and reads variables too.
        seen = {(each.source.file, each.source.line) for each in found if each.source and each is not luck}
        for read in sorted(self.reads, key=lambda read: (read.move or 0, read.cause == causes.FILE)):
            if read.game is None or read.move is None or read.cause not in causes.WATCHED:
                continue
            if (read.file, read.line) in seen or read.move >= len(trace := self._runs.usual[read.game]):
                continue
            seen.add((read.file, read.line))
            source = Source.at(read.file, read.line, read.what)
            if luck and luck.move == read.move:
                found = [each for each in found if each is not luck]
                found.append(replace(luck, cause=read.cause, source=source))
            else:
                changed = trace[read.move][1].items()
                fields = [Field(name, value, None) for name, value in changed if name not in _NO_STATE]
                played = self._played(read.game, read.move)
                found.append(Finding(read.game, read.move, played, read.cause, "", fields, None, {}, source))
        return found

    def _against_record(self, game: int) -> Finding | None:
        """Every replay agrees. It may still not be the game that was played."""
        recorded, report = self._recorded, self._report
        for move, (digest, changed, _) in enumerate(self._runs.usual[game]):
            fields, where = [], "the record"
            if not digest:
                if not recorded:
                    error = changed[traces.ERROR]
                    raise CheckError(f"Game {game} fails at move {move} when it is replayed: {error}.")
                fields = [Field(traces.ERROR, changed[traces.ERROR], "no error")]
            elif recorded and recorded.digests.get(move, digest) != digest:
                fields = [Field("digest()", digest, recorded.digests[move])]
            if report and report.move == move and self._described and (fields or not report.digest):
                named = list(differing_fields(self._described, report.state))
                fields, where = (named, f"{report.peer}'s report") if named else (fields, where)
            if fields:
                return Finding(game, move, self._played(game, move), causes.RECORD, where, fields, move)
        if report and report.move < len(self._runs.usual[game]):
            self.notes.append(
                f"{report.peer}'s state after move {report.move} is the one that the moves lead to here. "
                "Check the report of the peer that disagreed."
            )
        return None


def _of_breach(breach: dict[str, Any]) -> Finding:
    fields = [Field(*each) for each in breach["fields"]]
    source = Source.at(*breach["place"]) if breach["place"] else None
    about = (breach[name] for name in ("game", "move", "played", "cause", "environment"))
    game, move, played, cause, environment = about
    return Finding(game, move, played, cause, environment, fields, None, {}, source)
