"""The board as a picture file."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from carcanet.engine import State
from gui.art import TILE
from gui.art.scene.land import ground
from gui.art.scene.squares import paint_squares
from gui.art.scene.things import pictured
from gui.turn.layout import land, tokens
from gui.window.board.camera import bounds

PNG_TILE_PIXELS = 150
# A board strung out in a line is scaled down to this.
MAX_PNG_PIXELS = 8000


def save_board(path: Path, state: State, colours: Sequence[str]) -> None:
    """As SVG if the name says so, else as PNG. Raises OSError."""
    area = bounds(state.board.tiles).adjusted(-TILE / 5, -TILE / 5, TILE / 5, TILE / 5)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)

    def paint(painter: QPainter, scale: float) -> None:
        with painter:
            painter.scale(scale, scale)
            painter.translate(-area.topLeft())
            paint_squares(painter, [*ground(state, land(state)), *pictured(tokens(state, colours))])

    if path.suffix.lower() == ".svg":
        # Version 1.1 has the clipping that keeps each picture inside its tile.
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        svg.setOutputDevice(buffer)
        svg.setTitle("Carcanet")
        svg.setSize(area.size().toSize())
        svg.setViewBox(QRectF(0, 0, area.width(), area.height()))
        paint(QPainter(svg), 1)
    else:
        scale = min(PNG_TILE_PIXELS, MAX_PNG_PIXELS * TILE // max(area.width(), area.height())) / TILE
        image = QImage((area.size() * scale).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        paint(QPainter(image), scale)
        image.save(buffer, "PNG")  # type: ignore[call-overload]
    path.write_bytes(bytes(buffer.data().data()))
