"""Watches a table for what deserves a sound."""

import time
from collections.abc import Callable, Iterator, Sequence
from math import ceil, inf
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from carcanet.engine.events import Event, Laid, Scored
from carcanet.table import Table
from gui.story.draws import Bookmark
from gui.window.settings.file import Settings
from gui.window.sound.speaker import Speaker
from gui.window.sound.tones import Sound

LAST_SECONDS = 5
_CLOCK_POLL_MS = 100
# More tiles at once than this were played while we were away.
_MAX_LIVE_TILES = 2
# The least seconds between two of a kind, against quick bots and floods.
_GAPS = {Sound.TILE: 0.15, Sound.SCORE: 0.4, Sound.TURN: 0.7, Sound.NUDGE: 2.0, Sound.CHAT: 1.0}


class _Seen(NamedTuple):
    # None before the game has started.
    history_version: int | None
    read: Bookmark
    chat: int
    nudges: int
    # The id of our seat that must move.
    mover: int | None

    @classmethod
    def at(cls, table: Table) -> "_Seen":
        seat = table.deciding_seat if table.my_turn else None
        version = table.history_version if table.game else None
        return cls(
            version,
            Bookmark.at_end(table.game, table.history) if table.game else Bookmark(),
            table.chat.count,
            table.evening.nudge.count,
            seat.id if seat else None,
        )


class Cues(QObject):
    def __init__(self, parent: QObject, table: Table, settings: Settings, speaker: Speaker) -> None:
        super().__init__(parent)
        self._table, self._settings, self._speaker = table, settings, speaker
        self._seen = _Seen.at(table)._replace(mover=None)
        self._played: dict[Sound, float] = {}
        self._second: int | None = None
        self.now: Callable[[], float] = time.monotonic
        self.clock = QTimer(self, interval=_CLOCK_POLL_MS)
        self.clock.timeout.connect(self._tick)

    def refresh(self) -> None:
        """Also while muted, so that nothing is saved up for later."""
        before, self._seen = self._seen, _Seen.at(self._table)
        if self._table.drawing_seat and not self._others_have_laid(before, before.mover):
            # A die in the middle of a turn does not begin another.
            self._seen = self._seen._replace(mover=before.mover)
        is_timed = self._table.evening.clock or self._table.evening.bank
        if not (self._settings.sound and self._seen.mover is not None and is_timed):
            self.clock.stop()
            self._second = None
        elif not self.clock.isActive():
            self.clock.start()
        if self._settings.sound:
            self._play(list(self._due(before, self._seen)))

    def dispose(self) -> None:
        self.clock.stop()
        self.deleteLater()

    def _events_since(self, before: _Seen) -> Sequence[Event]:
        table = self._table
        if table.game is None or table.history_version != before.history_version:
            return ()
        return before.read.events_since(table.game, table.history)

    def _others_have_laid(self, before: _Seen, mover: int | None) -> bool:
        seats, events = self._table.seats, self._events_since(before)
        return any(isinstance(event, Laid) and seats[event.player].id != mover for event in events)

    def _due(self, before: _Seen, now: _Seen) -> Iterator[Sound]:
        table = self._table
        events = self._events_since(before)
        layers = [event.player for event in events if isinstance(event, Laid)]
        if len(layers) <= _MAX_LIVE_TILES:
            if layers:
                yield Sound.TILE
            if any(isinstance(event, Scored) and event.award.points > 0 for event in events):
                yield Sound.SCORE
        # A quick bot's whole turn can pass between two looks.
        if now.mover is not None and (now.mover != before.mover or self._others_have_laid(before, now.mover)):
            yield Sound.TURN
        nudge = table.evening.nudge
        if now.nudges > before.nudges and not (nudge.mine and not table.phones.at(nudge.seat)):
            seat = table.deciding_seat
            if now.mover is not None or (seat and seat.mine and seat.away and not seat.phone):
                yield Sound.NUDGE
        if now.chat > before.chat and self._others_spoke(now.chat - before.chat):
            yield Sound.CHAT

    def _others_spoke(self, lines: int) -> bool:
        own = {seat.colour for seat in self._table.seats if seat.mine and not seat.stand_in}
        return any(
            line.colour not in own if line.colour else bool(own) or line.name != self._settings.name
            for line in self._table.chat.lines[-lines:]
        )

    def _tick(self) -> None:
        left = self._table.evening.time_left
        before, self._second = self._second, None if left is None else ceil(left)
        if self._second and self._second != before and 0 < self._second <= LAST_SECONDS:
            self._play([Sound.TICK])

    def _play(self, sounds: Sequence[Sound]) -> None:
        now = self.now()
        if due := [sound for sound in sounds if now - self._played.get(sound, -inf) >= _GAPS.get(sound, 0)]:
            self._played.update(dict.fromkeys(due, now))
            self._speaker.play(due)
