"""Those who watch a table, and those who wait to."""

from functools import partial

from carcanet.records.match import Match
from carcanet.table.running.runner import Runner
from protocol.lobby.joining import Joining
from protocol.peer import Peer
from protocol.wire.statuses import Watcher


class Watchers:
    """`Table.watchers`. A watcher's `name` is only what they call themselves: never show it as markup."""

    def __init__(self, peer: Peer[Match], runner: Runner) -> None:
        self._peer = peer
        self._runner = runner

    @property
    def signature(self) -> object:
        return self.watching, self.knocking, self.we_are_knocking

    @property
    def watching(self) -> tuple[Watcher, ...]:
        return tuple(self._peer.watchers)

    @property
    def knocking(self) -> tuple[Watcher, ...]:
        """Those who get no moves and no chat until one player calls `let_in`."""
        return tuple(self._peer.knocks)

    @property
    def anyone_may_watch(self) -> bool:
        return self._peer.terms is not None and self._peer.terms.anyone_watches

    @property
    def may_send_out(self) -> bool:
        """Any player may, and in the lobby the host."""
        if sync := self._peer.sync:
            return sync.presence.me is not None
        return self._peer.lobby is not None and not isinstance(self._peer.lobby, Joining)

    @property
    def we_are_knocking(self) -> bool:
        """We have come to watch, and wait for a player to let us in."""
        return self._peer.door.we_are_knocking

    def let_in(self, watcher: Watcher) -> None:
        self._runner.post(partial(self._peer.let_in, watcher.key))

    def send_out(self, watcher: Watcher) -> None:
        """One who is `watching` or `knocking`."""
        self._runner.post(partial(self._peer.send_out, watcher.key))
