"""The games that this computer can go on with."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from carcanet import table as tables
from gui.i18n import listed, problem_text, tr
from gui.window.controls.widgets import button, clear, column, framed, label, row, scrolling

# The newest. Older ones come up as these are finished or dismissed.
_MAX_LISTED = 30
_ROW = 40


class Unfinished(QWidget):
    def __init__(self, resume: Callable[[Path], None], notify: Callable[[str], None]) -> None:
        super().__init__()
        self._resume, self._notify = resume, notify
        self._games: list[tables.UnfinishedGame] | None = None
        self.buttons: list[tuple[QPushButton, QPushButton]] = []
        """For each game, the one to resume it and the one to dismiss it."""
        self._rows = column(spacing=6)
        self._list = scrolling(column(self._rows, None))
        self._list.setMinimumHeight(_ROW)
        self._card = framed(
            column(label(tr("Unfinished games"), "heading"), (self._list, 1), margin=10, spacing=5)
        )
        self._card.hide()
        # Its room is the same with or without games, so nothing moves when they have been read.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(96)
        self.setLayout(column(None, (self._card, 1000), spacing=0))

    def refresh(self) -> None:
        games = tables.unfinished_games(_MAX_LISTED)
        if games == self._games:
            return
        self._games, self.buttons = games, []
        self._card.setVisible(bool(games))
        self._card.setMaximumHeight(50 + _ROW * sum(2 if game.problem else 1 for game in games))
        clear(self._rows)
        for game in games:
            about = tr("{when} · move {number}", when=f"{game.when:%Y-%m-%d %H:%M}", number=game.moves)
            if game.problem:
                heading, about = (
                    label(problem_text(game.problem), "warning", wrap=True),
                    f"{game.when:%Y-%m-%d %H:%M}",
                )
            else:
                heading = label(listed(list(game.players)), wrap=True)
            # A long path must not widen the list.
            heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            words = column(heading, label(about, "muted"), spacing=0)
            resume = button(tr("Resume"), partial(self._resume, game.key or game.path), "primary")
            dismiss = button("✕", partial(self._forget, game))
            dismiss.setAccessibleName(tr("Take off this list"))
            dismiss.setToolTip(tr("Take off this list"))
            self.buttons.append((resume, dismiss))
            self._rows.addLayout(row((words, 1), resume, dismiss, spacing=4))

    def _forget(self, game: tables.UnfinishedGame) -> None:
        try:
            tables.forget_game(game.key or game.path)
        except tables.ProblemError as error:
            self._notify(problem_text(error.problem))
        else:
            kept = tr("The game is off the list. Its file is kept: {path}", path=game.path)
            self._notify(kept if game.path.exists() else tr("The game is off the list."))
        self.refresh()
