"""The big buttons of the start screen."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QSizePolicy

from gui.window.controls.lettering import font_of, measured, write
from gui.window.controls.theme import LIGHT, theme
from gui.window.controls.widgets import set_button_text
from gui.window.loading import preload

_LOW, _HIGH = 44, 72
# The focus ring lies outside the plaque, on the dark ground.
_RING = 4


def gilding(top: float, bottom: float) -> QLinearGradient:
    gradient = QLinearGradient(0, top, 0, bottom)
    for place, colour in ((0, "#fff3bd"), (0.5, "#f7cf62"), (1, "#e0a22c")):
        gradient.setColorAt(place, QColor(colour))
    return gradient


class MenuButton(QPushButton):
    """A plaque with a title, a line and a picture of `figures`, each a name and a colour."""

    def __init__(
        self, title: str, line: str, figures: Sequence[tuple[str, str | None]], action: Callable[[], object]
    ) -> None:
        super().__init__()
        self._title, self._line, self._figures = title, line, figures
        self._illustrated = False
        self.gilded = False
        set_button_text(self, title)
        self.setAccessibleDescription(line)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(_LOW)
        self.clicked.connect(lambda: action())
        preload.when_loaded(preload.ART, self._illustrate, self)

    def _illustrate(self) -> None:
        self._illustrated = True
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(measured(font_of(self, 15, bold=True), self._title, 1000).width() + 90, _HIGH)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = LIGHT if self.gilded else theme()
        plaque = self.rect().toRectF().adjusted(_RING, _RING, -_RING, -_RING)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(0, 0, 0, 110))
            painter.drawRoundedRect(plaque.translated(0, 3), 10, 10)
            if self.hasFocus():
                painter.setPen(QPen(QColor("#ffffff"), 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.rect().toRectF().adjusted(1, 1, -1, -1), 13, 13)
            painter.translate(0, 2 * self.isDown())
            painter.setPen(QPen(QColor(colours.flare if self.underMouse() else colours.edge), 1.5))
            face = QColor(colours.glow if self.underMouse() else colours.card)
            painter.setBrush(gilding(0, self.height() * (1 + self.underMouse())) if self.gilded else face)
            painter.drawRoundedRect(plaque, 10, 10)
            picture = QRectF(plaque.left() + 6, plaque.top(), 1.25 * plaque.height(), plaque.height())
            if self._illustrated:
                self._paint_figures(painter, picture)
            words = plaque.adjusted(picture.width() + 12, 0, -6, 0).toRect()
            self._paint_words(painter, words, colours.text, colours.text if self.gilded else colours.muted)

    def _paint_figures(self, painter: QPainter, box: QRectF) -> None:
        from gui.art import paint_picture

        count = len(self._figures)
        size, step = box.height() * (0.74 - 0.08 * count), box.width() * 0.84 / count
        # The outer ones first, so that the one in the middle stands in front.
        for number in sorted(range(count), key=lambda number: -abs(number - (count - 1) / 2)):
            (name, colour), aside = self._figures[number], number - (count - 1) / 2
            at = box.center() + QPointF(aside * step, (0.5 - abs(aside)) * box.height() * 0.14)
            paint_picture(painter, name, at, size, colour)

    def _paint_words(self, painter: QPainter, box: QRect, ink: str, faint: str) -> None:
        roomy = self.height() > (_LOW + _HIGH) / 2
        title, line = font_of(self, 18 if roomy else 15, bold=True), font_of(self, 12 if roomy else 11)
        if measured(title, self._title, 1000).width() > box.width():
            title.setPixelSize(15)
        heights = [
            measured(font, text, box.width()).height()
            for font, text in ((title, self._title), (line, self._line))
        ]
        box.setTop(box.top() + max(0, box.height() - sum(heights)) // 2)
        write(painter, box, self._title, title, ink)
        write(painter, box.adjusted(0, heights[0], 0, _RING), self._line, line, faint)
