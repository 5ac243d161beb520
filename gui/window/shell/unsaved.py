"""A game that is not on disk: the bar that says so, and the question before it is left."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from carcanet import table as tables
from gui.i18n import problem_text, tr
from gui.story.holdups import about_unsaved, another_place_would_help
from gui.window.controls.guard import Guard
from gui.window.controls.widgets import ask, button, label, row, set_button_text


class Unsaved(QFrame):
    """It lies above every screen, for as long as its table's game is not saved."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        super().__init__()
        self._notify = notify
        self._table: tables.Table | None = None
        self.text = label(role="warning", wrap=True)
        # A long path must not widen the window.
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.save = button("", self._save, "primary")
        self.setProperty("role", "card")
        self.setLayout(row((self.text, 1), self.save, margin=6))
        self.hide()

    def show_table(self, table: tables.Table | None) -> None:
        self._table, why = table, table.saving.unsaved if table else None
        if why:
            self.text.setText(about_unsaved(why))
            self.save.setVisible(another_place_would_help(why))
            set_button_text(self.save, tr("Save elsewhere…"))
        if self.isHidden() == bool(why):
            self.setVisible(bool(why))
            # All that is below it moves.
            Guard.of(self).hold()

    def _save(self) -> None:
        if self._table:
            save_elsewhere(self.window(), self._table, self._notify)


def save_elsewhere(
    parent: QWidget,
    table: tables.Table,
    notify: Callable[[str], None],
    then: Callable[[], object] = lambda: None,
) -> None:
    """`then` is called once it is saved. A place that fails is told of, and another is asked for."""
    from gui.window.shell.files import ask_where_to_save

    def save(path: Path) -> None:
        try:
            table.saving.save_as(path)
        except tables.ProblemError as error:
            again = {tr("Save elsewhere…"): lambda: save_elsewhere(parent, table, notify, then)}
            ask(parent, problem_text(error.problem), again)
        else:
            tables.remember_record(path)
            then()
            told = [tr("The game is saved as {path}.", path=path)]
            if aside := table.saving.aside_path:
                told.append(tr("The game as it was here is kept in {path}", path=aside))
            notify("\n".join(told))

    ask_where_to_save(parent, save)


def ask_before_leaving(
    parent: QWidget,
    table: tables.Table,
    why: tables.Problem,
    notify: Callable[[str], None],
    leave: Callable[[], object],
) -> None:
    if not another_place_would_help(why):
        ask(parent, about_unsaved(why), {tr("Leave"): leave})
        return
    question = about_unsaved(why) + "\n\n" + tr("If you leave now, this computer loses what is not saved.")
    choices = {
        tr("Save elsewhere…"): lambda: save_elsewhere(parent, table, notify, leave),
        tr("Leave without saving"): leave,
    }
    ask(parent, question, choices, only_first_stands_out=True)
