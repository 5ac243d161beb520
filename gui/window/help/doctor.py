"""What the doctor finds, in a window that can stay open beside the game."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QWidget
from shiboken6 import isValid

from carcanet.table import Options, ProblemError, Table
from carcanet.table.nearby.doctor import ADAPTERS, DISCOVERY, HOME, PORT, Finding, examine, verdict
from gui.i18n import phrase, problem_text, tr
from gui.window.controls.widgets import button, clear, column, label, row, scrolling
from gui.window.loading.trio_guest import TrioGuest

_TITLES = {
    ADAPTERS: phrase("Network"),
    DISCOVERY: phrase("Finding games"),
    PORT: phrase("Hosting"),
    HOME: phrase("Saving"),
}
_MARKS = {True: "✓", False: "✕", None: "?"}


class DoctorPanel(QDialog):
    def __init__(
        self, parent: QWidget, guest: TrioGuest, options: Options, table: Table | None = None
    ) -> None:
        super().__init__(parent)
        self._guest, self._options, self._table = guest, options, table
        self._lines = column(spacing=4)
        self.again = button(tr("Check again"), self._check)
        self.copy = button(tr("Copy"), lambda: QApplication.clipboard().setText(self.text))
        self.setWindowTitle(tr("Network doctor"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        page = scrolling(column(self._lines, None, margin=8))
        page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setLayout(
            column(page, row(self.again, self.copy, None, button(tr("Close"), self.close)), margin=10)
        )
        self.resize(620, min(520, parent.height()))
        self.show()
        self._check()

    @property
    def text(self) -> str:
        return "\n".join(line.text() for line in self.findChildren(QLabel) if not line.isHidden())

    def _check(self) -> None:
        self._show([], tr("Checking. This takes a few seconds…"))
        self._guest.spawn(self._examine)

    async def _examine(self) -> None:
        open_at = next(iter(self._table.addresses), None) if self._table else None
        try:
            findings = await examine(self._options, open_at=open_at)
        except ProblemError as error:
            findings = [Finding(ADAPTERS, error.problem, fault=True)]
        faulty = any(found.fault for found in findings)
        summary = tr("Something is in the way.") if faulty else tr("Nothing is wrong on this computer.")
        if isValid(self):
            QTimer.singleShot(0, self, lambda: self._show(findings, summary))

    def _show(self, findings: list[Finding], summary: str) -> None:
        clear(self._lines)
        self._lines.addWidget(label(summary, "heading"))
        for check, title in _TITLES.items():
            if its := [found for found in findings if found.check == check]:
                self._lines.addSpacing(8)
                self._lines.addWidget(label(f"{_MARKS[verdict(its)]} {tr(title)}", "strong"))
            for found in its:
                self._lines.addWidget(
                    label(problem_text(found.words), "warning" if found.fault else "", wrap=True)
                )
        for made in (self.again, self.copy):
            made.setEnabled(bool(findings))
