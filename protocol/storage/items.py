"""The bytes of a record and of a key's journal, for any game: CBOR values, one after another. No I/O."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic

from protocol.problems import Problem
from protocol.replication.evidence import judge, stop_in_record
from protocol.replication.log import Diverged, Illegal, Log
from protocol.replication.so_far import GameSoFar
from protocol.rules import M, Rules
from protocol.wire.chapters import TAKE_BACK, Chapter, Vote
from protocol.wire.codec import Malformed, Truncated, decode, encode, end_of_value
from protocol.wire.entries import Signed, Step
from protocol.wire.messages import Desync, Fork, Item, Note, from_data, to_data
from protocol.wire.terms import Opening

# How entries, draws, chapters and votes begin: the length of the array, and its kind as CBOR text.
STEP_START = re.compile(
    rb"[\x88-\x8c]\x65(?P<entry>entry)|\x89\x64draw|\x83\x67(?P<chapter>chapter)|\x84\x64vote"
)
_UNEXPECTED = "an item that this version does not expect there"


class Damaged(Malformed):
    """More than a torn last write. `number` is that of the entry that was due at the byte `offset`."""

    def __init__(self, cause: Malformed, offset: int, number: int = 0) -> None:
        super().__init__(f"an illegal move ({cause})" if isinstance(cause, Illegal) else str(cause))
        self.offset, self.number = offset, number


@dataclass(frozen=True)
class Replayed(Generic[M]):
    """A record as the protocol takes it up again."""

    log: Log[M]
    evidence: Desync | Fork | None
    stopped: Problem | None
    # What follows `whole_bytes` is a torn write, to be cut off before appending.
    whole_bytes: int
    torn_bytes: int


def encode_items(items: Iterable[Item | Note]) -> bytes:
    return b"".join(encode(to_data(item)) for item in items)


def is_torn(data: bytes, offset: int) -> bool:
    """Whether all from `offset` on is the start of one item, as a kill or a power cut leaves it."""
    if STEP_START.search(data, offset + 1):
        # A damaged length can also make an item seem to run off the end, but others follow it.
        return False
    try:
        # Some file systems grow the file first, and a power cut then leaves zeros in place of the data.
        end_of_value(data[offset:].rstrip(b"\0"))
    except Malformed as error:
        return isinstance(error, Truncated)
    return False


def items_in(data: bytes, offset: int = 0) -> Iterator[tuple[Item, int]]:
    """Each item, checked for its shape only, with the offset of its end. Raises Malformed."""
    while offset < len(data):
        start, offset = offset, end_of_value(data, offset)
        item = from_data(decode(data[start:offset]), allow_extra=False)
        if not isinstance(item, Item):
            raise Malformed(_UNEXPECTED)
        yield item, offset


def read_log(rules: Rules[M], data: bytes, offset: int = 0, to: int | None = None) -> Replayed[M]:
    """Replay the record that starts at `offset`, or as far as move `to`. Raises Damaged."""
    log: Log[M] | None = None
    evidence, stopped, torn = None, None, 0
    settled = 0 if to is None else _last_taken_back(to, data, offset)
    try:
        for item, end in items_in(data, offset):
            if log is None and isinstance(item, Opening):
                log = Log(rules, item)
            elif log is not None and isinstance(item, Step):
                log.append(item)
            elif log is not None and isinstance(item, Desync | Fork):
                evidence, stopped = item, stop_in_record(log, item)
            else:
                raise Malformed(_UNEXPECTED)
            offset = end
            if to is not None and log.moves >= to and offset >= settled and not log.draw_due:
                break
        if log is None:
            raise Truncated("a value that is cut short")
    except Malformed as error:
        if (
            log
            and to is not None
            and log.moves >= to
            and offset >= settled
            and not isinstance(error, Diverged)
        ):
            # All that was asked for is sound, but for its draw.
            return Replayed(log, evidence, stopped, offset, 0)
        if log and isinstance(error, Diverged) and (disputed := _disputed(log, data, offset)):
            return disputed
        # An entry that got as far as the rules was rightly signed, and so was whole.
        if log is None or isinstance(error, Illegal | Diverged) or not is_torn(data, offset):
            raise Damaged(error, offset, 0 if log is None else log.moves + 1) from error
        torn = len(data) - offset
    return Replayed(log, evidence, stopped, offset, torn)


def read_so_far(rules: Rules[M], data: bytes, offset: int = 0) -> GameSoFar:
    """The moves as signed, whether or not they replay here. Raises Damaged.

    One that is only in a desync notice comes last, with the digest that the notice gives.
    """
    try:
        opening, end = next(items_in(data, offset), (None, offset))
        if not isinstance(opening, Opening):
            raise Malformed("no opening")
        opening.check(rules)
        so_far = GameSoFar(rules, opening)
    except Malformed as error:
        raise Damaged(error, offset) from error
    head, offset, steps = opening.hash, end, list[Step]()
    try:
        for item, end in items_in(data, offset):
            step = item.entry if isinstance(item, Desync) and item.entry.previous == head else item
            if isinstance(step, Step):
                _check_signatures(so_far, step, head)
                head = step.hash
                steps.append(step)
            if isinstance(step, Signed):
                so_far.add(replace(step, digest=item.digest) if isinstance(item, Desync) else step)
            elif isinstance(step, Chapter) and step.proposal.change:
                so_far.make(step.proposal.change)
            offset = end
    except Malformed as error:
        if not is_torn(data, offset):
            raise Damaged(error, offset, so_far.moves + 1) from error
    if rules.draw:
        # Only a match can tell what was drawn, so this goes as far as the moves are legal here.
        with suppress(Malformed):
            log = Log(rules, opening)
            so_far.draws = log.so_far.draws
            for step in steps:
                log.append_unchecked(step)
    return so_far


def _check_signatures(so_far: GameSoFar, step: Step, head: bytes) -> None:
    keys = so_far.terms.keys
    if step.previous != head or (isinstance(step, Signed) and not any(map(step.is_signed_by, keys))):
        raise Malformed("a move that is out of place, or that no player signed")
    if isinstance(step, Chapter):
        step.check(keys)
        if step.proposal.change and not so_far.allows(step.proposal.change, step.proposal.holders):
            raise Malformed("a change that this game does not allow")


def _last_taken_back(move: int, data: bytes, offset: int) -> int:
    """The end of the last chapter that undoes that move. Only the one made after it stands."""
    found = 0
    if data.find(encode(TAKE_BACK), offset) >= 0:
        with suppress(Malformed):
            for item, end in items_in(data, offset):
                change = item.proposal.change if isinstance(item, Chapter) else None
                found = end if change and change.kind == TAKE_BACK and change.number < move else found
    return found


def _disputed(log: Log[M], data: bytes, offset: int) -> Replayed[M] | None:
    """The record of the peer that went wrong in a desync is not damaged. It opens before that move."""
    with suppress(Malformed):
        for item, end in items_in(data, offset):
            if isinstance(item, Desync) and log.follows(item.entry):
                return Replayed(log.up_to(log.head), item, judge(log, item), end, len(data) - end)
    return None


def read_note(value: object, key: bytes) -> Note:
    note = from_data(value, allow_extra=False)
    if (
        not isinstance(note, Note)
        or (isinstance(note, Signed) and not note.is_signed_by(key))
        or (isinstance(note, Vote) and not note.proposal.is_signed_by(key, note.signature))
    ):
        raise Malformed("a note that this key did not make")
    return note


def read_notes(data: bytes, key: bytes) -> tuple[list[Note], int]:
    """The journal of `key`, and how many of its bytes are whole. Raises Damaged."""
    notes, offset = [], 0
    try:
        while offset < len(data):
            end = end_of_value(data, offset)
            notes.append(read_note(decode(data[offset:end]), key))
            offset = end
    except Malformed as error:
        if not is_torn(data, offset):
            raise Damaged(error, offset) from error
    return notes, offset
