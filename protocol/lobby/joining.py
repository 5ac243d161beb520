"""A guest's side of the lobby: from the first dial until it holds entry 0."""

from collections.abc import Sequence
from typing import Any

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.lobby.draw import Draw
from protocol.problems import CAUSES, TIMED_OUT, Problem, problem
from protocol.rules import Rules
from protocol.wire.addresses import Address
from protocol.wire.codec import Malformed
from protocol.wire.messages import Abort, Commit, Denied, Lobby, Message, Reveal, SeatRequest
from protocol.wire.terms import Opening, Terms

_REFUSALS = ("full", "started", "crowded", "removed", "not-host", "other-game")
_LOCKED = ("passphrase-needed", "passphrase-wrong")
_DENIALS = ("full", "started", "colour-taken", "not-yours")


class Joining:
    def __init__(
        self,
        rules: Rules[Any],
        links: Links,
        entropy: bytes,
        addresses: Sequence[Address],
        name: str | None,
        patience: float,
    ) -> None:
        self.name = name
        self.terms: Terms | None = None
        self.capacity = rules.max_seats
        self.draw: Draw | None = None
        self.failure: Problem | None = None
        # The link by which we came in.
        self.gate: Link | None = None
        self._rules = rules
        self._links = links
        self._entropy = entropy
        self._addresses = addresses
        self._next_dial = links.now
        self._give_up = links.now + patience
        self._last_attempt = 0
        self._last_word = problem(TIMED_OUT, address=addresses[0] if addresses else "any address")
        # The failure to report if nobody lets us in, in place of the last one met.
        self.if_unanswered: Problem | None = None
        self._requests: list[SeatRequest] = []

    def request(self, request: SeatRequest) -> None:
        self._requests.append(request)
        self.send_requests()

    def send_requests(self) -> None:
        """Those made before we were connected have waited for this."""
        while self.gate and self._requests:
            self._links.send(self.gate, self._requests.pop(0))

    def also_try(self, addresses: Sequence[Address]) -> None:
        self._addresses = tuple(dict.fromkeys([*addresses, *self._addresses]))[: limits.MAX_ADDRESSES]

    def tick(self) -> None:
        now = self._links.now
        if self.draw and now - self.draw.began > 2 * limits.START_SECONDS:
            # The host should have called it off by now, so it is the host that is holding back.
            self.failure = problem("start-aborted", who=self._host_name(self.draw.terms))
        if self.gate:
            return
        if now > self._give_up:
            if not any(link.target for link in self._links.all.values()):
                self.failure = self.if_unanswered or self._last_word
        elif now >= self._next_dial:
            self._next_dial = now + limits.REDIAL_SECONDS
            for address in self._addresses:
                self._links.dial(address, None)

    def receive(self, link: Link, message: Message) -> None:
        if link is not self.gate:
            # A player who already has entry 0. Catching up will repeat whatever matters.
            return
        if isinstance(message, Lobby):
            self._update(message)
        elif isinstance(message, Denied) and message.reason in _DENIALS:
            self._links.report(problem(message.reason))
        elif isinstance(message, Abort) and self.terms and set(message.missing) <= set(self.terms.keys):
            self.draw = None
            self._links.report(problem("start-aborted", who=self.terms.names_of(*message.missing)))
        elif isinstance(message, Commit | Reveal) and self.draw:
            self.draw.take(message)
            self._contribute(self.draw)

    def check(self, opening: Opening) -> None:
        """A player accepts only the opening of the draw under way; a spectator, any of this game."""
        if opening.terms.game != self._links.game:
            raise Malformed("the opening of another game")
        key = self._links.identity.key
        seated = key in opening.terms.keys or (self.terms and key in self.terms.keys)
        if seated and not (self.draw and self.draw.terms == opening.terms):
            raise Malformed("an opening that was not agreed")

    def closed(self, link: Link, why: str | Problem) -> None:
        if link is self.gate:
            if self.draw and self.draw.sealed and isinstance(why, str):
                # The host may have got entry 0 out to another player, who will bring it.
                return
            if not self.terms and why in CAUSES and self._links.now < self._give_up:
                # A poor network cut the handshake short, and there is time to try again.
                self.gate = None
                return
            self.failure = self._explain(link, why)
        elif link.target and not self.gate and why != "duplicate":
            self._last_word = self._explain(link, why)
            if isinstance(why, Problem) and len(self._addresses) == 1:
                self.failure = why

    def _explain(self, link: Link, why: str | Problem) -> Problem:
        if isinstance(why, Problem):
            return why
        if why in _REFUSALS + _LOCKED:
            return problem(why, who=link.place) if why in ("not-host", "other-game") else problem(why)
        if self.draw:
            return problem("start-aborted", who=self._host_name(self.draw.terms))
        if self.terms:
            return problem("host-left")
        if why in CAUSES:
            return problem(why, address=link.place)
        if link.key:
            return problem("refused", who=link.place, reason=why)
        return problem("unreachable", address=link.place, reason=why)

    def _host_name(self, terms: Terms) -> str:
        assert self.gate
        return terms.names_of(self.gate.key) if self.gate.key in terms.keys else self.gate.place

    def _update(self, lobby: Lobby) -> None:
        terms = lobby.terms
        terms.check(self._rules)
        fits = len(terms.seats) <= lobby.capacity <= self._rules.max_seats
        if not fits or (terms.game, terms.fingerprint) != (self._links.game, self._rules.fingerprint):
            raise Malformed("a lobby that does not add up")
        if self.draw and (not lobby.starting or terms != self.draw.terms):
            # Or a host could draw again and again, unseen, until it liked the seed.
            raise Malformed("new terms in the middle of drawing the seed")
        self.terms, self.capacity = terms, lobby.capacity
        if lobby.starting and not self.draw and self._links.identity.key in terms.keys:
            if terms.attempt <= self._last_attempt:
                # Our secret for that attempt may be known already.
                raise Malformed("a start that was already tried")
            self._last_attempt = terms.attempt
            self.draw = Draw(terms, self._links.identity, self._entropy, self._links.now)
            self._contribute(self.draw)

    def _contribute(self, draw: Draw) -> None:
        assert self.gate
        for share in draw.contribute():
            self._links.send(self.gate, share)
