"""The creator's side of the lobby: it publishes the terms and carries the draw between the guests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.links.locking import Locking
from protocol.links.rates import Allowance
from protocol.lobby.roster import Roster
from protocol.lobby.seed import SeedDraw
from protocol.local import Local
from protocol.problems import Problem, problem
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
from protocol.wire.statuses import Watcher
from protocol.wire.terms import EventTable, Seat, Terms, TimeBank


class Hosting:
    def __init__(self, rules: Rules[Any], local: Local, links: Links, locking: Locking, terms: Terms) -> None:
        self.terms = terms
        self.draw: SeedDraw | None = None
        self._roster = Roster(rules.colours, rules.max_seats, terms.position)
        self._rules = rules
        self._local, self._outbox = local, local.outbox
        self._links = links
        self._locking = locking
        self._allowances: dict[Link, Allowance] = {}
        self._refused: Terms | None = None

    @property
    def game(self) -> bytes:
        return self.terms.game

    @property
    def capacity(self) -> int:
        return self._roster.capacity

    @property
    def least_seats(self) -> int:
        """How many it takes to start."""
        return self.capacity if self.terms.position else self._rules.min_seats

    @property
    def watchers(self) -> tuple[Watcher, ...]:
        unseated = (link for link in self._links.admitted() if link.key not in self.terms.keys)
        return tuple(Watcher(link.key, link.join.name) for link in unseated if link.join)[
            : limits.MAX_SPECTATORS
        ]

    def expect(self, seats: Sequence[Seat]) -> None:
        """The seats of the game before a rematch. Their keys need no passphrase, and keep their colours."""
        self._roster.expect(seats)

    def knows(self, key: bytes) -> bool:
        return self._roster.knows(key)

    def refusal(self) -> str | None:
        """Why a newcomer cannot have a seat, if so."""
        if self.draw:
            return "started"
        return "full" if self._roster.full else None

    def welcome(self, link: Link, name: str | None) -> None:
        if self.draw and link.key in self.terms.keys:
            # On a new link, it has missed whatever went out on the old one.
            self._abort(link.key)
        if name is None or link.key in self.terms.keys or self._roster.restore(link.key):
            self._publish()
        else:
            self._grant(link.key, AddSeat(name, None))

    def request(self, request: SeatRequest) -> None:
        if denial := self._grant(self._local.key, request):
            self._outbox.report(problem(denial))

    def set_setup(self, setup: dict[str, Any]) -> None:
        self._rules.check_setup(setup)
        if self.terms.position:
            self._outbox.report(problem("position-fixed"))
        elif not self.draw:
            self._publish(setup=setup, fingerprint=self._rules.fingerprint_of(setup))

    def set_shuffled(self, shuffled: bool) -> None:
        """From a position: whether the chance to come is drawn afresh."""
        if self.terms.position and self.terms.position.can_be_shuffled(self._rules) and not self.draw:
            self._publish(position=replace(self.terms.position, shuffled=shuffled))

    def set_clock(self, seconds: int | None) -> None:
        if not self.draw:
            self._publish(clock=seconds)

    def set_bank(self, bank: TimeBank | None) -> None:
        if not self.draw:
            self._publish(bank=bank)

    def set_event(self, event: EventTable) -> None:
        if not self.draw:
            self._publish(event=event)

    def set_order(self, seat_ids: Sequence[int]) -> None:
        """Of play. Seats that it leaves out follow by lot."""
        if not self.draw:
            self._publish(order=tuple(seat_ids))

    def set_anyone_watches(self, anyone: bool) -> None:
        """Whether watchers need not ask, once the game has started."""
        if not self.draw:
            self._publish(anyone_watches=anyone)

    def send_out(self, watcher: bytes) -> None:
        if watcher not in self.terms.keys and (link := self._links.to(watcher)):
            self._links.close(link, "removed", bye="removed")

    def set_name(self, name: str) -> None:
        if not self.draw:
            self._publish(name=name)

    def set_lock(self, lock: Lock | None) -> None:
        """Players keep their seats. Spectators have to come in again."""
        if self.draw or lock == self._locking.lock:
            return
        for link in self._links.admitted() if lock else ():
            if link.key not in self.terms.keys:
                self._links.close(link, "passphrase-needed", bye="passphrase-needed")
        self._locking.lock = lock
        self._publish()

    def set_capacity(self, capacity: int) -> None:
        least, most = max(self._rules.min_seats, len(self.terms.seats)), self._rules.max_seats
        if self.terms.position and capacity != self.capacity:
            self._outbox.report(problem("position-fixed"))
        elif least <= capacity <= most:
            self._roster.capacity = capacity
            self._publish()
        else:
            self._outbox.report(problem("bad-capacity", least=least, most=most))

    def start(self) -> None:
        if len(self.terms.seats) < self.least_seats:
            self._outbox.report(problem("too-few", least=self.least_seats))
        elif not self.draw and self._seat_partners():
            terms = replace(self.terms, attempt=self.terms.attempt + 1, date=self._local.clock.date)
            self.draw = SeedDraw(terms, self._local.identity, self._local.entropy, self._local.clock.now)
            self._publish(attempt=terms.attempt, date=terms.date)
            self._contribute(self.draw)

    def _seat_partners(self) -> bool:
        """False if these players cannot play the set-up. That is said once, since a host may keep trying."""
        terms, opposite = self.terms, self._rules.opposite
        try:
            pairs = opposite(terms.setup, [seat.colour for seat in terms.seats]) if opposite else ()
        except ValueError as error:
            if terms != self._refused:
                self._outbox.report(problem("cannot-start", reason=str(error)))
            self._refused = terms
            return False
        self.terms = replace(terms, opposite=pairs)
        return True

    def receive(self, link: Link, message: Message) -> None:
        if isinstance(message, SeatRequest):
            fresh = Allowance(limits.SEAT_REQUEST_BURST, limits.SEAT_REQUESTS_PER_SECOND)
            if not self._allowances.setdefault(link, fresh).spend(self._local.clock.now):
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

    def closed(self, link: Link, why: str | Problem) -> None:
        self._allowances.pop(link, None)
        if link.admitted and link.key in self.terms.keys:
            self._unseat(link.key, may_return=isinstance(why, str) and not link.bye)
        elif link.admitted:
            self._publish()

    def tick(self) -> None:
        now = self._local.clock.now
        if self.draw and now - self.draw.began > limits.START_SECONDS:
            late = self.draw.missing()
            self._abort(*late)
            for key in late:
                # One that has fallen silent is asleep or cut off. One that has not is holding back.
                link = self._links.to(key)
                self._unseat(key, may_return=not link or now - link.heard > limits.SILENCE_SECONDS)

    def _contribute(self, draw: SeedDraw) -> None:
        for share in draw.contribute():
            if not isinstance(share, Seal):
                self._links.broadcast(share)

    def _abort(self, *keys: bytes) -> None:
        self.draw = None
        self._links.broadcast(Abort(keys))
        self._outbox.report(problem("start-aborted", who=self.terms.names_of(*keys)))
        self._publish()

    def _unseat(self, key: bytes, *, may_return: bool) -> None:
        if self.draw:
            self._abort(key)
        if may_return:
            self._roster.drop(key)
        else:
            self._roster.remove(*self._roster.of(key))
        link = self._links.to(key)
        self._publish(but=link)
        if link:
            self._links.close(link, "removed", bye=None if may_return else "removed")

    def _grant(self, key: bytes, request: SeatRequest) -> str | None:
        """Carry out the request of the peer `key`, or return the code of the reason not to."""
        if self.draw:
            return "started"
        denial = None
        if isinstance(request, AddSeat):
            denial = self._roster.add(key, request)
        elif not (seat := next((seat for seat in self.terms.seats if seat.id == request.id), None)):
            # Two requests crossed, and the seat has gone.
            return None
        elif seat.key != key and not self._may_overrule(key, request):
            return "not-yours"
        elif isinstance(request, EditSeat):
            denial = self._roster.edit(seat, request)
        elif seat.key != key and self._roster.of(seat.key) == (seat,):
            self._unseat(seat.key, may_return=False)
            return None
        else:
            self._roster.remove(seat)
        if not denial:
            self._publish()
        return denial

    def _may_overrule(self, key: bytes, request: EditSeat | RemoveSeat) -> bool:
        """The host may remove anyone, and deals the places of a position."""
        deals = isinstance(request, EditSeat) and self.terms.position is not None and not request.name
        return key == self._local.key and (deals or isinstance(request, RemoveSeat))

    def _publish(self, but: Link | None = None, **changes: Any) -> None:
        self.terms = replace(self.terms, seats=self._roster.seats, **changes)
        lobby = Lobby(self.terms, self.capacity, bool(self.draw), self._locking.lock, self.watchers)
        self._links.broadcast(lobby, but=but)
