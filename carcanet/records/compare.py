"""Where two of Carcassonne's records or desync reports part, with the fields in the players' names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from carcanet.records.files import read_bytes
from carcanet.records.format import RecordError
from carcanet.records.match import rules
from carcanet.records.reader import read_so_far
from carcanet.records.report import is_report, parse_report
from protocol.lab import comparing
from protocol.lab.comparing import Account, Difference, Field, differing_fields
from protocol.wire.codec import Malformed

__all__ = ["Difference", "Field", "Side", "compare"]


class Side(Account):
    """One file's account of a game. Raises RecordError or ReportError."""

    def __init__(self, path: Path) -> None:
        data = read_bytes(path)
        report = parse_report(data, path) if is_report(data) else None
        try:
            super().__init__(rules(), path, read_so_far(report.record if report else data, path), report)
        except Malformed as error:
            raise RecordError("record-damaged", path=path, number=0, offset=0, detail=error) from error


def compare(first: Side, second: Side) -> Difference | None:
    return comparing.compare(first, second, lambda one, other: _fields(one, other, first.names))


def _fields(first: dict[str, Any], second: dict[str, Any], names: Sequence[str]) -> Iterator[Field]:
    for field in differing_fields(_with_scores_by_seat(first), _with_scores_by_seat(second)):
        one, other = field.first, field.second
        if field.name == "figures" and isinstance(one, list) and isinstance(other, list):
            only = [item for item in one if item not in other], [item for item in other if item not in one]
            # If neither has a figure that the other lacks, it is their order that differs.
            one, other = only if any(only) else (one, other)
        yield replace(field, name=_with_names(field.name, names), first=one, second=other)


def _with_scores_by_seat(state: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(scores := state.get("scores"), list):
        return state
    return {**state, "scores": {f"p{seat}": score for seat, score in enumerate(scores)}}


def _with_names(text: str, names: Sequence[str]) -> str:
    seats = {f"p{seat}": name for seat, name in enumerate(names)}
    return re.sub(r"\bp\d\b", lambda found: seats.get(found[0], found[0]), text)
