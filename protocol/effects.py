"""What the core asks of whoever drives it. Effects must be carried out in order."""

from dataclasses import dataclass

from protocol.addresses import Address
from protocol.messages import Item, Message
from protocol.problems import Problem


@dataclass(frozen=True)
class Write:
    """Add `item` to the record. It must be on disk before any later `Send` leaves."""

    item: Item


@dataclass(frozen=True)
class Send:
    link: int
    message: Message


@dataclass(frozen=True)
class Dial:
    """Connect, then call `Peer.connected` or `Peer.closed` with `link`."""

    link: int
    address: Address


@dataclass(frozen=True)
class Close:
    """Deliver what was sent on `link`, if that is quick, and close it."""

    link: int


@dataclass(frozen=True)
class Report:
    problem: Problem


Effect = Write | Send | Dial | Close | Report
