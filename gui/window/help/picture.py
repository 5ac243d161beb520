"""The picture of a worked example, drawn as the board is."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from gui.art import TILE
from gui.art.scene.examples import example
from gui.art.scene.squares import paint_squares
from gui.i18n import tr
from gui.rulebook.example import PlayedExample
from gui.window.board.camera import bounds
from gui.window.controls.theme import theme

# In logical pixels.
WIDTH, _MAX_HEIGHT, _MAX_TILE, _MARGIN = 340, 270, 96, 10


class ExamplePicture(QWidget):
    """Nothing is drawn until it is scrolled into view."""

    def __init__(self, worked: PlayedExample) -> None:
        super().__init__()
        self.worked = worked
        self._area = bounds(worked.state.board.tiles)
        across, down = self._area.width() / TILE, self._area.height() / TILE
        self._tile = int(min(_MAX_TILE, (WIDTH - 2 * _MARGIN) / across, _MAX_HEIGHT / down))
        self._drawn: QPixmap | None = None
        self.setFixedSize(QSize(WIDTH, round(down * self._tile) + 2 * _MARGIN))
        self.setAccessibleName(tr(worked.example.caption))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio = self.devicePixelRatioF()
        if self._drawn is None or self._drawn.devicePixelRatio() != ratio:
            self._drawn = self._draw(ratio)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme().cloth))
            painter.drawRoundedRect(self.rect(), 6, 6)
            painter.drawPixmap(0, 0, self._drawn)

    def _draw(self, ratio: float) -> QPixmap:
        picture = QPixmap(self.size() * ratio)
        picture.fill(Qt.GlobalColor.transparent)
        # Tiles start on whole device pixels, so that they meet without seams.
        scale = round(self._tile * ratio) / TILE
        origin = QRectF(picture.rect()).center() - self._area.center() * scale
        with QPainter(picture) as painter:
            painter.translate(origin.toPoint())
            painter.scale(scale, scale)
            self._paint(painter)
        picture.setDevicePixelRatio(ratio)
        return picture

    def _paint(self, painter: QPainter) -> None:
        paint_squares(painter, example(self.worked), max(1, 72 / self._tile))
