"""Leaving out an expansion's rules, or single parts of it."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from carcanet.engine import Setup
from carcanet.engine.rules import part_switches
from carcanet.engine.setup import ALL_RULES, OFF, ON
from carcanet.expansions import EXPANSIONS
from gui.expansions.titles import EXPANSION_WORDS, switch_title
from gui.i18n import tr
from gui.window.controls.widgets import column, framed, label

_IN_A_ROW = 2


class PartsCell(QWidget):
    """For one expansion: a box for its rules, and one for each part."""

    switched = Signal(str, str)

    def __init__(self, name: str, editable: bool) -> None:
        super().__init__()
        self._editable, self._switches = editable, part_switches(EXPANSIONS[name])
        title, grid = tr(EXPANSION_WORDS[name][0]), QGridLayout()
        grid.setSpacing(2)
        self.boxes: dict[str, QCheckBox] = {}
        for number, (part, switch) in enumerate(self._switches.items()):
            box = self.boxes[part] = QCheckBox(switch_title(switch.name))
            box.setAccessibleName(tr("{what}: {sum}", what=title, sum=box.text()))
            box.clicked.connect(partial(self._switch, part))
            grid.addWidget(box, *divmod(number, _IN_A_ROW))
        self.setLayout(column(framed(column(label(title, "strong"), grid, None, spacing=2), "")))

    def show_setup(self, setup: Setup) -> None:
        for part, box in self.boxes.items():
            box.setChecked(setup.value(self._switches[part]) == ON)
        ruled = ALL_RULES not in self.boxes or self.boxes[ALL_RULES].isChecked()
        for part, box in self.boxes.items():
            box.setEnabled(self._editable and (ruled or part == ALL_RULES))

    def _switch(self, part: str, *_: object) -> None:
        self.switched.emit(self._switches[part].name, ON if self.boxes[part].isChecked() else OFF)
