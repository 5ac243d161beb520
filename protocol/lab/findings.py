"""What a check comes to, in words and as JSON."""

import linecache
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from protocol.lab import causes
from protocol.lab.comparing import Field, field_lines

_MAX_NAMES = 8


@dataclass(frozen=True)
class Source:
    """A line of the game's own code."""

    file: str
    line: int
    code: str
    # Such as a file's path or a variable's name, if it was seen to read one.
    reads: str | None = None

    @classmethod
    def at(cls, file: str, line: int, reads: str | None = None) -> "Source":
        linecache.checkcache(file)
        return cls(file, line, linecache.getline(file, line).strip(), reads)

    @property
    def place(self) -> str:
        return f"{self.file.removeprefix(os.getcwd() + os.sep)}, line {self.line}"


@dataclass(frozen=True)
class Finding:
    game: int
    # 0 if the match begins differently.
    move: int
    played: str | None
    cause: str
    # Empty if nothing was varied, and the match was only seen to read from outside.
    environment: str
    # `first` is in the usual environment, and `second` in that one. Without one, those that the move changed.
    fields: list[Field]
    # The first move after which the digests differ, if they are known to.
    digest_move: int | None
    # Dicts whose order differed before anything else did, each with the move after which it first did.
    orders: dict[str, int] = field(default_factory=dict)
    source: Source | None = None

    def lines(self) -> Iterator[str]:
        when = f"after move {self.move} ('{self.played}')" if self.move else "before the first move"
        differs = "differs" if self.environment else "may differ"
        yield f"Game {self.game} {differs} {when}. The cause is {causes.ADVICE[self.cause]}."
        if self.environment:
            yield from field_lines(self.fields, "the usual run", self.environment)
        elif self.fields:
            more = ", ..." if len(self.fields) > _MAX_NAMES else ""
            yield f"  It may reach {', '.join(each.name for each in self.fields[:_MAX_NAMES])}{more}"
        for name, move in self.orders.items():
            yield f"  The order of {name} has differed since move {move}, which may be where this began."
        if self.digest_move != self.move and self.environment and self.cause not in causes.CONTRACT:
            until = f" until move {self.digest_move}" if self.digest_move else ""
            yield f"  The digest misses this{until}. Add it, or `ignore` it if it is no part of the game."
        if source := self.source:
            uses = f", which uses {source.reads}" if source.reads else ""
            yield f"  See {source.place}{uses}: {source.code}"


@dataclass
class Verdict:
    games: int
    moves: int
    environments: int
    # The earliest for each cause.
    findings: list[Finding] = field(default_factory=list)
    # Other Pythons that were found and could not load the game, each with the reason.
    skipped: list[str] = field(default_factory=list)
    tried: list[str] = field(default_factory=list)
    not_tried: list[str] = field(default_factory=list)
    # What is worth knowing, and was not shown to do harm.
    notes: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        for finding in self.findings:
            yield from finding.lines()
        yield from (f"Skipped {reason}" for reason in self.skipped)
        result = f"Causes of difference: {len(self.findings)}" if self.findings else "No difference"
        yield f"Games: {self.games}. Moves: {self.moves}. Environments: {self.environments}. {result}."
        if not self.findings:
            yield f"Tried: {', '.join(self.tried)}."
            yield f"Not tried: {', '.join(self.not_tried)}."
        yield from (f"Note: {note}" for note in self.notes)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)
