"""The tasks that run a table: its jobs, its network, and whatever else it is given."""

from collections.abc import Awaitable, Callable
from functools import partial

import trio

from carcanet.records.match import Match
from carcanet.records.writer import check_free
from carcanet.table.files.autosave import Autosave
from carcanet.table.nearby.glance import details_of
from carcanet.table.options import Options
from carcanet.table.running.awake import stay_awake
from carcanet.table.signals import Inbox
from protocol.network.interfaces import listen, own_hosts
from protocol.network.lan import stay_findable
from protocol.network.ticks import sleep_to_tick
from protocol.network.transport import Node
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.wire.addresses import parse_bind

# How often files that could not be written, or that something else has removed, are saved again.
_SAVE_AGAIN_SECONDS = 1.0
_UNDER_WAY = (Phase.LOBBY, Phase.STARTING, Phase.PLAYING)


class Runner:
    """`changed` is called whenever the peer may have changed, with the problems that it has reported."""

    def __init__(
        self,
        peer: Peer[Match],
        options: Options,
        autosave: Autosave,
        changed: Callable[[list[Problem]], None],
    ) -> None:
        # The port to try first, unless the options name one.
        self.usual_port = 0
        # Each runs beside the network, once that listens.
        self.tasks: list[Callable[[], Awaitable[None]]] = []
        self.leaving = False
        self._peer = peer
        self._options = options
        self._autosave = autosave
        self._changed = changed
        self._inbox = Inbox()

    def post(self, job: Callable[[], None]) -> None:
        """Have `job` done shortly, in order. It may call any method of the peer."""
        self._inbox.post(job)

    def leave(self) -> None:
        self.post(lambda: setattr(self, "leaving", True))

    async def run(self, *, is_local: bool, on_leaving: Callable[[], None]) -> None:
        """Until `leave`. ProblemError if it cannot begin. `on_leaving` comes before the goodbyes."""
        options, bind = self._options, parse_bind(self._options.bind)
        if options.save:
            check_free(options.save)
        listener = None if is_local else listen(bind, options.port, self.usual_port)
        if listener:
            self._peer.listening(own_hosts(bind), listener.getsockname()[1])
        node = Node(self._peer, self._autosave, self._changed, bind)
        async with trio.open_nursery() as nursery:
            await nursery.start(node.run, listener)
            for task in (self._keep_saving, *self.tasks):
                nursery.start_soon(task)
            if listener:
                details = partial(details_of, self._peer)
                nursery.start_soon(stay_findable, self._peer, bind, options.discovery, self._changed, details)
                nursery.start_soon(stay_awake, lambda: self._peer.phase in _UNDER_WAY)
            while not self.leaving:
                job = await self._inbox.take()
                node.notice_sleep()
                job()
                node.flush()
            on_leaving()
            await node.leave()
            nursery.cancel_scope.cancel()

    async def _keep_saving(self) -> None:
        while True:
            await sleep_to_tick(_SAVE_AGAIN_SECONDS)
            unsaved = self._autosave.unsaved
            self._autosave.save_again()
            if self._autosave.unsaved != unsaved:
                self._changed([])
