"""Where each player's points came from."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from gui.expansions.vocabulary import name_of
from gui.i18n import tr
from gui.story.result import Result
from gui.window.controls.widgets import column, figure_icon, label, scrolling


class Breakdown(QWidget):
    """A column is headed by its player's figure. The ranking above has the names, in the same order."""

    def __init__(self, sources: Mapping[str, Sequence[int]], result: Result) -> None:
        super().__init__()
        self._sources, self._result = sources, result
        self.totals = [label(str(score), "strong") for score in result.scores]

    def showEvent(self, event: QShowEvent) -> None:
        # Its hundred labels would hold up the first frame of the final count.
        if self.layout() is None:
            self._lay_out(self._sources, self._result)

    def _lay_out(self, sources: Mapping[str, Sequence[int]], result: Result) -> None:
        players = result.players
        grid = QGridLayout()
        grid.setVerticalSpacing(6)
        grid.setColumnStretch(0, 1)
        for line, source in enumerate(sources, 2):
            grid.addWidget(label(name_of(source), "muted", wrap=True), line, 0)
        grid.addWidget(label(tr("Total"), "strong"), 1, 0)
        for place, seat in enumerate(result.order, 1):
            picture = label()
            picture.setPixmap(figure_icon("follower", players[seat].colour).pixmap(26, 26))
            picture.setAccessibleName(players[seat].name)
            points = [
                label(
                    str(earned[seat] or "–").replace("-", "−"),
                    "strong" if 0 < earned[seat] == max(earned) else "",
                )
                for earned in sources.values()
            ]
            for line, cell in enumerate([picture, self.totals[seat], *points]):
                grid.addWidget(cell, line, place, Qt.AlignmentFlag.AlignCenter)
            grid.setColumnMinimumWidth(place, min(64, 204 // len(players)))
        self.setLayout(column(scrolling(column(grid, None, margin=4))))
