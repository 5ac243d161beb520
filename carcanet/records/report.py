"""Desync reports: one peer's record, state, versions and platform, as JSON. They hold no private key."""

import base64
import json
import platform
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from carcanet import __version__
from carcanet.engine import RULES_VERSION
from carcanet.records.files import write_whole
from carcanet.records.format import encode_record
from carcanet.records.match import Match, rules
from protocol.replication.log import Log
from protocol.wire.messages import PROTOCOL_VERSION, Desync

REPORT_FORMAT = 1
# Levels of lists and objects in a state. A real one has under ten.
MAX_STATE_DEPTH = 32
_MAGIC = "carcanet-desync"


class ReportError(Exception):
    """A report cannot be read. Its text is one sentence for the user."""


@dataclass(frozen=True)
class Report:
    # Who wrote it, and on what.
    peer: str
    system: dict[str, str]
    # `state` is as it stood after this move: the disputed one, unless the writer never got that far.
    move: int
    state: dict[str, Any]
    record: bytes


def make_report(log: Log[Match], notice: Desync, key: bytes) -> Report:
    """What the peer `key` knows of the desync that stopped it."""
    terms, entry = log.opening.terms, notice.entry
    move, game = len(log.match.history), log.match.game
    if entry.previous in log.positions:
        # Our own state as it was, if we still have it: a replay might not go wrong in the same way.
        if kept := log.match.game_after(entry.number):
            move, game = entry.number, kept
        else:
            again = log.up_to(entry.previous).match
            with suppress(ValueError):
                again.apply(entry.move)
            move, game = len(again.history), again.game
    system = {
        "carcanet": __version__,
        "protocol": str(PROTOCOL_VERSION),
        "rules": str(RULES_VERSION),
        "fingerprint": rules().fingerprint_of(terms.setup).hex(),
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "platform": f"{platform.system()} {platform.release()} {platform.machine()}",
    }
    record = encode_record([log.opening, *log.steps, notice])
    return Report(
        terms.names_of(key) if key in terms.keys else "spectator", system, move, game.describe(), record
    )


def write_report(path: Path, report: Report) -> None:
    """All of it or none. Raises RecordError."""
    data = {"report": _MAGIC, "format": REPORT_FORMAT, **vars(report)}
    data["record"] = base64.b64encode(report.record).decode()
    write_whole(path, json.dumps(data, indent=1).encode() + b"\n")


def is_report(data: bytes) -> bool:
    """Tells one from a record, and no more."""
    return data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def parse_report(data: bytes, path: Path) -> Report:
    """Raises ReportError, which names `path`. The record inside is not checked."""
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{path} is not a whole desync report: it is not valid JSON.") from error
    if not isinstance(found, dict) or found.get("report") != _MAGIC or type(found.get("format")) is not int:
        raise ReportError(f"{path} is not a Carcanet desync report.")
    if found["format"] != REPORT_FORMAT:
        raise ReportError(
            f"{path} is in report format {found['format']}, "
            f"and this version of Carcanet reads format {REPORT_FORMAT}."
        )
    for name, kind in {"peer": str, "system": dict, "move": int, "state": dict, "record": str}.items():
        if type(found.get(name)) is not kind or not _is_shallow(found[name], MAX_STATE_DEPTH):
            raise ReportError(f"{path} is damaged: its '{name}' is missing or malformed.")
    try:
        record = base64.b64decode(found["record"], validate=True)
    except ValueError as error:
        raise ReportError(f"{path} is damaged: its 'record' is missing or malformed.") from error
    system = {name: str(value) for name, value in found["system"].items()}
    return Report(found["peer"], system, found["move"], found["state"], record)


def _is_shallow(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(item, levels - 1) for item in inner)
