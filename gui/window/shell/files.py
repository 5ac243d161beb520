"""Asking for a file, without a nested event loop. What is done with it loads only then."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from carcanet.engine import State
from carcanet.table.home import home
from gui.i18n import problem_text, tr


def _dialog(
    parent: QWidget, title: str, folder: Path, kinds: str, chosen: Callable[[Path], None]
) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    return dialog


def ask_for_record(parent: QWidget, chosen: Callable[[Path], None]) -> None:
    from carcanet.records import SUFFIX

    kinds = f"{tr('Saved games')} (*{SUFFIX});;{tr('All files')} (*)"
    dialog = _dialog(parent, tr("Replay a saved game…"), home() / "games", kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_for_event(parent: QWidget, chosen: Callable[[Path], None]) -> None:
    from carcanet.event.files import SUFFIX
    from carcanet.event.tickets import folder

    kinds = f"{tr('Events')} (*{SUFFIX});;{tr('All files')} (*)"
    dialog = _dialog(parent, tr("Open an event's file…"), folder(), kinds, chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def ask_to_save_sheet(
    parent: QWidget, name: str, rows: Sequence[Sequence[str | int | float]], notify: Callable[[str], None]
) -> None:
    from carcanet.table import ProblemError
    from carcanet.table.past.sheets import write_sheet

    def save(path: Path) -> None:
        try:
            write_sheet(path, rows)
        except ProblemError as error:
            notify(problem_text(error.problem))
        else:
            notify(tr("Saved as {path}.", path=path))

    dialog = _dialog(parent, tr("Save as CSV…"), Path.home(), "CSV (*.csv)", save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("csv")
    dialog.selectFile(f"{name} {time.strftime('%Y-%m-%d')}")
    dialog.open()


def ask_where_to_save(parent: QWidget, chosen: Callable[[Path], None]) -> None:
    from carcanet.records import SUFFIX

    dialog = _dialog(parent, tr("Save elsewhere…"), Path.home(), f"{tr('Saved games')} (*{SUFFIX})", chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # A game is never saved over another file.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.setDefaultSuffix(SUFFIX)
    dialog.selectFile(time.strftime("%Y-%m-%d-%H%M"))
    dialog.open()


def ask_to_save_board(
    parent: QWidget, state: State, colours: Sequence[str], notify: Callable[[str], None]
) -> None:
    from gui.window.board.export import save_board

    def save(path: Path) -> None:
        try:
            save_board(path, state, colours)
        except OSError as error:
            notify(
                tr("The picture could not be saved to {path} ({reason}).", path=path, reason=error.strerror)
            )
        else:
            notify(tr("The picture is saved as {path}.", path=path))

    dialog = _dialog(parent, tr("Save picture…"), Path.home(), "PNG (*.png);;SVG (*.svg)", save)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("png")
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kind[:3].lower()))
    dialog.selectFile("carcanet")
    dialog.open()
