"""What single seats are given: a head start, a partner, aids and hints. Guests see, and cannot change it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from carcanet.engine import Setup
from carcanet.engine.setup import COLOURS
from carcanet.engine.teams import has_teams
from carcanet.expansions.seats import (
    BY_LOT,
    HEAD_START,
    MAX_HEAD_START,
    PARTNER,
    absent_colours,
    partners,
    seat_switch,
)
from gui.expansions.seats import KIND_WORDS
from gui.expansions.titles import value_title
from gui.expansions.vocabulary import name_of
from gui.i18n import tr
from gui.window.controls.widgets import figure_icon, label

_FIGURE, _LEAST_WIDTH, _NAME_WIDTH = 22, 50, 120


class SeatLine:
    """One colour's row."""

    def __init__(self, colour: str) -> None:
        self.figure, self.name, self.head_start = label(), label(role="strong"), QSpinBox()
        self.figure.setPixmap(figure_icon("follower", colour).pixmap(_FIGURE, _FIGURE))
        self.head_start.setRange(0, MAX_HEAD_START)
        self.head_start.setKeyboardTracking(False)
        self.lists = {kind: QComboBox() for kind in KIND_WORDS if kind != HEAD_START}
        for choices in self.lists.values():
            choices.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        # A long name must not widen the panel, and in a small window everything gives way.
        for part in (self.name, *self.lists.values()):
            part.setMinimumWidth(_LEAST_WIDTH)
        self.lists[PARTNER].setMaximumWidth(_NAME_WIDTH)
        self.controls: dict[str, QWidget] = {HEAD_START: self.head_start, **self.lists}
        for kind, control in self.controls.items():
            control.setAccessibleName(tr("{what}: {sum}", what=name_of(colour), sum=tr(KIND_WORDS[kind])))
        self.head_start.lineEdit().setAccessibleName(self.head_start.accessibleName())


class SingleSeats(QWidget):
    switched = Signal(dict)
    """The new values of some switches."""

    def __init__(self, editable: bool) -> None:
        super().__init__()
        self._setup = Setup()
        self.lines = {colour: SeatLine(colour) for colour in COLOURS}
        self._headings = {kind: label(tr(title), "muted") for kind, title in KIND_WORDS.items()}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnStretch(len(KIND_WORDS) + 2, 1)
        for place, heading in enumerate(self._headings.values(), 2):
            grid.addWidget(heading, 0, place)
        for number, (colour, line) in enumerate(self.lines.items(), 1):
            for place, widget in enumerate((line.figure, line.name, *line.controls.values())):
                grid.addWidget(widget, number, place)
            for control in line.controls.values():
                control.setEnabled(editable)
            line.head_start.valueChanged.connect(partial(self._set, HEAD_START, colour))
            for kind, choices in line.lists.items():
                choices.activated.connect(partial(self._choose, kind, colour))

    def show_setup(self, setup: Setup, names: Mapping[str, str]) -> None:
        """`names` are the players', by colour. A colour that has left keeps its row until it is cleared."""
        self._setup = setup
        names = {**names, **{colour: name_of(colour) for colour in absent_colours(setup, list(names))}}
        partner_of = {one: other for pair in partners(setup) for one, other in (pair, pair[::-1])}
        self._headings[PARTNER].setVisible(has_teams(setup))
        for colour, line in self.lines.items():
            line.name.setText(names.get(colour, ""))
            for widget in (line.figure, line.name):
                widget.setVisible(colour in names)
            for kind, control in line.controls.items():
                control.setVisible(colour in names and (kind != PARTNER or has_teams(setup)))
            line.head_start.blockSignals(True)
            line.head_start.setValue(int(setup.value(seat_switch(HEAD_START, colour))))
            line.head_start.blockSignals(False)
            others = {other: name for other, name in names.items() if other != colour}
            for kind, choices in line.lists.items():
                switch = seat_switch(kind, colour)
                if kind == PARTNER:
                    _fill(choices, {BY_LOT: value_title(BY_LOT), **others}, partner_of.get(colour, BY_LOT))
                else:
                    _fill(choices, {each: value_title(each) for each in switch.values}, setup.value(switch))

    def _choose(self, kind: str, colour: str, number: int) -> None:
        self._set(kind, colour, self.lines[colour].lists[kind].itemData(number))

    def _set(self, kind: str, colour: str, value: str | int) -> None:
        # Whoever had either of them for a partner is free again.
        left = [pair for pair in partners(self._setup) if kind == PARTNER and {colour, value} & {*pair}]
        freed = {seat_switch(PARTNER, each).name: BY_LOT for pair in left for each in pair}
        self.switched.emit({**freed, seat_switch(kind, colour).name: str(value)})


def _fill(choices: QComboBox, words: Mapping[str, str], chosen: str) -> None:
    if [(choices.itemData(n), choices.itemText(n)) for n in range(choices.count())] != list(words.items()):
        choices.clear()
        for value, text in words.items():
            choices.addItem(text, value)
    choices.setCurrentIndex(choices.findData(chosen))
