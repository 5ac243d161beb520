"""The creator's side of the lobby: it keeps the roster and carries the draw between the guests."""

from dataclasses import replace
from itertools import count
from typing import Any

from protocol import limits
from protocol.links.admission import spectators
from protocol.links.connections import Link, Links
from protocol.lobby.draw import Draw
from protocol.problems import problem
from protocol.rules import Rules
from protocol.wire.codec import Malformed
from protocol.wire.messages import (
    Abort,
    AddSeat,
    Denied,
    EditSeat,
    Lobby,
    Message,
    RemoveSeat,
    Seal,
    SeatRequest,
    Share,
)
from protocol.wire.passphrase import Lock
from protocol.wire.terms import Seat, Terms


class Hosting:
    def __init__(self, rules: Rules[Any], links: Links, entropy: bytes, terms: Terms) -> None:
        self.terms = terms
        self.capacity = rules.max_seats
        self.draw: Draw | None = None
        # The seats of the game before, in a rematch. Their keys need no passphrase, and keep their colours.
        self.expected: tuple[Seat, ...] = ()
        self._rules = rules
        self._links = links
        self._entropy = entropy
        self._key = links.identity.key
        self._seat_ids = count()

    def refusal(self, name: str | None) -> str | None:
        """Why a newcomer cannot come in, if so."""
        if name is None:
            return None
        if self.draw:
            return "started"
        return "full" if len(self.terms.seats) >= self.capacity else None

    def welcome(self, link: Link, name: str | None) -> None:
        if name is None or link.key in self.terms.keys:
            self._links.send(link, Lobby(self.terms, self.capacity, bool(self.draw)))
        else:
            self._grant(link.key, AddSeat(name, None))

    def request(self, request: SeatRequest) -> None:
        if denial := self._grant(self._key, request):
            self._links.report(problem(denial))

    def set_setup(self, setup: dict[str, Any]) -> None:
        self._rules.check_setup(setup)
        if not self.draw:
            self._publish(setup=setup)

    def set_name(self, name: str) -> None:
        if not self.draw:
            self._publish(name=name)

    def set_lock(self, lock: Lock | None) -> None:
        """Players keep their seats. Spectators have to come in again."""
        if self.draw or lock == self.terms.lock:
            return
        self._links.salt = lock.salt if lock else None
        for link in spectators(self._links, self.terms) if lock else ():
            self._links.close(link, "passphrase-needed", bye="passphrase-needed")
        self._publish(lock=lock)

    def set_capacity(self, capacity: int) -> None:
        least, most = max(self._rules.min_seats, len(self.terms.seats)), self._rules.max_seats
        if least <= capacity <= most:
            self.capacity = capacity
            self._publish()
        else:
            self._links.report(problem("bad-capacity", least=least, most=most))

    def start(self) -> None:
        if len(self.terms.seats) < self._rules.min_seats:
            self._links.report(problem("too-few", least=self._rules.min_seats))
        elif not self.draw:
            terms = replace(self.terms, attempt=self.terms.attempt + 1)
            self.draw = Draw(terms, self._links.identity, self._entropy, self._links.now)
            self._publish(attempt=terms.attempt)
            self._contribute(self.draw)

    def receive(self, link: Link, message: Message) -> None:
        if isinstance(message, SeatRequest):
            if not link.requests.spend(self._links.now):
                raise Malformed("too many requests")
            if denial := self._grant(link.key, message):
                self._links.send(link, Denied(denial))
        elif not isinstance(message, Share) or message.key != link.key:
            raise Malformed("a message that a guest may not send")
        elif self.draw and message.attempt == self.terms.attempt:
            self.draw.take(message)
            if not isinstance(message, Seal):
                self._links.broadcast(message, but=link)
            self._contribute(self.draw)

    def lost(self, link: Link) -> None:
        if link.key in self.terms.keys:
            self._drop(link.key)

    def tick(self) -> None:
        if self.draw and self._links.now - self.draw.began > limits.START_SECONDS:
            self._drop(*self.draw.missing())

    def _contribute(self, draw: Draw) -> None:
        for share in draw.contribute():
            if not isinstance(share, Seal):
                self._links.broadcast(share)

    def _drop(self, *keys: bytes) -> None:
        if self.draw:
            self.draw = None
            self._links.broadcast(Abort(keys))
            self._links.report(problem("start-aborted", who=self.terms.names_of(*keys)))
        self._publish(seats=tuple(seat for seat in self.terms.seats if seat.key not in keys))
        for key in keys:
            if link := self._links.to(key):
                self._links.close(link, "removed", bye="removed")

    def _grant(self, key: bytes, request: SeatRequest) -> str | None:
        """Carry out the request of the peer `key`, or return the code of the reason not to."""
        if self.draw:
            return "started"
        if isinstance(request, AddSeat):
            return self._add(key, request)
        seat = next((seat for seat in self.terms.seats if seat.id == request.id), None)
        if seat is None:
            # Two requests crossed, and the seat has gone.
            return None
        if seat.key != key and not (key == self._key and isinstance(request, RemoveSeat)):
            return "not-yours"
        if isinstance(request, EditSeat):
            return self._edit(seat, request)
        others = tuple(other for other in self.terms.seats if other is not seat)
        if seat.key != key and all(other.key != seat.key for other in others):
            self._drop(seat.key)
        else:
            self._publish(seats=others)
        return None

    def _add(self, key: bytes, request: AddSeat) -> str | None:
        if len(self.terms.seats) >= self.capacity:
            return "full"
        name = self._unique(request.name, None)
        before = {seat.colour: seat.name for seat in self.expected}
        colour = min(self._free_colours(), key=lambda free: (before.get(free) != name, free in before))
        seat = Seat(next(self._seat_ids), key, name, colour, request.bot)
        self._publish(seats=(*self.terms.seats, seat))
        return None

    def _edit(self, seat: Seat, request: EditSeat) -> str | None:
        if request.colour not in (None, seat.colour, *self._free_colours()):
            return "colour-taken"
        name = self._unique(request.name or seat.name, seat)
        edited = replace(seat, name=name, colour=request.colour or seat.colour)
        self._publish(seats=tuple(edited if other is seat else other for other in self.terms.seats))
        return None

    def _free_colours(self) -> list[str]:
        taken = {seat.colour for seat in self.terms.seats}
        return [colour for colour in self._rules.colours if colour not in taken]

    def _unique(self, wanted: str, own: Seat | None) -> str:
        taken = {seat.name for seat in self.terms.seats if seat is not own}
        name, numbers = wanted, count(2)
        while name in taken:
            name = f"{wanted[: limits.MAX_NAME_CHARS - 3]} {next(numbers)}"
        return name

    def _publish(self, **changes: Any) -> None:
        self.terms = replace(self.terms, **changes)
        self._links.broadcast(Lobby(self.terms, self.capacity, bool(self.draw)))
