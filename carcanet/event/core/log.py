"""An event's log: a chain of acts, each signed by whoever was the organiser."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from carcanet.event.core import acts
from carcanet.event.core.state import EventState
from carcanet.event.problems import EventError
from carcanet.expansions import setup_from_data
from protocol.wire.codec import Malformed, decode, encode, end_of_value
from protocol.wire.keys import Identity, hash_of, is_signed
from protocol.wire.schema import pack, unpack
from protocol.wire.terms import UnknownSetup

# The largest field, over the most rounds, writes under 2,000.
MAX_ENTRIES = 4000
_NAMES = {kind: name for name, kind in acts.KINDS.items()}


class Rank(NamedTuple):
    """Where an event went on in two places, everybody follows the log with the highest. It never falls."""

    # Tables with a result, so that carrying on from an old copy undoes no play.
    results: int
    rounds: int
    times_carried_on: int
    entries: int
    head: bytes


class EventLog:
    """An entry is the CBOR array [kind, fields, signature]. The signature also covers the entry before."""

    def __init__(self, first: bytes) -> None:
        """Raises Malformed."""
        opened, signature = _read(first)
        if not isinstance(opened, acts.Opened):
            raise Malformed("an event that was never opened")
        _check(opened, signature, opened.key, b"")
        self.state = EventState(opened)
        self.entries = [first]
        # The hash of the log up to each entry.
        self.heads = [_head(b"", opened)]

    @classmethod
    def open(cls, opened: acts.Opened, identity: Identity) -> Self:
        return cls(_entry(opened, identity, b""))

    @classmethod
    def of(cls, entries: list[bytes]) -> Self:
        """Raises Malformed."""
        if not entries:
            raise Malformed("an event that was never opened")
        log = cls(entries[0])
        for entry in entries[1:]:
            log.append(entry)
        return log

    @property
    def head(self) -> bytes:
        return self.heads[-1]

    @property
    def rank(self) -> Rank:
        state = self.state
        results = sum(table.result is not None for each in state.rounds for table in each.tables)
        return Rank(results, len(state.rounds), state.times_carried_on, len(self.entries), self.head)

    def write(self, act: acts.Act, identity: Identity) -> None:
        """EventError, with nothing changed, if it is not allowed."""
        if identity.key != self._author(act):
            raise EventError("not-organiser")
        entry = _entry(act, identity, self.head)
        try:
            # As every other computer will read it.
            checked = _read(entry)[0]
        except Malformed as error:
            raise EventError("out-of-range", reason=error) from error
        self._add(checked, entry)

    def append(self, entry: bytes) -> None:
        """Another computer's, or a file's. Malformed, with nothing changed, if it does not belong here."""
        act, signature = _read(entry)
        _check(act, signature, self._author(act), self.head)
        try:
            self._add(act, entry)
        except EventError as error:
            raise Malformed(f"an entry that the event does not allow ({error.problem.code})") from error

    def _author(self, act: acts.Act) -> bytes:
        return act.key if isinstance(act, acts.CarriedOn) else self.state.organiser_key

    def _add(self, act: acts.Act, entry: bytes) -> None:
        if len(self.entries) >= MAX_ENTRIES:
            raise EventError("event-too-long", most=MAX_ENTRIES)
        self.state.apply(act)
        self.entries.append(entry)
        self.heads.append(_head(self.head, act))


def entries_in(data: bytes, offset: int = 0) -> Iterator[bytes]:
    """Raises Malformed, after the whole ones."""
    while offset < len(data):
        start, offset = offset, end_of_value(data, offset)
        yield data[start:offset]


def _head(previous: bytes, act: acts.Act) -> bytes:
    return hash_of("event entry", previous, _NAMES[type(act)], act)


def _entry(act: acts.Act, identity: Identity, previous: bytes) -> bytes:
    return encode([_NAMES[type(act)], pack(act), identity.sign("event entry", _head(previous, act))])


def _read(entry: bytes) -> tuple[acts.Act, bytes]:
    match decode(entry):
        case [str(kind), fields, bytes(signature)] if kind in acts.KINDS and len(signature) == 64:
            return unpack(acts.KINDS[kind], fields), signature
    raise Malformed("something that is no entry of an event")


def _check(act: acts.Act, signature: bytes, author: bytes, previous: bytes) -> None:
    if not is_signed(author, signature, "event entry", _head(previous, act)):
        raise Malformed("an entry that the organiser did not sign")
    if isinstance(act, acts.Opened | acts.Replanned):
        try:
            setup_from_data(act.plan.setup)
        except ValueError as error:
            raise UnknownSetup(error) from error
