"""Where two records or desync reports part, and in which fields."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from carcanet.records.files import read_bytes
from carcanet.records.format import RecordError
from carcanet.records.match import rules
from carcanet.records.reader import read_entries
from carcanet.records.report import is_report, parse_report
from protocol.wire.codec import Malformed


@dataclass(frozen=True)
class Field:
    # Such as "scores / Ann" or "tiles / 1,0".
    name: str
    # None where that side has no such thing.
    first: object
    second: object


@dataclass(frozen=True)
class Difference:
    # 0 if the games began differently.
    move: int
    # Empty if a side ends before `move`, or if its state is not known.
    fields: list[Field]


class Side:
    """One file's account of a game. Raises RecordError or ReportError."""

    def __init__(self, path: Path) -> None:
        data = read_bytes(path)
        self.path = path
        self.report = parse_report(data, path) if is_report(data) else None
        self._opening, entries = read_entries(self.report.record if self.report else data, path)
        self.names = [seat.name for seat in self._opening.seating]
        self._position = self._opening.start.after([entry.move for entry in entries])
        self.moves = list(self._position.moves)
        try:
            earlier = [
                match.digest() for match in self._opening.start.replay(rules(), self._opening.terms.setup)
            ]
        except Malformed as error:
            raise RecordError("record-damaged", path=path, number=0, offset=0, detail=error) from error
        # Of the state after each number of moves, from 0.
        self.digests = [*earlier, *(entry.digest for entry in entries)]
        if self.report and 0 <= self.report.move < len(self.digests):
            self.digests[self.report.move] = _digest_of(self.report.state)

    def state_after(self, move: int) -> dict[str, Any] | None:
        """None if the file does not hold it, and the moves do not lead to it here."""
        if self.report and self.report.move == move:
            return self.report.state
        try:
            match = self._position.at(move).match(rules(), self._opening.terms.setup)
        except ValueError:
            return None
        if match.digest() != self.digests[move]:
            return None
        # Through JSON, as a report's state has been.
        return dict(json.loads(json.dumps(match.game.describe())))


def compare(first: Side, second: Side) -> Difference | None:
    shared = min(len(first.moves), len(second.moves))
    for move in range(shared + 1):
        same_move = not move or first.moves[move - 1] == second.moves[move - 1]
        if not same_move or first.digests[move] != second.digests[move]:
            one, other = first.state_after(move), second.state_after(move)
            known = one is not None and other is not None
            return Difference(move, list(_fields((), one, other, first.names)) if known else [])
    return None if len(first.moves) == len(second.moves) else Difference(shared + 1, [])


def _digest_of(state: dict[str, Any]) -> bytes:
    return hashlib.sha256(json.dumps(state, sort_keys=True, separators=(",", ":")).encode()).digest()


def _fields(path: tuple[str, ...], one: object, other: object, names: Sequence[str]) -> Iterator[Field]:
    if json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True):
        return
    if path == ("scores",) and isinstance(one, list) and isinstance(other, list):
        one, other = ({f"p{seat}": score for seat, score in enumerate(side)} for side in (one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {**one, **other}:
            yield from _fields((*path, key), one.get(key), other.get(key), names)
        return
    if path == ("figures",) and isinstance(one, list) and isinstance(other, list):
        only = [item for item in one if item not in other], [item for item in other if item not in one]
        # If neither has a figure that the other lacks, it is their order that differs.
        one, other = only if any(only) else (one, other)
    yield Field(_with_names(" / ".join(path), names), one, other)


def _with_names(text: str, names: Sequence[str]) -> str:
    seats = {f"p{seat}": name for seat, name in enumerate(names)}
    return re.sub(r"\bp\d\b", lambda found: seats.get(found[0], found[0]), text)
