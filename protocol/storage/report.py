"""Desync reports: one peer's record, state, versions and platform, as JSON. They hold no private key."""

import base64
import json
import platform
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from protocol.loading import describe_error
from protocol.replication.log import Log
from protocol.rules import M, Rules, description_of
from protocol.storage.items import encode_items
from protocol.wire.entries import Signed
from protocol.wire.messages import PROTOCOL_VERSION, Desync

REPORT_FORMAT = 1
# Levels of lists and objects in a state. Carcassonne's has under ten.
MAX_STATE_DEPTH = 32

# A match's digest and its description, as they were after some move.
Snapshot = tuple[bytes, dict[str, Any]]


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
    # Of that state, in hex. A stored report may have none.
    digest: str = ""


def make_report(
    rules: Rules[M], log: Log[M], notice: Desync, key: bytes, kept: Callable[[Signed], Snapshot | None]
) -> Report:
    """What the peer `key` knows of the desync that stopped it. `kept` gives its own state after a step."""
    terms, entry = log.terms, notice.entry
    move, snapshot = log.moves, snapshot_of(log.match)
    if notice.key == key and log.follows(entry):
        # The match has made the move that the log refused.
        move = entry.number
    elif entry.previous in log.positions:
        # As it was, if we still have it: a replay might not go wrong in the same way.
        if found := kept(entry):
            move, snapshot = entry.number, found
        else:
            again = log.up_to(entry.previous)
            move = again.moves
            with suppress(ValueError):
                again.try_out(entry)
                move = entry.number
            snapshot = snapshot_of(again.match)
    system = {
        rules.name: rules.release,
        "protocol": str(PROTOCOL_VERSION),
        "fingerprint": rules.fingerprint_of(terms.setup).hex(),
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "platform": f"{platform.system()} {platform.release()} {platform.machine()}",
    }
    peer = terms.names_of(key) if key in terms.keys else "spectator"
    record = encode_items([log.opening, *log.steps, notice])
    return Report(peer, system, move, snapshot[1], record, snapshot[0].hex())


def snapshot_of(match: M) -> Snapshot:
    try:
        return match.digest(), description_of(match)
    except Exception as error:
        # It is only for diagnosis, and must not end a game.
        return match.digest(), {"describe()": describe_error(error)}


def encode_report(report: Report, game: str) -> bytes:
    """`game` is the name in its rules."""
    data = {"report": f"{game}-desync", "format": REPORT_FORMAT, **vars(report)}
    data["record"] = base64.b64encode(report.record).decode()
    return json.dumps(data, indent=1).encode() + b"\n"


def is_report(data: bytes) -> bool:
    """Tells one from a record, and no more."""
    return data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def decode_report(data: bytes, path: Path, game: str) -> Report:
    """Raises ReportError, which names `path`. The record inside is not checked."""
    try:
        found = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ReportError(f"{path} is not a whole desync report: it is not valid JSON.") from error
    ours = isinstance(found, dict) and found.get("report") == f"{game}-desync"
    if not ours or type(found.get("format")) is not int:
        raise ReportError(f"{path} is not a {game.capitalize()} desync report.")
    if found["format"] != REPORT_FORMAT:
        raise ReportError(
            f"{path} is in report format {found['format']}, "
            f"and this version of {game.capitalize()} reads format {REPORT_FORMAT}."
        )
    found.setdefault("digest", "")
    kinds = {"peer": str, "system": dict, "move": int, "state": dict, "record": str, "digest": str}
    for name, kind in kinds.items():
        if type(found.get(name)) is not kind or not _is_shallow(found[name], MAX_STATE_DEPTH):
            raise ReportError(f"{path} is damaged: its '{name}' is missing or malformed.")
    try:
        record = base64.b64decode(found["record"], validate=True)
    except ValueError as error:
        raise ReportError(f"{path} is damaged: its 'record' is missing or malformed.") from error
    system = {name: str(value) for name, value in found["system"].items()}
    return Report(found["peer"], system, found["move"], found["state"], record, found["digest"])


def _is_shallow(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_shallow(item, levels - 1) for item in inner)
