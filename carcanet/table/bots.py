"""Playing the seats that this computer's bots hold."""

import secrets
from functools import partial

import trio

from carcanet.bots import LEVELS, choose
from carcanet.engine import Move
from carcanet.records.match import Match
from carcanet.table.runner import Runner
from carcanet.table.view import Seating
from protocol.peer import Peer
from protocol.wire.keys import hash_of


class BotPlayer:
    def __init__(self, peer: Peer[Match], seating: Seating, runner: Runner, pace_ms: int) -> None:
        # All of the bots' luck comes from it.
        self.secret = secrets.token_bytes(32)
        self._peer = peer
        self._seating = seating
        self._runner = runner
        self._pace_ms = pace_ms
        self._woken = trio.Event()

    def wake(self) -> None:
        """The table has changed."""
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken = trio.Event()
            log, seat = self._peer.log, self._seating.deciding() if self._may_move() else None
            if not (log and seat and seat.bot):
                await self._woken.wait()
                continue
            head, due = log.head, trio.current_time() + self._pace_ms / 1000
            # The host names the level, and only this peer's own requests can be trusted to name one of ours.
            level = seat.bot if seat.bot in LEVELS else LEVELS[0]
            think = partial(
                choose, level, log.match.game.state.copy(), hash_of("bot", self.secret, log.moves)
            )
            move = await trio.to_thread.run_sync(think, abandon_on_cancel=True)
            await trio.sleep_until(due)
            self._runner.post(partial(self._play, move, head, played := trio.Event()))
            await played.wait()

    def _may_move(self) -> bool:
        return self._peer.may_move and not self._runner.leaving

    def _play(self, move: Move, head: bytes, played: trio.Event) -> None:
        if self._peer.log and self._peer.log.head == head and self._may_move():
            self._peer.play(str(move))
        played.set()
