"""Name the first move at which two records or desync reports differ, and the fields that differ."""

import argparse
import json
from pathlib import Path

from carcanet.cli.output import CommandError, say
from carcanet.records.compare import Difference, Side, compare
from carcanet.records.report import ReportError

# Two unrelated games differ nearly everywhere. `--json` has every field in full.
_MAX_FIELDS = 40
_MAX_VALUE_CHARS = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("first", type=Path, metavar="FILE", help="a game record or a desync report")
    parser.add_argument("second", type=Path, metavar="FILE", help="another")


def run(args: argparse.Namespace) -> int:
    try:
        sides = {"A": Side(args.first), "B": Side(args.second)}
    except ReportError as error:
        raise CommandError(str(error), code="bad-report") from error
    for label, side in sides.items():
        kind = f"{side.report.peer}'s report" if side.report else "a record"
        say(f"{label}: {side.path}, {kind} of {len(side.moves)} moves")
    _show_systems(sides["A"], sides["B"])
    found = compare(sides["A"], sides["B"])
    if found:
        _show(found, sides)
    else:
        say(f"They agree on all {len(sides['A'].moves)} moves, and on the state after each.")
    if args.json:
        fields = [vars(field) for field in found.fields] if found else []
        say(json.dumps({"move": found.move if found else None, "fields": fields}))
    return 1 if found else 0


def _show_systems(first: Side, second: Side) -> None:
    if first.report and second.report:
        one, other = first.report.system, second.report.system
        for name in {**one, **other}:
            if one.get(name) != other.get(name):
                say(f"Their {name} differs: A has {_value(one.get(name))}, B has {_value(other.get(name))}")


def _show(found: Difference, sides: dict[str, Side]) -> None:
    move = found.move
    if short := [label for label, side in sides.items() if len(side.moves) < move]:
        say(f"They agree up to move {move - 1}, where {short[0]} ends. Only the other has move {move}.")
        return
    if move:
        one, other = (side.moves[move - 1] for side in sides.values())
        made = f"both made '{one}'" if one == other else f"A made '{one}', B made '{other}'"
        say(f"They first differ at move {move}: {made}.")
    else:
        say("They differ before the first move: these are different games.")
    for field in found.fields[:_MAX_FIELDS]:
        say(f"  {field.name}: A has {_value(field.first)}, B has {_value(field.second)}")
    if len(found.fields) > _MAX_FIELDS:
        say(f"  and {len(found.fields) - _MAX_FIELDS} more fields")
    for label, side in sides.items():
        if not found.fields and side.state_after(move) is None:
            say(f"The moves do not lead to {label}'s state here. Only its writer's report has the fields.")


def _value(value: object) -> str:
    text = (
        "none"
        if value is None
        else value
        if isinstance(value, str)
        else json.dumps(value, ensure_ascii=False)
    )
    return text if len(text) <= _MAX_VALUE_CHARS else f"{text[:_MAX_VALUE_CHARS]}..."
