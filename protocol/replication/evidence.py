"""Signed proof that a game cannot go on."""

from typing import Any

from protocol.problems import Problem, problem
from protocol.replication.log import Log
from protocol.wire.codec import Malformed
from protocol.wire.entries import Signed
from protocol.wire.keys import is_signed
from protocol.wire.messages import Desync, Fork
from protocol.wire.terms import Terms


def author_of(terms: Terms, entry: Signed) -> bytes:
    author = next((key for key in terms.keys if entry.is_signed_by(key)), None)
    if author is None or entry.game != terms.game:
        raise Malformed("a move that nobody here made")
    return author


def judge(log: Log[Any], evidence: Desync | Fork) -> Problem | None:
    """Why `evidence` stops the game, or None if it does not. Malformed if it is false."""
    terms = log.terms
    entry = evidence.entry if isinstance(evidence, Desync) else evidence.first
    author = author_of(terms, entry)
    if isinstance(evidence, Fork):
        other = evidence.second
        # By hash, not by number: a player may rightly make a move 9 on each of two branches.
        if other.previous != entry.previous or other.hash == entry.hash or not other.is_signed_by(author):
            raise Malformed("a false claim of two moves")
        return problem("two-moves", who=terms.names_of(author), number=entry.number)
    if not is_signed(evidence.key, evidence.signature, "desync", entry.hash, evidence.digest):
        raise Malformed("a notice with a false signature")
    if evidence.key not in terms.keys:
        return None
    who = terms.names_of(evidence.key)
    return problem("desync", number=entry.number, who=who, author=terms.names_of(author))


def stop_in_record(log: Log[Any], evidence: Desync | Fork) -> Problem | None:
    """As `judge`, for evidence that was judged when it was written down.

    It may be about a latecomer on a branch that the record does not hold, and whom it cannot name.
    """
    entry = evidence.entry if isinstance(evidence, Desync) else evidence.first
    if not entry.chapter or entry.previous in log.positions:
        return judge(log, evidence)
    try:
        return judge(log, evidence) or problem("stopped-elsewhere", number=entry.number)
    except Malformed:
        return problem("stopped-elsewhere", number=entry.number)
