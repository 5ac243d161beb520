"""Who has the whole of a finished game, and so when leaving costs the others nothing."""

from typing import Any

from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.replication.replica import Replica


class Ending:
    def __init__(self, local: Local, links: Links, replica: Replica[Any]) -> None:
        self._key = local.key
        self._links = links
        self._replica = replica
        # Players known to have it all.
        self._finished = {local.key}

    @property
    def delivered(self) -> bool:
        """The game is over, and its end is not ours alone to lose."""
        log = self._replica.log
        made_here = log.so_far.conceded or log.signers.get(log.head) == self._key
        ours_alone = made_here and self._finished == {self._key} and self._key in log.holders
        return self._replica.over and not (ours_alone and set(log.holders) != {self._key})

    @property
    def settled(self) -> bool:
        """The game is over, and all seat holders and connected peers have said that they have it all."""
        return self._replica.over and self.caught_up and self._finished >= set(self._replica.log.holders)

    @property
    def caught_up(self) -> bool:
        return all(self._has_all(link) for link in self._links.admitted())

    @property
    def unfinished(self) -> list[bytes]:
        """The players that may still need something from us, if only the news that their seat has gone."""
        return [key for key in self._replica.log.terms.keys if key not in self._finished]

    def note(self, link: Link) -> None:
        """Its heartbeat may show the end."""
        if self._replica.over and link.key in self._replica.log.terms.keys and self._has_all(link):
            self._finished.add(link.key)

    def start_again(self) -> None:
        """We are on another branch now."""
        self._finished = {self._key}

    def _has_all(self, link: Link) -> bool:
        return link.heartbeat is not None and link.heartbeat.head == self._replica.log.head
