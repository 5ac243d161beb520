"""The preset, single switches and variants. Guests see the same, and cannot change it."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QWidget

from carcanet.engine import Setup
from carcanet.engine.rules import part_switches
from carcanet.engine.teams import TEAMS, has_teams
from carcanet.expansions import EXPANSIONS, PRESETS, SWITCHES, make_setup
from carcanet.expansions.catalogue import PART_SWITCHES
from carcanet.expansions.first_fields import FIELDS
from carcanet.expansions.hand import HAND
from carcanet.expansions.seats import seat_choices
from carcanet.expansions.variants import Variants
from gui.expansions.titles import PRESET_WORDS, rules_title, switch_line, switch_title, value_title
from gui.i18n import tr
from gui.window.controls.widgets import column, framed, label, row
from gui.window.lobby.shelves import arrange
from gui.window.lobby.single_seats import SingleSeats
from gui.window.lobby.variants import PartsCell

_MAX_COLUMNS, _COLUMN_WIDTH = 3, 280
_OWNERS = {s.name: name for name, part in EXPANSIONS.items() for s in (*part.switches, *part.variants)}
# Out of sight until they are asked for, those that most tables want first.
_VARIANTS = [
    *(HAND.name, TEAMS.name, FIELDS.name),
    *(switch.name for switch in Variants.switches),
    *(switch.name for part in EXPANSIONS.values() for switch in part.variants),
]


def applies(switch: str, setup: Setup) -> bool:
    """An expansion's switch means nothing without it."""
    return switch not in _OWNERS or _OWNERS[switch] in setup.expansions


def _combo(name: str, choices: dict[str, str]) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    for value, text in choices.items():
        combo.addItem(text, value)
    return combo


class SwitchesPanel(QWidget):
    switched = Signal(str, str)
    seats_switched = Signal(dict)
    preset_chosen = Signal(str)

    def __init__(self, editable: bool) -> None:
        super().__init__()
        self._editable = editable
        self._setup = make_setup()
        self._columns = 1
        # It takes the width that there is, and has as many columns as fit.
        self.setMinimumWidth(_COLUMN_WIDTH)
        self.preset = _combo(tr("Rules"), {name: tr(PRESET_WORDS[name]) for name in PRESETS})
        self.preset.setMinimumWidth(190)
        self.preset.activated.connect(lambda: self.preset_chosen.emit(self.preset.currentData()))
        self.preset.setEnabled(editable)
        self.switches: dict[str, QComboBox] = {}
        self._lines: dict[str, QLabel] = {}
        plain = [name for name in SWITCHES if name not in PART_SWITCHES and name not in _VARIANTS]
        self._switch_cells = {name: self._switch_cell(name) for name in plain}
        self.parts = {
            name: PartsCell(name, editable) for name, part in EXPANSIONS.items() if part_switches(part)
        }
        for cell in self.parts.values():
            cell.switched.connect(self.switched)
        self._variant_cells = {name: self._switch_cell(name) for name in _VARIANTS}
        self._names: Mapping[str, str] = {}
        self.seats = SingleSeats(editable)
        self.seats.switched.connect(self.seats_switched)
        self.variants = QCheckBox(tr("Show all variants"))
        self.variants.setAccessibleName(self.variants.text())
        self.variants.clicked.connect(lambda: self.show_setup(self._setup))
        self._variants_title = label(tr("Variants"), "heading")
        self._switch_grid, self._variant_grid, self._part_grid = grids = [QGridLayout() for _ in range(3)]
        for grid in grids:
            grid.setHorizontalSpacing(18)
            grid.setVerticalSpacing(10)
        # In the order for Tab, which is that in which they get their parent.
        varying = (self.variants, *self._variant_cells.values(), self.seats, *self.parts.values())
        for part in (self.preset, *self._switch_cells.values(), *varying):
            part.setParent(self)
        self.setLayout(
            column(
                row(label(tr("Rules"), "heading"), self.preset, None),
                self._switch_grid,
                row(self._variants_title, self.variants, None),
                self._variant_grid,
                self.seats,
                self._part_grid,
                spacing=10,
            )
        )
        self.variants.setVisible(editable)

    def _switch_cell(self, name: str) -> QWidget:
        title = switch_title(name)
        combo = self.switches[name] = _combo(
            title, {value: value_title(value) for value in SWITCHES[name].values}
        )
        combo.setEnabled(self._editable)
        combo.activated.connect(lambda: self.switched.emit(name, combo.currentData()))
        self._lines[name] = label(role="muted", wrap=True)
        return framed(
            column(row((label(title, "strong", wrap=True), 1), combo), self._lines[name], None, spacing=2), ""
        )

    def show_setup(self, setup: Setup) -> None:
        self._setup = setup
        self.preset.setPlaceholderText(rules_title(setup))
        self.preset.setCurrentIndex(-1 if setup.switches else self.preset.findData(setup.preset))
        for name, combo in self.switches.items():
            value = setup.value(SWITCHES[name])
            combo.setCurrentIndex(combo.findData(value))
            self._lines[name].setText(switch_line(setup, name))
        shown = [name for name in self._switch_cells if applies(name, setup) or name in dict(setup.switches)]
        arrange(self._switch_grid, self._switch_cells, shown, self._columns)
        self._show_variants(setup)

    def show_names(self, names: Mapping[str, str]) -> None:
        """The players', by colour."""
        if names != self._names:
            self._names = names
            self._show_variants(self._setup)

    def _show_variants(self, setup: Setup) -> None:
        """Those that are chosen are always on view."""
        for cell in self.parts.values():
            cell.show_setup(setup)
        chosen = {
            name.partition(".")[0] for name, _ in setup.switches if name in (*_VARIANTS, *PART_SWITCHES)
        }
        possible = [*(name for name in _VARIANTS if applies(name, setup)), *setup.expansions]
        shown = [
            name
            for name in (*self._variant_cells, *self.parts)
            if name in chosen or (self.variants.isChecked() and name in possible)
        ]
        by_seat = self.variants.isChecked() or bool(seat_choices(setup)) or has_teams(setup)
        self.seats.setVisible(by_seat and bool(self._names))
        self.seats.show_setup(setup, self._names)
        self._variants_title.setVisible(self._editable or bool(shown) or by_seat)
        for grid, cells in ((self._variant_grid, self._variant_cells), (self._part_grid, self.parts)):
            arrange(grid, cells, [name for name in shown if name in cells], self._columns)

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = min(self.width() // _COLUMN_WIDTH, _MAX_COLUMNS)
        if columns != self._columns:
            self._columns = columns
            self.show_setup(self._setup)
