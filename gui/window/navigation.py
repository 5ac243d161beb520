"""The pages that lie over the table or the start screen. Closing one uncovers the one beneath."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING

from gui.window.shell.screen import Screen

if TYPE_CHECKING:
    from carcanet.engine import Setup


class Level(IntEnum):
    """From the lowest up."""

    EVENT = auto()
    PLAN = auto()
    GUIDE = auto()
    PAST_GAMES = auto()
    REPLAY = auto()
    COACH = auto()


@dataclass(frozen=True, eq=False)
class Page:
    level: Level
    make: Callable[[], Screen]
    """Called again whenever the page is uncovered, or the language or the theme changes."""
    setup: Setup | None = None
    """Of the game that it shows."""
    record: Path | None = None


class Navigation:
    def __init__(self) -> None:
        self._pages: list[Page] = []
        self.last_record: Path | None = None
        """The last one opened from the list of past games, which the list then goes back to."""

    @property
    def top(self) -> Page | None:
        return self._pages[-1] if self._pages else None

    @property
    def setup(self) -> Setup | None:
        """Of the uppermost game."""
        return next((page.setup for page in reversed(self._pages) if page.setup), None)

    def open(self, page: Page) -> None:
        """In place of those at its level and above."""
        self._pages = [*(below for below in self._pages if below.level < page.level), page]
        self.last_record = page.record

    def return_to(self, level: Level) -> bool:
        """Uncovers the page at this level. False if none is open."""
        if all(page.level != level for page in self._pages):
            return False
        self._pages = [page for page in self._pages if page.level <= level]
        return True

    def close_top(self) -> None:
        del self._pages[-1:]

    def close_all(self) -> None:
        self._pages.clear()
