"""What a peer says for the time being. None of it is in the log, and each key's latest replaces its last."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from protocol.limits import MAX_ANSWERS, MAX_KNOCKS, MAX_SEATS, MAX_SPECTATORS, MAX_WATCHERS_REMEMBERED
from protocol.wire.chapters import Change
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.schema import Count, Hash, Key, MoveText, Name, Signature, sized

_Answers = Annotated[tuple[Hash, ...], sized(0, MAX_ANSWERS)]
WatcherKeys = Annotated[tuple[Key, ...], sized(0, MAX_WATCHERS_REMEMBERED)]


@dataclass(frozen=True)
class Request:
    """Asks the table to agree to `change`."""

    # Tells it from an earlier request for the same.
    nonce: Hash
    change: Change
    # For a take-back, the first entry to be undone.
    about: Hash | None
    # Who asks, if others at the same computer have yet to agree. That computer's yes is then needed too.
    seat: Count | None = None

    @cached_property
    def id(self) -> bytes:
        return hash_of("request", self)


@dataclass(frozen=True)
class Watcher:
    """Someone without a seat. The name is only what they call themselves."""

    key: Key
    name: Name


Watchers = Annotated[tuple[Watcher, ...], sized(0, MAX_SPECTATORS)]


@dataclass(frozen=True)
class Status:
    key: Key
    serial: Count = 0
    request: Request | None = None
    # Requests, by id: those that its person has said yes or no to, and those that it accepts unasked.
    agrees: _Answers = ()
    declines: _Answers = ()
    goes_along: _Answers = ()
    # The table is on a break while the highest of all players' is odd.
    breaks: Count = 0
    break_seat: Count | None = None
    # A bot on this peer's own computer plays for all its people, or for those in these seats.
    away: bool = False
    away_seats: Annotated[tuple[Count, ...], sized(0, MAX_SEATS)] = ()
    # It runs with nobody there to ask.
    unattended: bool = False
    rematch: bool = False
    # Each goes up by one for every time that it is done.
    nudges: Count = 0
    pointings: Count = 0
    # Whose the last of those, or the last no, was, where people share a computer.
    gesture_seat: Count | None = None
    # What was last pointed at, in the game's own words.
    place: MoveText | None = None
    # What a spectator calls itself.
    name: Name | None = None
    # Those who are linked to this player, and those who wait at its door.
    watching: Watchers = ()
    knocking: Annotated[tuple[Watcher, ...], sized(0, MAX_KNOCKS)] = ()
    let_in: WatcherKeys = ()
    sent_out: WatcherKeys = ()
    # For the next chapter: a seat that it plays gives up.
    forfeit: Change | None = None
    signature: Signature = bytes(64)

    @property
    def unsigned(self) -> "Status":
        return replace(self, signature=bytes(64))

    def is_genuine(self, game: bytes) -> bool:
        return is_signed(self.key, self.signature, "status", game, self.unsigned)
