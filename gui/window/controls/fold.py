"""The upright handle that folds the side panels away."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from gui.i18n import tr
from gui.window.controls.glyphs import paint_glyph
from gui.window.controls.theme import theme

_WIDTH, _GRIP = 17, 56


class FoldHandle(QAbstractButton):
    def __init__(self, action: Callable[[], object]) -> None:
        super().__init__()
        self._folded = False
        self.setFixedWidth(_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: action())

    def show_folded(self, folded: bool) -> None:
        self._folded = folded
        self.setAccessibleName(tr("Open the panels") if folded else tr("Fold the panels away"))
        self.setToolTip(f"{self.accessibleName()} (B)")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        grip = QRectF(2.5, (self.height() - _GRIP) / 2, _WIDTH - 5, _GRIP)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.2)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(
                QColor(theme().on_table if self.underMouse() or self.hasFocus() else theme().gilt)
            )
            painter.drawRoundedRect(grip, 6, 6)
            painter.translate(grip.center())
            painter.rotate(90 if self._folded else -90)
            paint_glyph(painter, "down", QPointF(), 13, theme().table)
