"""Playing the seats that this computer's bots hold."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PurePath

import trio

from carcanet.bots import LEVELS, choose
from carcanet.bots.own import BotError, is_own, own_bot
from carcanet.engine import Generator, Move, State
from carcanet.records.match import Match
from carcanet.table.options import Options
from carcanet.table.problems import problem
from carcanet.table.running.moving import last_move
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import STAND_IN_LEVEL, Seating
from protocol.limits import MAX_NAME_CHARS, TICK_SECONDS
from protocol.peer import Peer
from protocol.problems import Problem
from protocol.wire.keys import hash_of
from protocol.wire.text import tidy_name

# A bot of the user's own that takes longer than this over one move is taken to have hung.
MAX_THINKING_SECONDS = 120.0


class BotPlayer:
    """`Table.bots`. `warn` is told once of a user's own bot that fails. A stand-in then moves for it."""

    def __init__(
        self,
        peer: Peer[Match],
        seating: Seating,
        runner: Runner,
        options: Options,
        warn: Callable[[Problem], None],
    ) -> None:
        # All of the bots' luck comes from it.
        self._secret = secrets.token_bytes(32)
        # The user's own, by their seats' labels. A label alone loads nothing, as a peer or a file gives it.
        self._own: dict[str, str] = {}
        self._peer = peer
        self._seating = seating
        self._runner = runner
        self._options = options
        self._pace_ms = options.pace_ms
        self._warn = warn
        self._warned: set[str] = set()
        self._hung: set[str] = set()
        self._woken = trio.Event()
        # A person's unconfirmed moves, and the moment of the game that they answer.
        self._trial: tuple[object, tuple[Move, ...]] = (None, ())

    def note_trial(self, moves: Sequence[Move]) -> None:
        """What the deciding person has on trial. If time runs out, it is played before a bot goes on."""
        self._trial = self._moment(), tuple(moves)

    def set_pace(self, milliseconds: int) -> None:
        """The least time that this computer's bots take over a move."""
        self._pace_ms = milliseconds

    def take_luck_from(self, seed: bytes) -> None:
        self._secret = hash_of("bots", seed)

    def follow(self, earlier: "BotPlayer") -> None:
        """In a rematch, with the same bots and pace."""
        self._own, self._pace_ms = earlier._own, earlier._pace_ms

    def load(self, level: str) -> str:
        """What a seat calls this level or MODULE:FUNCTION. Raises ValueError or BotError.

        After a resume, call it again for each bot of one's own.
        """
        if level in LEVELS:
            return level
        if not is_own(level):
            raise ValueError(f"there is no bot level {level!r}")
        own_bot(level)
        # Without its folders, which are nobody else's business.
        label = tidy_name(PurePath(level).name[-MAX_NAME_CHARS:])
        while self._own.setdefault(label, level) != level:
            label = tidy_name(f"{len(self._own)} {label}")
        return label

    def wake(self) -> None:
        """The table has changed."""
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._woken = trio.Event()
            log, seat = self._peer.log, self._seating.deciding() if self._may_move() else None
            if not (log and seat and (seat.bot or self._peer.time_is_up)):
                await self._woken.wait()
                continue
            if not seat.bot and self._on_trial():
                self._runner.post(partial(self._play_trial, played := trio.Event()))
                await played.wait()
                continue
            head, began, label = log.head, trio.current_time(), seat.bot or STAND_IN_LEVEL
            move = await self._think(
                label, log.match.game.state.copy(), hash_of("bot", self._secret, log.moves)
            )
            # The pace may be changed meanwhile, and the clock cuts it short.
            while (
                not self._peer.time_is_up and (wait := began + self._pace_ms / 1000 - trio.current_time()) > 0
            ):
                await trio.sleep(min(wait, TICK_SECONDS))
            self._runner.post(partial(self._play, move, head, played := trio.Event()))
            await played.wait()

    async def _think(self, label: str, state: State, entropy: bytes) -> Move:
        level = self._own.get(label) or (label if label in (*LEVELS, self._options.autoplay) else "")
        if not level:
            self._warn_once(label, problem("bot-not-loaded", bot=label, level=STAND_IN_LEVEL))
        elif is_own(level) and level not in self._hung:
            try:
                with trio.fail_after(MAX_THINKING_SECONDS):
                    return await _in_thread(lambda: own_bot(level)(state, Generator.from_seed(entropy)))
            except BotError as error:
                self._warn_once(level, problem("bot-failed", reason=error, level=STAND_IN_LEVEL))
            except trio.TooSlowError:
                # Its thread cannot be stopped, so it is not given another.
                self._hung.add(level)
                self._warn(
                    problem("bot-hung", bot=level, seconds=int(MAX_THINKING_SECONDS), level=STAND_IN_LEVEL)
                )
        return await _in_thread(partial(choose, level if level in LEVELS else STAND_IN_LEVEL, state, entropy))

    def _warn_once(self, bot: str, found: Problem) -> None:
        if bot not in self._warned:
            self._warned.add(bot)
            self._warn(found)

    def _may_move(self) -> bool:
        return self._peer.may_move and not self._runner.leaving

    def _moment(self) -> object:
        """After a take-back the same move is the last again, and what was on trial then no longer is."""
        return last_move(self._peer), self._peer.sync and self._peer.sync.replica.replaced

    def _on_trial(self) -> tuple[Move, ...]:
        after, moves = self._trial
        return moves if after == self._moment() else ()

    def _play_trial(self, played: trio.Event) -> None:
        if self._peer.time_is_up and (log := self._peer.log):
            moves, self._trial = self._on_trial(), (None, ())
            for move in moves:
                decision = log.match.game.decision
                if not (self._may_move() and decision and move in decision.moves):
                    break
                self._peer.play(str(move), in_time=True)
        played.set()

    def _play(self, move: Move, head: bytes, played: trio.Event) -> None:
        # Its player may have come back since.
        seat = self._seating.deciding()
        ours = seat is not None and (seat.bot or self._peer.time_is_up)
        if ours and self._peer.log and self._peer.log.head == head and self._may_move():
            # With nobody at this computer, its bot is its player.
            self._peer.play(str(move), by_bot=not self._options.unattended)
        played.set()


async def _in_thread(think: Callable[[], Move]) -> Move:
    return await trio.to_thread.run_sync(think, abandon_on_cancel=True)
