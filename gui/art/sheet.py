"""Sheets of labelled pictures, and the one that someone types a cardboard game in from."""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QCoreApplication, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication, QImage, QImageWriter, QPainter, QPen

from carcanet.engine.tiles import FIELD, MONASTERY, Design
from carcanet.records.text.tile_words import mark_words, segment_words
from gui.art.tile import anchor, paint_tile
from gui.board.curves import TILE

_INK, _PAPER = QColor("#221c14"), QColor("white")
_KEY_COLUMNS, _KEY_PIXELS = 6, 220
_BADGE_RADIUS = 6.5
_HOW_TO_READ = (
    "Each tile is shown unturned (r0), with north at the top. r1 is a quarter-turn clockwise.",
    "A name gives the sides from north, clockwise: City, Road, Field or Water.",
    "A segment keeps its number when the tile is turned. SSE is the east half of the south side, and so on.",
    "In 'tile x,y r1', x grows to the east (right) and y to the south (down).",
)


class NoFontError(Exception):
    """Its text is one sentence for the user."""


class Picture(NamedTuple):
    paint: Callable[[QPainter], None]
    """Paints a square of TILE units."""
    title: str
    notes: Sequence[str] = ()


@cache
def _application() -> QCoreApplication:
    # Linux may have no display. Elsewhere the offscreen platform would find no fonts.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    return QGuiApplication.instance() or QGuiApplication(["carcanet", *platform])


def sheet(pictures: Sequence[Picture], pixels: int, columns: int, heading: Sequence[str] = ()) -> QImage:
    _application()
    letters = max(7, pixels // 15)
    line, gap = letters * 4 // 3, letters * 3 // 2
    rows = [pictures[first : first + columns] for first in range(0, len(pictures), columns)]
    heights = [pixels + line * (1 + max(len(each.notes) for each in row)) + gap for row in rows]
    top = gap + (len(heading) * line + gap if heading else 0)
    image = QImage(gap + columns * (pixels + gap), top + sum(heights), QImage.Format.Format_RGB32)
    image.fill(_PAPER)
    with QPainter(image) as painter:
        for number, text in enumerate(heading):
            _write(painter, QRectF(gap, gap + number * line, image.width() - 2 * gap, line), text, letters)
        for row, height in zip(rows, heights, strict=True):
            for column, picture in enumerate(row):
                painter.save()
                painter.translate(gap + column * (pixels + gap), top)
                for number, text in enumerate((picture.title, *picture.notes)):
                    box = QRectF(0, pixels + 3 + number * line, pixels, line)
                    _write(painter, box, text, letters, bold=not number)
                painter.scale(pixels / TILE, pixels / TILE)
                picture.paint(painter)
                painter.restore()
            top += height
    return image


def key_to_tiles(captions: Mapping[Design, str]) -> bytes:
    """A PNG file of each design with its name, its caption and its segments' numbers."""
    _application()
    if not QFontDatabase.families():
        raise NoFontError("This computer has no font to label the sheet with.")
    pictures = [
        Picture(
            partial(_paint_numbered, design),
            f"{design.id}  {caption}",
            [*(f"{n}  {segment_words(each)}" for n, each in enumerate(design.segments)), *mark_words(design)],
        )
        for design, caption in captions.items()
    ]
    file = QBuffer()
    QImageWriter(file, b"png").write(sheet(pictures, _KEY_PIXELS, _KEY_COLUMNS, _HOW_TO_READ))
    return bytes(file.data().data())


def _paint_numbered(design: Design, painter: QPainter) -> None:
    paint_tile(painter, design, 0)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    font = painter.font()
    font.setPixelSize(9)
    font.setBold(True)
    painter.setFont(font)
    for number, segment in enumerate(design.segments):
        at = anchor(design, 0, number)
        if segment.kind == MONASTERY:
            # In the middle, the number would hide the building.
            at += QPointF(0, 2 * _BADGE_RADIUS)
        corner = QPointF(_BADGE_RADIUS, _BADGE_RADIUS)
        badge = QRectF(at - corner, at + corner)
        painter.setPen(QPen(_INK, 0.7))
        painter.setBrush(QColor("#e4f5c4") if segment.kind == FIELD else _PAPER)
        painter.drawEllipse(badge)
        painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, str(number))


def _write(painter: QPainter, box: QRectF, text: str, letters: int, bold: bool = False) -> None:
    """Smaller, if it would not fit."""
    font = painter.font()
    font.setBold(bold)
    for size in range(letters, 4, -1):
        font.setPixelSize(size)
        painter.setFont(font)
        if painter.fontMetrics().horizontalAdvance(text) <= box.width():
            break
    painter.setPen(_INK)
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, text)
