"""Pictures of a board, for a test to look at."""

from PySide6.QtGui import QImage, QPainter

from gui.art.scene.squares import paint_squares


def painted(squares, tiles=3):
    """So many tiles across, from cell 0,0, with a pixel for each of the board's units."""
    image = QImage(100 * tiles, 100 * tiles, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        paint_squares(painter, squares)
    return image
