"""Where two records or desync reports of any game part, and in which fields."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from protocol.replication.so_far import GameSoFar
from protocol.rules import Rules, description_of
from protocol.storage.report import Report

# Two unrelated games differ nearly everywhere. JSON output has every field in full.
MAX_FIELDS_SHOWN = 40
MAX_VALUE_CHARS = 200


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

    def as_json(self) -> dict[str, object]:
        return {"move": self.move, "fields": [vars(field) for field in self.fields]}


class Account:
    """One file's account of a game. Malformed if the position that it starts from does not hold up."""

    def __init__(self, rules: Rules[Any], path: Path, so_far: GameSoFar, report: Report | None) -> None:
        self.path = path
        self.report = report
        self.names = [seat.name for seat in so_far.seats]
        self.setup = so_far.terms.setup
        self.position = so_far.position
        self.moves = list(self.position.moves)
        self._rules = rules
        # Of the state after each number of moves, from 0, in hex.
        start = replace(so_far.start, draws=self.position.draws)
        self.digests = [match.digest().hex() for match in start.replay(rules, self.setup)]
        self.digests += [digest.hex() for digest in so_far.digests]
        if report and report.digest and 0 <= report.move < len(self.digests):
            self.digests[report.move] = report.digest

    def state_after(self, move: int) -> dict[str, Any] | None:
        """None if the file does not hold it, and the moves do not lead to it here."""
        if self.report and self.report.move == move:
            return self.report.state
        try:
            match = self.position.at(move).match(self._rules, self.setup)
        except ValueError:
            return None
        return description_of(match) if match.digest().hex() == self.digests[move] else None


def differing_fields(one: object, other: object, path: tuple[str, ...] = ()) -> Iterator[Field]:
    if json.dumps(one, sort_keys=True) == json.dumps(other, sort_keys=True):
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in {**one, **other}:
            yield from differing_fields(one.get(key), other.get(key), (*path, key))
    else:
        yield Field(" / ".join(path), one, other)


def compare(
    first: Account,
    second: Account,
    fields: Callable[[dict[str, Any], dict[str, Any]], Iterator[Field]] = differing_fields,
) -> Difference | None:
    shared = min(len(first.moves), len(second.moves))
    # No digest of the start is recorded. If both began alike, any difference there is the replay's own.
    began = [
        (side.setup, len(side.names), side.position.at(0).deals, side.position.draws[:1])
        for side in (first, second)
    ]
    for move in range(1 if began[0] == began[1] else 0, shared + 1):
        same_move = not move or first.moves[move - 1] == second.moves[move - 1]
        if not same_move or first.digests[move] != second.digests[move]:
            one, other = first.state_after(move), second.state_after(move)
            return Difference(move, [] if one is None or other is None else list(fields(one, other)))
    return None if len(first.moves) == len(second.moves) else Difference(shared + 1, [])


def explain(first: Account, second: Account, found: Difference | None) -> Iterator[str]:
    sides = {"A": first, "B": second}
    for label, side in sides.items():
        kind = f"{side.report.peer}'s report" if side.report else "a record"
        yield f"{label}: {side.path}, {kind} of {len(side.moves)} moves"
    if first.report and second.report:
        one, other = first.report.system, second.report.system
        for name in {**one, **other}:
            if one.get(name) != other.get(name):
                yield f"Their {name} differs: A has {_value(one.get(name))}, B has {_value(other.get(name))}"
    if not found:
        yield f"They agree on all {len(first.moves)} moves, and on the state after each."
    elif short := [label for label, side in sides.items() if len(side.moves) < found.move]:
        move = found.move
        yield f"They agree up to move {move - 1}, where {short[0]} ends. Only the other has move {move}."
    else:
        yield from _explain_move(sides, found)


def _explain_move(sides: dict[str, Account], found: Difference) -> Iterator[str]:
    if move := found.move:
        one, other = (side.moves[move - 1] for side in sides.values())
        made = f"both made '{one}'" if one == other else f"A made '{one}', B made '{other}'"
        yield f"They first differ at move {move}: {made}."
    else:
        yield "They differ before the first move: these are different games."
    yield from field_lines(found.fields, "A", "B")
    states = {label: side.state_after(move) for label, side in sides.items() if not found.fields}
    for label, state in states.items():
        if state is None:
            yield f"The moves do not lead to {label}'s state here. Only its writer's report has the fields."
    if states and all(state is not None for state in states.values()):
        yield "No field differs, so the match has no describe(), or that leaves out something in the digest."


def field_lines(fields: Sequence[Field], first: str, second: str) -> Iterator[str]:
    for field in fields[:MAX_FIELDS_SHOWN]:
        yield f"  {field.name}: {first} has {_value(field.first)}, {second} has {_value(field.second)}"
    if len(fields) > MAX_FIELDS_SHOWN:
        yield f"  and {len(fields) - MAX_FIELDS_SHOWN} more fields"


def _value(value: object) -> str:
    text = (
        "none"
        if value is None
        else value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False)
    )
    return text if len(text) <= MAX_VALUE_CHARS else f"{text[:MAX_VALUE_CHARS]}..."
