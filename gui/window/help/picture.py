"""The picture of a worked example, drawn as the board is."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from carcanet.engine import Spot
from gui.art import PLAYER_COLOURS, TILE
from gui.art.places import locate
from gui.board.light import light_feature
from gui.i18n import tr
from gui.rulebook.example import COLOURS, PlayedExample, sides
from gui.turn.layout import land, tokens
from gui.turn.scene import Scene
from gui.window.board import marks
from gui.window.board.camera import bounds
from gui.window.board.lamp import Lamp
from gui.window.board.painting import Canvas, outlined_text
from gui.window.controls.theme import theme

# In logical pixels.
WIDTH, _MAX_HEIGHT, _MAX_TILE, _MARGIN = 340, 270, 96, 10
_LOST = "#b5402a"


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
            painter.setFont(self.font())
            painter.translate(origin.toPoint())
            painter.scale(scale, scale)
            self._paint(Canvas(painter, self._area, max(1.15, 80 / self._tile)))
        picture.setDevicePixelRatio(ratio)
        return picture

    def _paint(self, canvas: Canvas) -> None:
        worked, state = self.worked, self.worked.state
        canvas.land(state, land(state))
        for spot, player in worked.lit.items():
            self._paint_light(canvas, spot, player)
        marks.paint_reach(canvas, worked.example.marked)
        marks.paint_frame(canvas, worked.laid.cell, PLAYER_COLOURS[COLOURS[worked.laid.player]])
        now = tokens(state, COLOURS, worked.scorers)
        keys = {token.key for token in now}
        # What the last turn has taken off the board is still shown, being what the example is about.
        gone = [token for token in tokens(worked.before, COLOURS) if token.key not in keys]
        lost = [token for token in gone if token.key in {(piece, 0) for piece in worked.lost}]
        faded = [token for token in gone if token.key in {(piece, 0) for piece in worked.moved_on}] + lost
        canvas.tokens([*(token for token in gone if token not in faded), *now])
        canvas.painter.setOpacity(0.55)
        canvas.tokens(faded)
        canvas.painter.setOpacity(1)
        for token in lost:
            outlined_text(canvas.painter, locate(token.place) + QPointF(14, -14), "×", 36, QColor(_LOST))

    def _paint_light(self, canvas: Canvas, spot: Spot, player: int | None) -> None:
        state, painter = self.worked.state, canvas.painter
        # Nothing is dimmed, since the marks beside a feature are often the point.
        light = light_feature(state, spot, player)._replace(cells=frozenset(state.board.tiles), pieces=())
        # On a layer of its own, because the lamp replaces what it paints over.
        layer = QPixmap(painter.device().width(), painter.device().height())
        layer.fill(Qt.GlobalColor.transparent)
        with QPainter(layer) as own:
            own.setTransform(painter.transform())
            Lamp().paint(Canvas(own, self._area), Scene(state, sides(), light=light))
        painter.setWorldMatrixEnabled(False)
        painter.drawPixmap(0, 0, layer)
        painter.setWorldMatrixEnabled(True)
