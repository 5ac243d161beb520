"""A guest's side of the lobby: from the first dial until it holds the opening."""

from collections.abc import Sequence
from typing import Any

from protocol import limits
from protocol.links import releases
from protocol.links.connections import Link, Links
from protocol.links.locking import Locking
from protocol.lobby.seed import SeedDraw
from protocol.local import Local
from protocol.problems import CAUSES, REFUSED, TIMED_OUT, Problem, problem
from protocol.rules import Rules
from protocol.wire.addresses import Address
from protocol.wire.codec import Malformed
from protocol.wire.messages import Abort, Commit, Denied, Lobby, Message, Reveal, SeatRequest, Welcome
from protocol.wire.statuses import Watcher
from protocol.wire.terms import Opening, Terms, UnknownSetup

_REFUSALS = ("full", "started", "crowded", "removed", "not-host", "other-game", "not-let-in", "sent-out")
_LOCKED = ("passphrase-needed", "passphrase-wrong")
_DENIALS = ("full", "started", "colour-taken", "not-yours")


class Joining:
    def __init__(
        self,
        rules: Rules[Any],
        local: Local,
        links: Links,
        locking: Locking,
        addresses: Sequence[Address],
        name: str | None,
        game: bytes | None,
        patience: float,
        if_unanswered: Problem | None = None,
    ) -> None:
        """`if_unanswered` is the failure if nobody lets us in, in place of the last one met."""
        self.game = game
        self.terms: Terms | None = None
        self.capacity = rules.max_seats
        self.draw: SeedDraw | None = None
        self.failure: Problem | None = None
        # The link by which we came in.
        self.gate: Link | None = None
        # We were in the lobby, have lost it, and are calling again.
        self.reconnecting = False
        self.watchers: tuple[Watcher, ...] = ()
        # Once that is known, nobody else can pose as the host.
        self.host_key: bytes | None = None
        # For a record that is fetched again: one of these must have signed the opening.
        self.vouchers: set[bytes] = set()
        self._name = name
        self._rules = rules
        self._local, self._clock = local, local.clock
        self._links = links
        self._locking = locking
        # The set-up's, as the peer that let us into a game under way has it.
        self._fingerprint: bytes | None = None
        self.addresses = tuple(addresses)
        self._next_dial = self._clock.now
        self._give_up = self._clock.now + patience
        self._last_attempt = 0
        self._last_word = problem(TIMED_OUT, address=addresses[0] if addresses else "any address")
        self._if_unanswered = if_unanswered
        self._requests: list[SeatRequest] = []

    @property
    def name(self) -> str | None:
        """What we ask for a seat as. Once we have had one, by its name."""
        key = self._local.key
        return self.terms.names_of(key) if self.terms and key in self.terms.keys else self._name

    def trusts(self, key: bytes) -> bool:
        """Whether we would come in by that peer. Any player will do, as the game may have begun."""
        return self.host_key in (None, key) or (self.terms is not None and key in self.terms.keys)

    def enter(self, link: Link) -> None:
        """We have asked to come in on `link`, which is now the way in."""
        assert link.hello
        self.gate, self.game = link, link.hello.game
        self._send_requests()

    def request(self, request: SeatRequest) -> None:
        self._requests.append(request)
        self._send_requests()

    def also_try(self, addresses: Sequence[Address]) -> None:
        self.addresses = tuple(dict.fromkeys([*addresses, *self.addresses]))[: limits.MAX_ADDRESSES_SOUGHT]

    def tick(self) -> None:
        now = self._clock.now
        if self.gate and not self.reconnecting:
            if self.draw and now - self.draw.began > 2 * limits.START_SECONDS:
                # The host is there and should have called it off by now, so it is the one holding back.
                self.failure = problem("start-aborted", who=self.gate.name_in(self.terms))
        elif now > self._give_up:
            if self.reconnecting or not any(link.target for link in self._links.all.values()):
                self.failure = self._if_unanswered or self._last_word
        elif not self.gate and now >= self._next_dial:
            self._next_dial = now + limits.REDIAL_SECONDS
            for address in self.addresses:
                self._links.dial(address, None)

    def receive(self, link: Link, message: Message) -> None:
        if link is not self.gate:
            # A player who already has the opening. Catching up will repeat whatever matters.
            return
        if isinstance(message, Lobby):
            self._update(link, message)
        elif isinstance(message, Welcome):
            self._locking.lock, self._fingerprint = message.lock, message.fingerprint
        elif isinstance(message, Denied) and message.reason in _DENIALS:
            self._local.outbox.report(problem(message.reason))
        elif isinstance(message, Abort) and self.terms and set(message.missing) <= set(self.terms.keys):
            self._call_off(message.missing)
        elif isinstance(message, Commit | Reveal) and self.draw and not self.reconnecting:
            self.draw.take(message)
            self._contribute(self.draw)

    def accepts(self, link: Link, opening: Opening) -> bool:
        """A seated guest takes only the opening of the draw under way. Others take any of this game."""
        if opening.terms.game != self.game:
            raise Malformed("the opening of another game")
        if self.vouchers and self.vouchers.isdisjoint(opening.terms.keys):
            raise Malformed("an opening that none of this game's players signed")
        seated = self.terms and self._local.key in (*self.terms.keys, *opening.terms.keys)
        if seated and not (self.draw and self.draw.terms == opening.terms):
            raise Malformed("an opening that was not agreed")
        # The terms have the fingerprint of the release that began the game, which may be long gone.
        return self._can_play(link, opening.terms, self._fingerprint or opening.terms.fingerprint)

    def closed(self, link: Link, why: str | Problem) -> None:
        if link is self.gate:
            self.gate = None
            self._lose_gate(link, why)
        elif link.target and not self.gate and why != "duplicate":
            self._last_word = self._explain(link, why)
            if isinstance(why, Problem) and len(self.addresses) == 1:
                self.failure = why
            elif why == REFUSED and self.reconnecting and not (self.draw and self.draw.sealed):
                # The host's computer is there, and its game is not.
                self._give_up = min(self._give_up, self._clock.now + limits.REJOIN_REFUSED_SECONDS)

    def _lose_gate(self, link: Link, why: str | Problem) -> None:
        # The host may have got the opening out to another player, who will bring it.
        may_have_begun = why == "left" and self.draw and self.draw.sealed
        passing = isinstance(why, str) and (not link.bye or may_have_begun)
        if passing and self.terms:
            if not self.reconnecting:
                self.reconnecting, self._give_up = True, self._clock.now + limits.REJOIN_SECONDS
                self._if_unanswered = problem("host-left")
        # Whoever is expected, as for a lost record or a rematch, may have dialled us at the same moment.
        elif not (passing and (why in CAUSES or self._if_unanswered) and self._clock.now < self._give_up):
            self.failure = self._explain(link, why)
        self._last_word = self._explain(link, why)

    def _explain(self, link: Link, why: str | Problem) -> Problem:
        if isinstance(why, Problem):
            return why
        if why == "started":
            return problem("started-without-you" if self.terms else "started")
        if why in _REFUSALS + _LOCKED:
            return problem(why, who=link.place) if why in ("not-host", "other-game") else problem(why)
        if self.terms:
            return problem("host-left")
        if why in CAUSES:
            return problem(why, address=link.place)
        if link.key:
            return problem("refused", who=link.place, reason=why)
        return problem("unreachable", address=link.place, reason=why)

    def _can_play(self, link: Link, terms: Terms, fingerprint: bytes) -> bool:
        """If not, both ends are told what is missing."""
        try:
            terms.check(self._rules)
        except UnknownSetup as error:
            found = releases.we_lack(link, error.reason)
            self._links.close(link, found, bye=releases.WE_LACK, detail=error.reason)
            return False
        if fingerprint != self._rules.fingerprint_of(terms.setup):
            found = releases.rules_differ(self._links, link, terms)
            self._links.close(link, found, bye=releases.RULES_DIFFER)
            return False
        return True

    def _update(self, link: Link, lobby: Lobby) -> None:
        terms = lobby.terms
        if not len(terms.seats) <= lobby.capacity <= self._rules.max_seats or terms.game != self.game:
            raise Malformed("a lobby that does not add up")
        if not self._can_play(link, terms, terms.fingerprint):
            return
        if self._rules.draw and not terms.sealed and terms.fixed_seed is None:
            raise Malformed("a game whose draws are not sealed")
        if self.reconnecting and self.draw:
            self._call_off([self._local.key])
        if self.draw and (not lobby.starting or terms != self.draw.terms):
            # Or a host could draw again and again, unseen, until it liked the seed.
            raise Malformed("new terms in the middle of drawing the seed")
        self.terms, self.capacity, self.reconnecting = terms, lobby.capacity, False
        self.host_key = self.host_key or link.key
        self._locking.lock, self.watchers = lobby.lock, lobby.watchers
        if lobby.starting and not self.draw and self._local.key in terms.keys:
            if terms.attempt <= self._last_attempt:
                # Our secret for that attempt may be known already.
                raise Malformed("a start that was already tried")
            if terms.position:
                terms.position.match(self._rules, terms.setup)
            self._last_attempt = terms.attempt
            self.draw = SeedDraw(terms, self._local.identity, self._local.entropy, self._clock.now)
            self._contribute(self.draw)

    def _call_off(self, missing: Sequence[bytes]) -> None:
        assert self.terms
        self.draw = None
        aborted = problem("start-aborted", who=self.terms.names_of(*missing))
        self._local.outbox.report(problem("start-missed") if self._local.key in missing else aborted)

    def _send_requests(self) -> None:
        while self.gate and self._requests:
            self._links.send(self.gate, self._requests.pop(0))

    def _contribute(self, draw: SeedDraw) -> None:
        assert self.gate
        for share in draw.contribute():
            self._links.send(self.gate, share)
