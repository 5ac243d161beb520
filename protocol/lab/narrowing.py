"""Replaying games in many environments, and narrowing each difference down to the one thing behind it."""

from collections.abc import Collection, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

from protocol.lab import causes
from protocol.lab.environments import REPEATS, USUAL, Environment
from protocol.lab.processes import CheckError, ask
from protocol.lab.scripts import Script
from protocol.lab.traces import Trace, only_holds_more, parting

# Runs that must repeat a result before it is put down to the environment rather than to luck.
_CONFIRMATIONS = 2
# Their values are made up, so an error may only mean that a value made no sense to the game.
_MADE_UP = (causes.VARIABLE, causes.COMPUTER)


@dataclass(frozen=True)
class Parting:
    game: int
    move: int
    cause: str
    detail: str
    # The two runs, and what each saw of this game.
    environments: tuple[Environment, Environment]
    traces: tuple[Trace, Trace]


class Narrowing:
    def __init__(self, subject: str, scripts: list[Script], pool: Executor) -> None:
        self._subject, self._scripts, self._pool = subject, scripts, pool
        self.usual: list[Trace] = []
        # Environments in which the games could not be replayed at all.
        self.failures: dict[Environment, CheckError] = {}
        self._runs: dict[Environment, list[Trace]] = {}
        # For each game, the first move at which identical runs part. Nothing later means anything.
        self._luck: dict[int, Parting] = {}

    def ask(self, environment: Environment, task: str, **job: Any) -> dict[str, Any]:
        return ask(self._subject, environment, task, len(self._scripts), games=self._scripts, **job)

    def run(self, environments: Sequence[Environment]) -> None:
        new = [each for each in environments if each not in self._runs]
        self._runs |= zip(new, self._pool.map(self._replay, new), strict=True)

    def _differs(self, environment: Environment) -> bool:
        """In any way, even one that is no finding."""
        return environment in self.failures or bool(self.moves(environment, any_error=True))

    def partings(self, environments: Sequence[Environment], suspects: Collection[str]) -> list[Parting]:
        """`suspects` are causes to try on their own first."""
        self.run(environments)
        differing = [each for each in environments if self._differs(each)]
        if any(map(self.moves, differing)):
            repeats: list[Environment] = [(each,) for each in REPEATS]
            self.run(repeats)
            for each in repeats:
                self._note_luck((USUAL, each), self.usual, self._runs[each])
        culprits: list[Environment] = []
        for environment in differing:
            # What other values of the same things show no sooner has been explained.
            sooner = any(
                all(self.moves(each).get(game, move + 1) > move for each in culprits)
                for game, move in self.moves(environment).items()
            )
            untried = environment is differing[0] or len(environment) == 1 or environment in self.failures
            if sooner or untried:
                known = {each[0].cause for each in culprits}
                culprits += self._narrow(environment, {*suspects, *known})
        earliest = sorted(culprits, key=lambda each: min(self.moves(each).values(), default=0))
        chosen = list({each[0].cause: each for each in reversed(earliest)}.values())
        again = chosen * _CONFIRMATIONS
        for each, traces in zip(again, self._pool.map(self._replay, again), strict=True):
            self._note_luck((each, each), self._runs[each], traces)
        found = [
            Parting(
                game,
                move,
                each[0].cause,
                " with ".join(variation.detail for variation in each),
                (USUAL, each),
                (self.usual[game], self._runs[each][game]),
            )
            for each in chosen
            for game, move in self.moves(each).items()
        ]
        return [*self._luck.values(), *found]

    def _narrow(self, environment: Environment, suspects: Collection[str]) -> list[Environment]:
        """The smallest parts of it that still make a difference."""
        if not self._differs(environment):
            return []
        if len(environment) == 1:
            return [environment] if self.moves(environment) else []
        parts: list[Environment] = [(each,) for each in environment if each.cause in suspects]
        if rest := tuple(each for each in environment if each.cause not in suspects):
            half = len(rest) // 2
            parts += [rest] if parts else [rest[:half], rest[half:]]
        self.run(parts)
        if not any(map(self._differs, parts)):
            return self._needed(environment)
        return [found for part in parts for found in self._narrow(part, suspects)]

    def _needed(self, environment: Environment) -> list[Environment]:
        """No part makes a difference alone, so leave out whatever the rest can do without."""
        for variation in environment:
            rest = tuple(each for each in environment if each is not variation)
            self.run([rest])
            if rest and self.moves(rest):
                environment = rest
        return [environment] if self.moves(environment) else []

    def moves(self, environment: Environment, *, any_error: bool = False) -> dict[int, int]:
        """By game, the move at which it parts from the usual run."""
        made_up = not any_error and len(environment) == 1 and environment[0].cause in _MADE_UP
        warm = any(each.cause == causes.EARLIER_MATCH for each in environment)
        found = {}
        for game, (usual, trace) in enumerate(zip(self.usual, self._runs[environment], strict=False)):
            move, luck = parting(usual, trace), self._luck.get(game)
            if move is None or (luck and luck.move <= move) or (made_up and not trace[move][0]):
                continue
            if not (warm and only_holds_more(usual, trace)):
                found[game] = move
        return found

    def _note_luck(
        self, runs: tuple[Environment, Environment], ones: list[Trace], others: list[Trace]
    ) -> None:
        for game, traces in enumerate(zip(ones, others, strict=False)):
            move, known = parting(*traces), self._luck.get(game)
            if move is not None and (not known or move < known.move):
                self._luck[game] = Parting(game, move, causes.UNCONTROLLED, "an identical run", runs, traces)

    def _replay(self, environment: Environment) -> list[Trace]:
        try:
            return list(self.ask(environment, "replay")["traces"])
        except CheckError as error:
            self.failures[environment] = error
            return []
