"""A small scene beside the board: tiles on show, and what is happening to them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy, QWidget

from gui.art import tile_pixmap
from gui.expansions.look import Exhibit, Stage
from gui.i18n import tr
from gui.window.controls.lettering import font_of
from gui.window.controls.widgets import button, clear, column, figure_icon, framed, label, row
from gui.words.names import Player

_SIDE, _LEAST_SIDE, _MARGIN = 62, 24, 5
# What an exhibit takes besides its tile.
_SURROUND = 8
# In a lower window the exhibits stand in one line. In a higher one they stand in threes.
_ROOM_FOR_TWO_LINES, _ACROSS = 620, 3


class StagePanel(QFrame):
    """Hidden while there is no scene. A screen gives it a place in its layout, so that it hides nothing."""

    chosen = Signal(object)
    """The move of an exhibit."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.stage: Stage | None = None
        self.tiles: list[QPushButton] = []
        self._players: Sequence[Player] = ()
        self._column = column(margin=_MARGIN, spacing=4)
        self._column.setSizeConstraint(self._column.SizeConstraint.SetNoConstraint)
        self.setLayout(self._column)
        self.setProperty("role", "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_stage(self, stage: Stage | None, players: Sequence[Player]) -> None:
        if stage != self.stage:
            self.stage, self._players = stage, players
            self._build()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() != self.width():
            self._build()

    def _build(self) -> None:
        stage, self.tiles = self.stage, []
        clear(self._column)
        if stage is not None:
            count = len(stage.exhibits)
            across = min(count, _ACROSS) if self.window().height() >= _ROOM_FOR_TWO_LINES else count
            side = min(max((self.width() - 2 * _MARGIN - 2) // across - _SURROUND, _LEAST_SIDE), _SIDE)
            exhibits = [self._exhibit(exhibit, side) for exhibit in stage.exhibits]
            lines = [row(None, *exhibits[n : n + across], None, spacing=0) for n in range(0, count, across)]
            heading = row(label(stage.title, "heading"), (label(stage.text, wrap=True), 1))
            scene = framed(column(heading, *lines, spacing=2), "")
            self._column.addWidget(scene)
            scene.show()
            self.setFixedHeight(self._column.heightForWidth(self.width() - 2) + 2)
        self.setVisible(stage is not None)

    def _exhibit(self, exhibit: Exhibit, side: int) -> QWidget:
        picture = QIcon(tile_pixmap(exhibit.design, 0, 192))
        tile = button("", partial(self.chosen.emit, exhibit.move), "tile", picture)
        tile.setIconSize(QSize(side, side))
        tile.setAccessibleName(exhibit.caption or tr("Tile"))
        # The bar has a button for each of these moves too, and that is the one for the keyboard.
        tile.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tile.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, exhibit.move is None)
        self.tiles.append(tile)
        figure, words, room = label(), label(), side + 2
        if exhibit.player is not None:
            figure.setPixmap(figure_icon("follower", self._players[exhibit.player].colour).pixmap(16, 16))
            room -= 16
        words.setFont(font_of(self, 11))
        words.setText(words.fontMetrics().elidedText(exhibit.caption, Qt.TextElideMode.ElideMiddle, room))
        caption = row(None, *([] if exhibit.player is None else [figure]), words, None, spacing=0)
        return framed(column(tile, caption, margin=1, spacing=1), "alert" if exhibit.lit else "")
