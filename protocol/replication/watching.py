"""Who may watch a game under way. Any one player lets a watcher in, and any one sends it out."""

from collections.abc import Iterable, Sequence
from typing import Any

from protocol import limits
from protocol.effects import Remember
from protocol.links.connections import Links
from protocol.links.statuses import Statuses
from protocol.local import Local
from protocol.replication.presence import Presence
from protocol.replication.replica import Replica
from protocol.wire.messages import Note
from protocol.wire.notes import DoorList, NobodyToAsk, latest
from protocol.wire.statuses import Status, Watcher


class Watching:
    def __init__(
        self,
        local: Local,
        links: Links,
        replica: Replica[Any],
        statuses: Statuses,
        presence: Presence,
        notes: Sequence[Note],
    ) -> None:
        self._key, self._outbox = local.key, local.outbox
        self._links = links
        self._replica = replica
        self._statuses = statuses
        self._presence = presence
        if note := latest(notes, DoorList):
            statuses.change(let_in=note.let_in, sent_out=note.sent_out)
        # What we take a player to be that we have not heard of since a restart.
        nobody = latest(notes, NobodyToAsk)
        self._others_unattended = nobody.is_so if nobody else False

    @property
    def watchers(self) -> list[Watcher]:
        """Those who are linked to any player that is here."""
        found = {each.key: each for status in self._of_those_here() for each in status.watching}
        shown = (each for key, each in found.items() if self._is_stranger(key))
        return sorted(shown, key=lambda each: (each.name, each.key))

    @property
    def knocks(self) -> list[Watcher]:
        """Those who wait at the door of any player that is here."""
        found = {each.key: each for status in self._of_those_here() for each in status.knocking}
        return [each for key, each in found.items() if self._is_stranger(key) and not self.may_watch(key)]

    @property
    def nobody_to_ask(self) -> bool:
        """Whether every player, here or not, is known to be unattended."""
        is_ours = self._presence.me is None or self._statuses.own.unattended
        return is_ours and self._are_others_unattended()

    def may_watch(self, key: bytes) -> bool:
        return self._replica.log.terms.anyone_watches or self.nobody_to_ask or self.is_let_in(key)

    def is_let_in(self, key: bytes) -> bool:
        return any(key in status.let_in for status in self._of_owners())

    def is_sent_out(self, key: bytes) -> bool:
        sent = any(key in status.sent_out for status in self._of_owners())
        return sent and key not in self._replica.log.so_far.owners

    def let_in(self, *keys: bytes) -> None:
        own = self._statuses.own
        self._keep([*own.let_in, *filter(self._is_stranger, keys)], own.sent_out)

    def send_out(self, key: bytes) -> None:
        """One who watches, or one who knocks."""
        own = self._statuses.own
        self._keep(own.let_in, [*own.sent_out, *filter(self._is_stranger, [key])])

    def review(self) -> None:
        """Tell the others who is at our door, and who is inside it."""
        if self._presence.me is None:
            return
        if (unattended := self._are_others_unattended()) != self._others_unattended:
            self._others_unattended = unattended
            self._outbox.add(Remember(NobodyToAsk(unattended)))
        watching, knocking = list[Watcher](), list[Watcher]()
        log = self._replica.log
        for link in self._links.all.values():
            if link.key in log.terms.keys:
                # One whose seat has gone to a latecomer need not knock, but is in sight like the others.
                if link.admitted and link.key not in log.so_far.owners:
                    watching.append(Watcher(link.key, log.terms.names_of(link.key)))
            elif link.join:
                (watching if link.admitted else knocking).append(Watcher(link.key, link.join.name))
        self._statuses.change(
            watching=tuple(watching[: limits.MAX_SPECTATORS]), knocking=tuple(knocking[: limits.MAX_KNOCKS])
        )
        # We take over the others' word for those inside, so that it outlasts the player who gave it.
        own = self._statuses.own
        let_in = (*own.let_in, *(each.key for each in watching if self.is_let_in(each.key)))
        # So too for a former player who is sent out, as it needs no yes to come in.
        former = (key for key in log.terms.keys if key not in log.so_far.owners and self.is_sent_out(key))
        self._keep([key for key in let_in if not self.is_sent_out(key)], (*own.sent_out, *former))

    def _keep(self, let_in: Iterable[bytes], sent_out: Iterable[bytes]) -> None:
        own, most = self._statuses.own, limits.MAX_WATCHERS_REMEMBERED
        lists = DoorList(tuple(dict.fromkeys(let_in))[-most:], tuple(dict.fromkeys(sent_out))[-most:])
        if self._presence.me is not None and lists != DoorList(own.let_in, own.sent_out):
            self._outbox.add(Remember(lists))
            self._statuses.change(let_in=lists.let_in, sent_out=lists.sent_out)

    def _are_others_unattended(self) -> bool:
        known, log = self._statuses.all, self._replica.log
        # What we remember does not cover a latecomer.
        remembered = log.opening.terms.keys if self._others_unattended else ()
        others = log.so_far.owners - {self._key}
        return all(known[key].unattended if key in known else key in remembered for key in others)

    def _is_stranger(self, key: bytes) -> bool:
        return key not in self._replica.log.so_far.owners and not self.is_sent_out(key)

    def _of_owners(self) -> list[Status]:
        known = self._statuses.all
        return [known[key] for key in self._replica.log.so_far.owners if key in known]

    def _of_those_here(self) -> list[Status]:
        known = (status for key in self._presence.keys if (status := self._statuses.all.get(key)))
        hosts = [status for status in known if status.watching or status.knocking]
        here = self._presence.here if hosts else set()
        return [status for status in hosts if status.key in here]
