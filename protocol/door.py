"""Who gets in: what a dialler asks, and what the other end answers."""

from typing import Any, Literal

from protocol import limits
from protocol.links import releases
from protocol.links.connections import Link, Links, oldest_from_busiest
from protocol.links.locking import Locking
from protocol.lobby.hosting import Hosting
from protocol.local import Local
from protocol.replication.sync import Sync
from protocol.wire.chapters import SEAT, Chapter
from protocol.wire.messages import Join, Wait
from protocol.wire.terms import Terms

# Reasons in a `bye`, and the codes of their problems.
SENT_OUT, NOT_LET_IN = "sent-out", "not-let-in"


class Door:
    """The `opens_` methods are true if a link may come in, and close one that is refused.

    A watcher who must wait for a yes stays among `knocking`, to be judged again.
    """

    def __init__(self, local: Local, links: Links) -> None:
        self.locking = Locking()
        # What we are called while we have no seat.
        self.name = "Spectator"
        self._key, self._clock = local.key, local.clock
        self._links = links

    def ask_as_guest(self, link: Link, seat_name: str | None) -> Join:
        return Join(seat_name or self.name, seat_name is not None, self.locking.proof_for(link))

    def ask_in_play(self, link: Link, sync: Sync[Any]) -> Join:
        log = sync.log
        is_latecomer = self._key in log.terms.keys and self._key not in log.opening.terms.keys
        name = log.terms.names_of(self._key) if self._key in log.terms.keys else self.name
        seatings = _seatings(sync) if is_latecomer else ()
        return Join(name, False, self.locking.proof_for(link), fingerprint_of(sync), seatings)

    def opens_to_lobby(self, link: Link, join: Join, host: Hosting) -> bool:
        if link.key in host.terms.keys:
            return True
        refusal = None if host.knows(link.key) else self.locking.refusal(link, join)
        if refusal := refusal or (host.refusal() if join.wants_seat else self._crowded(host.terms)):
            return self._refuse(link, refusal)
        # While the seed is drawn it is too late for the host to see who has come, so a watcher must knock.
        return host.draw is None

    def opens_to_game(self, link: Link, join: Join, sync: Sync[Any]) -> bool:
        terms, watching = sync.log.terms, sync.watching
        if join.fingerprint not in (None, fingerprint_of(sync)):
            found = releases.rules_differ(self._links, link, terms)
            self._links.close(link, found, bye=releases.RULES_DIFFER)
            return False
        if link.key in terms.keys or _is_seated_by(join.seatings, link.key, terms):
            return not watching.is_sent_out(link.key) or self._refuse(link, SENT_OUT)
        if refusal := self._strangers_refusal(link, join, sync):
            return self._refuse(link, refusal)
        if watching.may_watch(link.key):
            return True
        if self._clock.now - link.opened > limits.KNOCK_SECONDS:
            self._refuse(link, NOT_LET_IN)
        elif len(knocking := self.knocking()) > limits.MAX_KNOCKS:
            self._refuse(oldest_from_busiest(knocking), "crowded")
        return False

    @property
    def we_are_knocking(self) -> bool:
        """We have come to watch, and no player that we reach has let us in."""
        links = self._links.admitted()
        return bool(links) and all(link.keeps_us_waiting for link in links)

    def knocking(self) -> list[Link]:
        return [link for link in self._links.all.values() if link.join and not link.admitted]

    def keep_waiting(self) -> None:
        for link in self.knocking():
            self._links.send(link, Wait())

    def show_out(self, sync: Sync[Any]) -> None:
        """Those whom some player has sent out."""
        for link in self._links.admitted():
            if sync.watching.is_sent_out(link.key):
                self._refuse(link, SENT_OUT)

    def _strangers_refusal(self, link: Link, join: Join, sync: Sync[Any]) -> str | None:
        if not sync.watching.is_let_in(link.key) and (refusal := self.locking.refusal(link, join)):
            return refusal
        if join.wants_seat:
            return "started"
        if sync.presence.me is None:
            return "not-host"
        return NOT_LET_IN if sync.watching.is_sent_out(link.key) else self._crowded(sync.log.terms)

    def _refuse(self, link: Link, reason: str) -> Literal[False]:
        self._links.close(link, reason, bye=reason)
        return False

    def _crowded(self, terms: Terms) -> str | None:
        watching = sum(link.key not in terms.keys for link in self._links.admitted())
        return "crowded" if watching >= limits.MAX_SPECTATORS else None


def fingerprint_of(sync: Sync[Any]) -> bytes:
    """Worked out here, as this release may not be the one that the game began with."""
    return sync.log.rules.fingerprint_of(sync.log.terms.setup)


def _seatings(sync: Sync[Any]) -> tuple[Chapter, ...]:
    """For each latecomer, the chapter that first gave it a seat."""
    found: dict[bytes, Chapter] = {}
    for step in sync.log.steps:
        if isinstance(step, Chapter) and (change := step.proposal.change) and change.kind == SEAT:
            found.setdefault(change.key, step)
    return tuple(found.values())


def _is_seated_by(seatings: tuple[Chapter, ...], key: bytes, terms: Terms) -> bool:
    """Whether some player whom we know has signed `key` in, perhaps by way of another latecomer."""
    known = list(terms.keys)
    for chapter in seatings:
        change, signed = (
            chapter.proposal.change,
            zip(chapter.proposal.signers, chapter.signatures, strict=False),
        )
        # A stored game's chapters may name no game. It is not sealed, and its rematch is.
        is_ours = chapter.proposal.game == terms.game or not (chapter.proposal.game or terms.sealed)
        if is_ours and change and change.kind == SEAT and change.key not in known:
            if not any(at < len(known) and chapter.proposal.is_signed_by(known[at], s) for at, s in signed):
                return False
            known.append(change.key)
    return key in known
