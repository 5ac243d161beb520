"""What the core asks of whoever drives it. Effects must be carried out in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from protocol.problems import Problem
from protocol.wire.addresses import Address
from protocol.wire.cipher import Cipher
from protocol.wire.codec import frame
from protocol.wire.messages import Item, Message, Note, to_body


@dataclass(frozen=True)
class Write:
    """Add `item` to the record. It must be on disk before any later `Send` leaves."""

    item: Item


@dataclass(frozen=True)
class Rewrite:
    """Keep a copy of the record, and then replace it, all at once, with `items`."""

    items: tuple[Item, ...]


@dataclass(frozen=True)
class Remember:
    """Add `note` to the key file. It must be on disk before any later `Write` or `Send`."""

    note: Note


@dataclass(frozen=True)
class Send:
    link: int
    message: Message
    # None for the greeting.
    cipher: Cipher | None = None

    def frame(self) -> bytes:
        """The bytes to send. Call it once, and in order, as a cipher counts its frames."""
        body = to_body(self.message)
        return frame(self.cipher.encrypt(body) if self.cipher else body)


@dataclass(frozen=True)
class Dial:
    """Connect, then call the switchboard's `connected` or `closed` with `link`."""

    link: int
    address: Address


@dataclass(frozen=True)
class Close:
    """Deliver what was sent on `link`, if that is quick, and close it."""

    link: int


@dataclass(frozen=True)
class Report:
    problem: Problem


Effect = Write | Rewrite | Remember | Send | Dial | Close | Report


class Store(Protocol):
    """A record and a key file. Each method returns once its data is on disk."""

    def remember(self, notes: Sequence[Note]) -> None: ...

    def write(self, items: Sequence[Item]) -> None: ...

    def rewrite(self, items: Sequence[Item]) -> None: ...


def persist(effects: Sequence[Effect], store: Store) -> None:
    """Carry out the disk's share of a batch, ahead of the rest: that is safe, and saves on fsyncs."""
    if notes := [effect.note for effect in effects if isinstance(effect, Remember)]:
        store.remember(notes)
    items: list[Item] = []
    for effect in effects:
        if isinstance(effect, Write):
            items.append(effect.item)
        elif isinstance(effect, Rewrite):
            if items:
                store.write(items)
            store.rewrite(effect.items)
            items = []
    if items:
        store.write(items)
