"""The bar above the board: the drawn tile, who must do what, and the choices that are not on the board."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent, QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QPushButton, QSizePolicy

from carcanet.engine.tiles import Design
from gui.art import figure_pixmap, tile_pixmap
from gui.i18n import tr
from gui.turn.choices import Choice
from gui.turn.view import REMIND
from gui.window.controls.guard import REPEATS, Guard
from gui.window.controls.icons import picture_icon
from gui.window.controls.widgets import button, clear, column, label, row, set_button_text, set_role

_TILE_SIDE = 80
# In a narrower bar the detail goes under the buttons, where it needs fewer lines.
_ROOMY_WIDTH = 720


def _wording(choice: Choice) -> object:
    return choice.id, choice.label, choice.selected, choice.repeats


def _icon(choice: Choice) -> QIcon:
    return picture_icon(choice.picture, choice.colour) if choice.picture else QIcon()


class _HeldTile(QLabel):
    clicked = Signal()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class PromptBar(QFrame):
    handled = Signal(str)
    """ "rotate", "back" or "confirm"."""
    chosen = Signal(str)
    """The id of a choice."""

    def __init__(self) -> None:
        super().__init__()
        self.tile = _HeldTile()
        self.tile.setTextFormat(Qt.TextFormat.PlainText)
        self.tile.setFixedSize(_TILE_SIDE, _TILE_SIDE)
        self.tile.setAccessibleName(tr("The drawn tile"))
        self.tile.clicked.connect(lambda: self.handled.emit("rotate"))
        self.heading, self.detail = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.choices: list[tuple[Choice, QPushButton]] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self.handles = {
            "rotate": button(tr("Rotate"), lambda: self.handled.emit("rotate")),
            "back": button(tr("Take back"), lambda: self.handled.emit("back")),
            "confirm": button(tr("Confirm"), lambda: self.handled.emit("confirm"), "primary"),
        }
        self.handles["confirm"].setMinimumWidth(110)
        self.handles["confirm"].installEventFilter(self)
        self.reminder = button("", lambda: self.chosen.emit(REMIND))
        self.reminder.setCheckable(True)
        self.reminder.hide()
        self._words = column(self.heading, self.detail, spacing=0)
        top = row((self._words, 1), self.reminder, *self.handles.values(), spacing=6)
        self._lines = column(top, row(self._grid, None), spacing=2)
        self.setLayout(row(self.tile, (self._lines, 1), margin=6, spacing=12))
        self.layout().setAlignment(self.tile, Qt.AlignmentFlag.AlignTop)  # type: ignore[union-attr]
        self.setMinimumHeight(_TILE_SIDE + 14)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # By the second click of a double click, the button there belongs to the next decision.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def moveEvent(self, event: QMoveEvent) -> None:
        # A line above has come or gone, perhaps with a button where one of ours was.
        if self.isVisible():
            Guard.of(self).hold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() != self.width():
            for layout in (self._words, self._lines):
                layout.removeWidget(self.detail)
            (self._words if self.width() >= _ROOMY_WIDTH else self._lines).insertWidget(1, self.detail)
            self._arrange_choices()

    def say(self, heading: str, detail: str, *, urgent: bool) -> None:
        self.heading.setText(heading)
        self.detail.setText(detail)
        self.detail.setVisible(bool(detail))
        set_role(self, "alert" if urgent else "card")

    def offer_reminder(self, reminder: Choice | None) -> None:
        set_button_text(self.reminder, reminder.label if reminder else "")
        self.reminder.setChecked(reminder is not None and reminder.selected)
        self.reminder.setVisible(reminder is not None)

    def hold(self, design: Design | None, turns: int) -> None:
        ratio = self.devicePixelRatioF()
        pixels = round(_TILE_SIDE * ratio)
        picture = figure_pixmap("tile-back", pixels) if design is None else tile_pixmap(design, turns, pixels)
        picture.setDevicePixelRatio(ratio)
        self.tile.setPixmap(picture)

    def offer(self, choices: Sequence[Choice], handles: Sequence[str], confirming: str = "") -> None:
        # Any news from the table comes by here, and must not take a button from under a click.
        if [_wording(choice) for choice in choices] != [_wording(choice) for choice, _ in self.choices]:
            clear(self._grid)
            self.choices = [(choice, self._button_for(choice)) for choice in choices]
        self.choices = [(choice, made) for choice, (_, made) in zip(choices, self.choices, strict=True)]
        for choice, made in self.choices:
            made.setIcon(_icon(choice))
            made.setChecked(choice.selected)
        self._arrange_choices()
        for name, handle in self.handles.items():
            handle.setVisible(name in handles)
        set_button_text(self.handles["confirm"], confirming or tr("Confirm"))

    def _arrange_choices(self) -> None:
        """In as few rows as they fit in, since each row is taken from the board."""
        widths = [made.sizeHint().width() + self._grid.spacing() for _, made in self.choices]
        room, across = self.width() - _TILE_SIDE - 30, 1
        for rows in range(1, len(widths) + 1):
            across = math.ceil(len(widths) / rows)
            if sum(max(widths[first::across]) for first in range(across)) <= room:
                break
        for number, (_, made) in enumerate(self.choices):
            self._grid.removeWidget(made)
            self._grid.addWidget(made, *divmod(number, across))
            made.show()

    def _button_for(self, choice: Choice) -> QPushButton:
        made = button(choice.label, lambda: self.chosen.emit(choice.id), icon=_icon(choice))
        made.setParent(self)
        made.setProperty(REPEATS, choice.repeats)
        if not choice.repeats:
            made.installEventFilter(self)
        made.setCheckable(choice.selected)
        made.setStyleSheet("padding: 2px 8px")
        made.setMinimumHeight(28)
        return made
