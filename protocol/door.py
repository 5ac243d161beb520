"""Who gets in: what a dialler asks, and what the other end answers."""

from typing import Any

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
    """Each method that judges a `join` closes the link if it is refused, and is true if it may come in.

    A watcher who must wait is neither. Its link is among `knocking`, to be judged again.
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
        if host.draw and not (refusal or join.wants_seat):
            # Too late for the host to see who has come. It waits, and knocks like any other.
            return False
        return self._unless(
            link, refusal or (host.refusal() if join.wants_seat else self._crowded(host.terms))
        )

    def opens_to_game(self, link: Link, join: Join, sync: Sync[Any]) -> bool:
        terms, watching = sync.log.terms, sync.watching
        if join.fingerprint not in (None, fingerprint_of(sync)):
            self._links.close(
                link, releases.rules_differ(self._links, link, terms), bye=releases.RULES_DIFFER
            )
            return False
        if link.key in terms.keys or _is_seated_by(join.seatings, link.key, terms):
            return self._unless(link, SENT_OUT if watching.is_sent_out(link.key) else None)
        refusal = None if watching.is_let_in(link.key) else self.locking.refusal(link, join)
        if not refusal and (join.wants_seat or sync.presence.me is None):
            refusal = "started" if join.wants_seat else "not-host"
        if not self._unless(link, refusal or self._crowded(terms)):
            return False
        if watching.is_sent_out(link.key):
            return self._unless(link, NOT_LET_IN)
        if watching.may_watch(link.key):
            return True
        if self._clock.now - link.opened > limits.KNOCK_SECONDS:
            return self._unless(link, NOT_LET_IN)
        if len(knocking := self.knocking()) > limits.MAX_KNOCKS:
            self._unless(oldest_from_busiest(knocking), "crowded")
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
                self._unless(link, SENT_OUT)

    def _unless(self, link: Link, refusal: str | None) -> bool:
        if refusal:
            self._links.close(link, refusal, bye=refusal)
        return refusal is None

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
