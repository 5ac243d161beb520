"""Carcassonne's desync reports."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

from carcanet.engine import RULES_VERSION
from carcanet.records.files import write_whole
from carcanet.records.format import header
from carcanet.records.match import Match, rules
from protocol.replication.log import Log
from protocol.storage import report as any_game
from protocol.storage.report import MAX_STATE_DEPTH, REPORT_FORMAT, Report, ReportError, Snapshot, is_report
from protocol.wire.entries import Signed
from protocol.wire.messages import Desync

__all__ = [
    "MAX_STATE_DEPTH",
    "REPORT_FORMAT",
    "Report",
    "ReportError",
    "is_report",
    "make_report",
    "parse_report",
    "write_report",
]


def make_report(log: Log[Match], notice: Desync, key: bytes) -> Report:
    """What the peer `key` knows of the desync that stopped it."""

    def kept(step: Signed) -> Snapshot | None:
        game = log.match.recent_game(step.digest)
        return (game.digest(), game.describe()) if game else None

    report = any_game.make_report(rules(), log, notice, key, kept)
    system = {**report.system, "rules": str(RULES_VERSION)}
    return replace(report, system=system, record=header() + report.record)


def write_report(path: Path, report: Report) -> None:
    """All of it or none. Raises RecordError."""
    write_whole(path, any_game.encode_report(report, rules().name))


def parse_report(data: bytes, path: Path) -> Report:
    """Raises ReportError, which names `path`. The record inside is not checked."""
    report = any_game.decode_report(data, path, rules().name)
    # Here the digest follows from the state, so a stored report without one gets it too.
    text = json.dumps(report.state, sort_keys=True, separators=(",", ":"))
    return replace(report, digest=hashlib.sha256(text.encode()).hexdigest())
