"""What a screen is, and what it may ask of the window."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, Self

from PySide6.QtWidgets import QWidget

from carcanet import table as tables
from gui.window.loading.trio_guest import TrioGuest
from gui.window.settings.file import Settings
from gui.window.shell.joining import JoinRequest

if TYPE_CHECKING:
    from carcanet.event import Event
    from carcanet.table.past.coached import Puzzle
    from gui.window.sound.speaker import Speaker
    from gui.window.sound.tones import Sound

# The object name of the field that chat is typed in.
CHAT_ENTRY = "chat entry"


class Shell(Protocol):
    guest: TrioGuest
    options: tables.Options

    @property
    def settings(self) -> Settings: ...

    @property
    def speaker(self) -> Speaker: ...

    def remember(self) -> None:
        """Saves the settings."""

    def notify(self, text: str) -> None: ...

    def sit(self, table: tables.Table) -> None:
        """Leaves any other table, and runs this one."""

    def join(self, request: JoinRequest) -> None: ...

    def resume(self, path: Path, peers: Sequence[tables.Address] = ()) -> None: ...

    def carry_on(self, position: tables.GamePosition, instead_of: Path | None = None) -> None:
        """Offers a new table at `position`. Once that starts, the game `instead_of` is no longer listed."""

    def rematch(self) -> None: ...

    def go_home(self) -> None:
        """Like every way out of a table, it asks first if the game is not saved."""

    def leave_table(self) -> None:
        """Goes home, asking first if a game is in progress."""

    def open_replay(self, path: Path | None = None) -> None: ...

    def open_past_games(self) -> None: ...

    def open_guide(self) -> None: ...

    def open_coach(self, path: Path) -> None: ...

    def open_puzzles(self, puzzles: Sequence[Puzzle], number: int = 0) -> None:
        """At the one of this number."""

    def plan_event(self, player: str = "") -> None:
        """A new one that `player` organises, or the one that is open."""

    def attend(self, event: Event) -> None:
        """Runs it, and takes its player to each of their tables."""

    def show_event(self) -> None:
        """Its pairings and standings, over its table."""

    def go_to_table(self) -> None: ...

    def leave_event(self) -> None: ...

    def open_big_screen(self) -> None: ...

    def go_back(self) -> None:
        """Closes the replay, the coach, the list of past games or the guided game, whichever is on view."""

    def play_sound(self, sound: Sound) -> None: ...

    def show_doctor(self) -> None: ...


class Screen(QWidget):
    # Not a focus proxy, which would make Tab skip all that comes before it.
    first_focus: QWidget

    def refresh(self) -> None:
        """What it shows has changed."""

    def take_over(self, old: Self) -> None:
        """It replaces one that showed the same, as in another language. Fields, tabs and view are kept."""

    def dispose(self) -> None:
        """It is about to be replaced."""
