"""The bar above the board: the drawn tile, who must do what, and the choices that are not on the board."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QMouseEvent, QMoveEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QSizePolicy

from carcanet.engine.tiles import Design
from gui.art import figure_pixmap, tile_pixmap
from gui.i18n import tr
from gui.turn.choices import Choice
from gui.turn.view import REMIND, View
from gui.window.controls.guard import Guard
from gui.window.controls.widgets import button, column, label, row, set_button_text, set_role
from gui.window.panels.choices import ChoicePanel

_TILE_SIDE, _SMALL_TILE_SIDE, _MARGIN, _BESIDE_THE_TILE = 80, 48, 6, 12
# In a lower window the tile is small while there are buttons, and they have the whole width under it.
_ROOMY_HEIGHT = 600
# In a narrower bar the detail goes under the buttons, where it needs fewer lines.
_ROOMY_WIDTH = 720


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
        self.tile.setScaledContents(True)
        self.tile.setAccessibleName(tr("The drawn tile"))
        self.tile.clicked.connect(lambda: self.handled.emit("rotate"))
        self.heading, self.detail = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.trial = label(role="strong", wrap=True)
        self.panel = ChoicePanel(self.chosen.emit)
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
        self._words = column(self.heading, self.detail, self.trial, spacing=0)
        top = row((self._words, 1), self.reminder, *self.handles.values(), spacing=6)
        self._lines = column(top, self.panel, spacing=3)
        beside = row(self.tile, (self._lines, 1), spacing=_BESIDE_THE_TILE)
        beside.setAlignment(self.tile, Qt.AlignmentFlag.AlignTop)
        self._whole = column(beside, margin=_MARGIN, spacing=2)
        self.setLayout(self._whole)
        self.setMinimumHeight(_TILE_SIDE + 14)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)

    @property
    def choices(self) -> Sequence[tuple[Choice, QPushButton]]:
        return self.panel.buttons

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # By the second click of a double click, the button there belongs to the next decision.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def moveEvent(self, event: QMoveEvent) -> None:
        # A line above has come or gone, perhaps with a button where one of ours was.
        if self.isVisible():
            Guard.of(self).hold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() != self.width():
            for line in (self.trial, self.detail):
                for layout in (self._words, self._lines):
                    layout.removeWidget(line)
                (self._words if self.width() >= _ROOMY_WIDTH else self._lines).insertWidget(1, line)
            self._place_panel()

    def _place_panel(self) -> None:
        tight = self.window().height() < _ROOMY_HEIGHT and bool(self.choices)
        if tight != (self._whole.indexOf(self.panel) >= 0):
            (self._lines if tight else self._whole).removeWidget(self.panel)
            (self._whole if tight else self._lines).addWidget(self.panel)
        side = _SMALL_TILE_SIDE if tight else _TILE_SIDE
        self.tile.setFixedSize(side, side)
        self.panel.fit_into(
            self.width() - 3 * _MARGIN - (0 if tight else side + _BESIDE_THE_TILE), tight=tight
        )

    def say(self, heading: str, detail: str, trial: str = "", *, urgent: bool) -> None:
        self.heading.setText(heading)
        for line, text in ((self.detail, detail), (self.trial, trial)):
            line.setText(text)
            line.setVisible(bool(text))
        set_role(self, "alert" if urgent else "card")

    def offer_reminder(self, reminder: Choice | None) -> None:
        set_button_text(self.reminder, reminder.label if reminder else "")
        self.reminder.setChecked(reminder is not None and reminder.selected)
        self.reminder.setToolTip(reminder.explanation if reminder else "")
        self.reminder.setVisible(reminder is not None)

    def hold(self, design: Design | None, turns: int) -> None:
        ratio = self.devicePixelRatioF()
        pixels = round(_TILE_SIDE * ratio)
        picture = figure_pixmap("tile-back", pixels) if design is None else tile_pixmap(design, turns, pixels)
        picture.setDevicePixelRatio(ratio)
        self.tile.setPixmap(picture)

    def offer(
        self,
        choices: Sequence[Choice],
        handles: Sequence[str],
        confirming: str = "",
        not_open: Sequence[Choice] = (),
    ) -> None:
        self.panel.offer(choices, not_open)
        self._place_panel()
        for name, handle in self.handles.items():
            handle.setVisible(name in handles)
        set_button_text(self.handles["confirm"], confirming or tr("Confirm"))

    def show_view(self, view: View, *, rule_is_new: bool) -> None:
        self.offer_reminder(view.reminder)
        self.hold(*(view.tile or (None, 0)))
        self.say(view.prompt.heading, view.prompt.detail, view.trial.text, urgent=view.prompt.urgent)
        self.panel.offer_rule(view.rule, view.scene.mover, is_new=rule_is_new)
        self.offer(view.choices, view.handles, view.confirming, view.not_open)
        self.handles["confirm"].setToolTip(view.confirm_explanation)
