"""An expansion as a box to pick: a lid with its own tiles and figure, its name and a line."""

from functools import cache

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from carcanet.engine.tiles import Design
from carcanet.expansions import DESIGNS, EXPANSIONS
from gui.art import TILE, paint_picture, paint_tile
from gui.art.figures import CARVINGS
from gui.expansions import look_of
from gui.expansions.look import BIG_BOX
from gui.i18n import tr
from gui.window.controls.glyphs import paint_glyph
from gui.window.controls.lettering import font_of, measured, write
from gui.window.controls.theme import theme

LEAST_WIDTH = 200
# A big box has its lid on top, and a small one at its side.
_LID, _SIDE, _PAD, _RING, _BADGE = 66, 54, 6, 3, 9
_ART = QSize(96, _LID)
_HUES = (215, 28, 355, 95, 275, 178, 42, 325)


def lid_colour(name: str) -> QColor:
    """Dark enough for white letters, and unlike its neighbours on the shelf."""
    shelf = [other for other in EXPANSIONS if look_of(other).shelf == look_of(name).shelf]
    hue = _HUES[shelf.index(name) % len(_HUES)]
    return QColor.fromHsv(hue, 205, 112 if 35 < hue < 190 else 150)


def _showiest(name: str) -> list[Design]:
    def marks(design: Design) -> int:
        return len({*design.marks, *(mark for segment in design.segments for mark in segment.marks)})

    return sorted(EXPANSIONS[name].tiles, key=lambda design: (-marks(design), design.sides.count("C") != 1))


@cache
def lid_art(name: str, ratio: float) -> QPixmap:
    """Its figure in front of its tiles, on nothing."""
    look, big = look_of(name), look_of(name).shelf == BIG_BOX
    pixmap = QPixmap(_ART * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    figure = "" if look.icon in DESIGNS else look.icon
    tiles = _showiest(name) if figure else [DESIGNS[look.icon]]
    if big:
        places, size, stands = [(24, 31, -12), (52, 29, 9)], 42, (68, 42, 40)
    elif figure:
        places, size, stands = [(43, 26, -9)], 35, (54, 42, 32) if tiles else (48, 33, 40)
    else:
        places, size, stands = [(48, 33, -7)], 43, (0, 0, 0)
    with QPainter(pixmap) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for design, (x, y, degrees) in zip(tiles, places, strict=False):
            painter.save()
            painter.translate(x, y)
            painter.rotate(degrees)
            painter.scale(size / TILE, size / TILE)
            painter.translate(-TILE / 2, -TILE / 2)
            painter.fillRect(QRectF(3, 5, TILE + 2, TILE + 2), QColor(0, 0, 0, 90))
            paint_tile(painter, design, 0)
            painter.setPen(QPen(QColor("#fff6dc"), 3.5))
            painter.drawRoundedRect(QRectF(0, 0, TILE, TILE), 3, 3)
            painter.restore()
        if figure:
            paint_picture(
                painter,
                figure,
                QPointF(*stands[:2]),
                stands[2] / (CARVINGS[figure].scale if figure in CARVINGS else 1),
                "yellow",
            )
    return pixmap


class ExpansionBox(QCheckBox):
    def __init__(self, name: str) -> None:
        super().__init__()
        look = look_of(name)
        self._name, self._big = name, look.shelf == BIG_BOX
        self._title, self._line, self._colour = tr(look.title), tr(look.summary), lid_colour(name)
        self.illustrated = False
        self._barred = False
        self.setText(self._title.replace("&", "&&"))
        self.setAccessibleName(self._title)
        self.bar("")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def illustrate(self) -> None:
        """A tile's first picture takes a while, so the lobby asks for the lids one by one."""
        lid_art(self._name, self.devicePixelRatioF())
        self.illustrated = True
        self.update()

    def bar(self, reason: str) -> None:
        """Why it cannot join those that are picked, if anything."""
        self._barred = bool(reason)
        self.setToolTip(reason)
        self.setAccessibleDescription(reason or self._line)
        self.update()

    def hitButton(self, point: QPoint) -> bool:
        return self.rect().contains(point)

    def sizeHint(self) -> QSize:
        return QSize(LEAST_WIDTH, self.heightForWidth(LEAST_WIDTH))

    def minimumSizeHint(self) -> QSize:
        return QSize(LEAST_WIDTH, _SIDE)

    def heightForWidth(self, width: int) -> int:
        line = self._places(max(width, LEAST_WIDTH))[1]
        return max(line.bottom() + _PAD + _RING, _LID)

    def _title_font(self, width: int) -> QFont:
        """Smaller where one word is too long."""
        fonts = [font_of(self, pixels, bold=True) for pixels in range(14 if self._big else 12, 9, -1)]
        fitting = (
            f
            for f in fonts
            if (box := measured(f, self._title, width)).width() <= width and box.height() < _LID - 8
        )
        return next(fitting, fonts[-1])

    def _places(self, width: int) -> tuple[QRect, QRect]:
        """Of the title and the line."""
        left, right = _RING + _PAD + (2 if self._big else _SIDE), width - _RING - _PAD
        room = right - left - (_ART.width() - _PAD if self._big else 2 * _BADGE)
        high = measured(self._title_font(room), self._title, room).height()
        title = QRect(left, _RING + ((_LID - high) // 2 if self._big else _PAD - 1), room, high)
        top, wide = _RING + _LID + 4 if self._big else title.bottom() + 3, right - left
        return title, QRect(left, top, wide, measured(font_of(self, 11), self._line, wide).height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, picked = theme(), self.isChecked()
        box, outline = self.rect().toRectF().adjusted(_RING, _RING, -_RING, -_RING), QPainterPath()
        outline.addRoundedRect(box, 7, 7)
        title, line = self._places(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillPath(outline, QColor(colours.glow if picked else colours.window))
            self._paint_lid(painter, box, outline)
            write(
                painter,
                title,
                self._title,
                self._title_font(title.width()),
                "#ffffff" if self._big else colours.text,
            )
            write(painter, line, self._line, font_of(self, 11), colours.text if picked else colours.muted)
            rim = colours.flare if picked or self.underMouse() else colours.line
            painter.strokePath(outline, QPen(QColor(rim), 2.5 if picked else 1))
            if self.hasFocus():
                painter.setPen(QPen(QColor(colours.text), 2))
                painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 9, 9)
            self._paint_badge(painter, box.topRight() + QPointF(-_BADGE - 3, _BADGE + 3))

    def _paint_lid(self, painter: QPainter, box: QRectF, outline: QPainterPath) -> None:
        lid, shape = QRectF(box), QPainterPath()
        lid.setSize(QSize(int(box.width()), _LID) if self._big else QSize(_SIDE, int(box.height())))
        shape.addRect(lid)
        colour = self._colour
        if not self.isChecked():
            colour = QColor.fromHsv(colour.hue(), 0 if self._barred else 105, colour.value() - 20)
        light = QLinearGradient(lid.topLeft(), lid.bottomRight())
        light.setColorAt(0, colour.darker(125))
        light.setColorAt(0.55, colour)
        light.setColorAt(1, colour.lighter(150))
        painter.fillPath(outline & shape, light)
        if self.illustrated:
            left = lid.right() - _ART.width() if self._big else lid.center().x() - _ART.width() / 2
            painter.setOpacity(0.35 if self._barred else 1)
            at = QPoint(round(left), round(lid.center().y() - _LID / 2))
            painter.drawPixmap(at, lid_art(self._name, self.devicePixelRatioF()))
            painter.setOpacity(1)

    def _paint_badge(self, painter: QPainter, at: QPointF) -> None:
        colours, picked = theme(), self.isChecked()
        rim = colours.accent if picked else colours.warning if self._barred else colours.edge
        painter.setPen(QPen(QColor(rim), 1.5))
        painter.setBrush(QColor(colours.accent if picked else colours.card))
        painter.drawEllipse(at, _BADGE - 1, _BADGE - 1)
        if picked:
            paint_glyph(painter, "tick", at, 12, colours.on_accent)
        elif self._barred:
            painter.drawLine(at + QPointF(-5.5, 5.5), at + QPointF(5.5, -5.5))
