"""Follows a table for one viewer, and says what has happened since the last look."""

from collections.abc import Collection, Sequence

from carcanet.engine import Cell, Move
from gui.i18n import tr
from gui.story.cards import cards_for
from gui.story.draws import Bookmark
from gui.story.narrator import TableNarrator, earlier_tiles, last_tiles
from gui.story.snapshot import Snapshot
from gui.turn.view import News


class Reporter:
    """For a history that only grows. After a take-back it takes a new one."""

    def __init__(self) -> None:
        self.narrator = TableNarrator()
        self.last_tiles: dict[int, Cell] = {}
        self.earlier_tiles: list[tuple[int, Cell]] = []
        self._seen: Bookmark | None = None

    def news(self, now: Snapshot) -> News:
        lines, history, state = tuple(self.narrator.news(now)), now.history, now.game.state
        before, self._seen = self._seen, Bookmark.at_end(now.game, history)
        if before == self._seen:
            return News(lines)
        self.last_tiles, self.earlier_tiles = last_tiles(history), earlier_tiles(history)
        if before is None:
            latest = history[-1].events if history else now.game.opening
            return News(lines, tuple(cards_for(latest, state, now.seats)), afresh=True)
        events = before.events_since(now.game, history)
        return News(lines, tuple(cards_for(events, state, now.seats)), events)


def about_the_time(now: Snapshot, players: Collection[int], asked_at: int, tried: Sequence[Move]) -> str:
    """If it has run out for these players since they were asked, after that many moves, and `tried` those."""
    since = range(asked_at, len(now.history)) if now.is_timed and asked_at >= 0 else range(0)
    if tried and [now.history[index].move for index in since[: len(tried)]] == list(tried):
        return tr("Time was up. Your move on trial was played, and a bot made any choice that was left.")
    if any(now.credits.was_out_of_time(index) for index in since if now.history[index].seat in players):
        return tr("Time was up, so a bot played for you.")
    return ""
