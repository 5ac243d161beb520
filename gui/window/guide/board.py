"""The table's board, with an arrow at where to click."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF

from carcanet.engine import Cell, Design
from gui.art import tile_pixmap
from gui.art.ink import pen
from gui.window.board.board_view import BoardView
from gui.window.board.camera import cell_rect

# In logical pixels, with its tip at the origin, pointing right.
_ARROW = QPolygonF(
    [QPointF(x, y) for x, y in ((0, 0), (-21, -17), (-21, -7), (-44, -7), (-44, 7), (-21, 7), (-21, 17))]
)
_GAP, _ROOM = 16, 64
_ORANGE, _INK = "#ff8a00", "#1a1410"


class GuidedBoard(BoardView):
    def __init__(self) -> None:
        super().__init__()
        self.aim: QPointF | str | None = None
        """A point of the board, or the name of a handle."""
        self.ghost: tuple[Cell, Design, int] | None = None
        """A faint tile, lying as the drawn one should."""

    @property
    def aim_position(self) -> QPointF | None:
        if isinstance(self.aim, str):
            return self.handle_positions().get(self.aim)
        return None if self.aim is None else self.projection.to_screen(self.aim)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            # Under the pointer, the board's own preview takes its place.
            if self.ghost and not (self.pointed and self.pointed.move.cell == self.ghost[0]):
                self._paint_ghost(painter, *self.ghost)
            if (at := self.aim_position) is not None:
                self._paint_arrow(painter, at)

    def _paint_ghost(self, painter: QPainter, cell: Cell, design: Design, turns: int) -> None:
        rect, place = cell_rect(cell), self.projection.to_screen
        picture = tile_pixmap(design, turns, round(128 * self.devicePixelRatioF()))
        painter.setOpacity(0.5)
        painter.drawPixmap(
            QRectF(place(rect.topLeft()), place(rect.bottomRight())), picture, QRectF(picture.rect())
        )
        painter.setOpacity(1)

    def _paint_arrow(self, painter: QPainter, at: QPointF) -> None:
        painter.translate(at)
        # The outer handles are approached from the side, where the arrow hides nothing.
        if self.aim == "confirm" and at.x() < self.width() - _ROOM:
            painter.rotate(180)
        elif not (self.aim == "rotate" and at.x() > _ROOM):
            painter.rotate(-115 if at.y() < _ROOM else 115)
        painter.translate(-_GAP, 0)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen("#ffffff", 6))
        painter.drawPolygon(_ARROW)
        painter.setBrush(QColor(_ORANGE))
        painter.setPen(pen(_INK, 2))
        painter.drawPolygon(_ARROW)
