"""A small scene over the board: tiles on show, and what is happening to them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from gui.art import tile_pixmap
from gui.expansions.look import Exhibit, Stage
from gui.i18n import tr
from gui.window.board.board_view import BoardView
from gui.window.controls.widgets import button, clear, column, figure_icon, framed, label, row
from gui.words.names import Player

_SIDE, _LEAST_SIDE, _MARGIN = 76, 32, 8
# What an exhibit takes besides its tile.
_SURROUND = 24


class StagePanel(QFrame):
    chosen = Signal(object)
    """The move of an exhibit."""

    def __init__(self, board: BoardView) -> None:
        super().__init__(board)
        self.stage: Stage | None = None
        self.tiles: list[QPushButton] = []
        self._board = board
        self._players: Sequence[Player] = ()
        self._column = column(margin=_MARGIN, spacing=4)
        self.setLayout(self._column)
        self.setProperty("role", "card")
        # Or a click on it would go through to the board.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        board.installEventFilter(self)
        self.hide()
        board.corners.add(self)

    def show_stage(self, stage: Stage | None, players: Sequence[Player]) -> None:
        if stage != self.stage:
            self.stage, self._players = stage, players
            self._build()

    def _build(self) -> None:
        stage, self.tiles = self.stage, []
        clear(self._column)
        self.setVisible(stage is not None)
        if stage is not None:
            room = (self._board.width() - 4 * _MARGIN) // len(stage.exhibits) - _SURROUND
            side = min(max(room, _LEAST_SIDE), _SIDE)
            exhibits = row(*(self._exhibit(exhibit, side) for exhibit in stage.exhibits), None, spacing=4)
            heading = row(label(stage.title, "heading"), (label(stage.text, wrap=True), 1))
            scene = framed(column(heading, exhibits, spacing=4), "")
            self._column.addWidget(scene)
            scene.show()
            self._fit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.stage is not None:
            self._build()
        return False

    def _exhibit(self, exhibit: Exhibit, side: int) -> QWidget:
        tile = button(
            "", partial(self.chosen.emit, exhibit.move), icon=QIcon(tile_pixmap(exhibit.design, 0, 192))
        )
        tile.setIconSize(QSize(side, side))
        tile.setStyleSheet("padding: 2px")
        tile.setAccessibleName(exhibit.caption or tr("Tile"))
        # The bar has a button for each of these moves too, and that is the one for the keyboard.
        tile.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tile.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, exhibit.move is None)
        self.tiles.append(tile)
        figure, words = label(), label()
        words.setText(words.fontMetrics().elidedText(exhibit.caption, Qt.TextElideMode.ElideRight, side - 10))
        if exhibit.player is not None:
            figure.setPixmap(figure_icon("follower", self._players[exhibit.player].colour).pixmap(20, 20))
        caption = row(None, figure, words, None, spacing=0)
        return framed(column(tile, caption, margin=4, spacing=2), "alert" if exhibit.lit else "")

    def _fit(self) -> None:
        width = min(max(self.sizeHint().width(), 330), self._board.width() - 2 * _MARGIN)
        height = max(self._column.heightForWidth(width), self.minimumSizeHint().height())
        self.resize(width, height)
