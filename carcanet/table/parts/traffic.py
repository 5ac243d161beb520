"""What passes between the peers, for the sync panel."""

import time

from carcanet.records.match import Match
from carcanet.table.running.runner import Runner
from protocol.monitor import Monitor, Passage, SyncRow
from protocol.peer import Peer


class Traffic:
    """`Table.traffic`. Subscribers are not told of it, so poll."""

    def __init__(self, peer: Peer[Match], runner: Runner) -> None:
        self._monitor = Monitor(peer, time.perf_counter)
        self._runner = runner

    def messages(self) -> list[Passage]:
        """The latest in and out, oldest first."""
        return self._monitor.traffic()

    def rows(self) -> list[SyncRow]:
        """Ourselves and then each peer, once the game has started. Polling this times the round trips."""
        if not self._runner.leaving:
            self._runner.post(self._monitor.ping)
        return self._monitor.rows()
