"""Choosing the expansions, the preset and single switches. Guests see the same, and cannot change it."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLabel, QWidget

from carcanet.engine import Setup
from carcanet.engine.rules import part_switches
from carcanet.expansions import EXPANSIONS, PRESETS, SWITCHES, make_setup
from carcanet.expansions.catalogue import PART_SWITCHES, renewed, tile_range
from carcanet.expansions.variants import Variants
from gui.expansions import look_of
from gui.i18n import phrase, tr
from gui.panels.icons import picture_icon
from gui.panels.variants import PartsCell
from gui.widgets import button, column, framed, label, row
from gui.words.setup import EXPANSION_WORDS, PRESET_WORDS, SHELF_WORDS, switch_line, switch_title, value_title

_MAX_COLUMNS, _COLUMN_WIDTH = 3, 220
_OWNERS = {switch.name: name for name, part in EXPANSIONS.items() for switch in part.switches}
_VARIANTS = [switch.name for switch in Variants.switches]


def _combo(name: str, choices: dict[str, str]) -> QComboBox:
    combo = QComboBox()
    combo.setAccessibleName(name)
    for value, text in choices.items():
        combo.addItem(text, value)
    return combo


def _arrange(grid: QGridLayout, cells: Mapping[str, QWidget], shown: list[str], columns: int) -> None:
    for number in range(_MAX_COLUMNS):
        grid.setColumnStretch(number, int(number < columns))
    for name, cell in cells.items():
        grid.removeWidget(cell)
        if name in shown:
            grid.addWidget(cell, *divmod(shown.index(name), columns))
        cell.setVisible(name in shown)


class SetupPanel(QWidget):
    changed = Signal(object)

    def __init__(self, editable: bool) -> None:
        super().__init__()
        self._editable = editable
        self._setup = make_setup()
        self._columns = _MAX_COLUMNS
        # It takes the width that there is, and has as many columns as fit.
        self.setMinimumWidth(_COLUMN_WIDTH)
        self.boxes = {name: QCheckBox() for name in EXPANSIONS}
        self.preset = _combo(tr("Rules"), {name: tr(PRESET_WORDS[name]) for name in PRESETS})
        self.preset.activated.connect(lambda: self._change(preset=self.preset.currentData()))
        self.preset.setEnabled(editable)
        self.switches: dict[str, QComboBox] = {}
        self.refusal = label(role="warning", wrap=True)
        self._lines: dict[str, QLabel] = {}
        self._none = label(tr("The base game, with no expansions."), "muted")
        self._shelves = {
            shelf: {name: self._expansion_cell(name) for name in EXPANSIONS if look_of(name).shelf == shelf}
            for shelf in SHELF_WORDS
        }
        self._shelf_titles = {shelf: label(tr(title), "strong") for shelf, title in SHELF_WORDS.items()}
        plain = [name for name in SWITCHES if name not in PART_SWITCHES and name not in _VARIANTS]
        self._switch_cells = {name: self._switch_cell(name) for name in plain}
        self.parts = {
            name: PartsCell(name, editable) for name, part in EXPANSIONS.items() if part_switches(part)
        }
        for cell in self.parts.values():
            cell.switched.connect(self._switch)
        self._variant_cells = {**{name: self._switch_cell(name) for name in _VARIANTS}, **self.parts}
        self.variants = QCheckBox(tr("Show all variants"))
        self.variants.setAccessibleName(self.variants.text())
        self.variants.clicked.connect(lambda: self.show_setup(self._setup))
        self._variants_title = label(tr("Variants"), "heading")
        self._grids = {key: QGridLayout() for key in (*SHELF_WORDS, "switches", "variants")}
        for grid in self._grids.values():
            grid.setHorizontalSpacing(14)
            grid.setVerticalSpacing(8)
        self.all = button(tr("Classic 13"), lambda: self._change(expansions=["all"]))
        self.grand = button(tr("Grand 22"), lambda: self._change(expansions=["grand"]))
        self.none = button(tr("None"), lambda: self._change(expansions=[]))
        self.setLayout(
            column(
                row(label(tr("Expansions"), "heading"), (self.refusal, 1), self.all, self.grand, self.none),
                self._none,
                *(item for shelf in SHELF_WORDS for item in (self._shelf_titles[shelf], self._grids[shelf])),
                row(label(tr("Rules"), "heading"), self.preset, None),
                self._grids["switches"],
                row(self._variants_title, self.variants, None),
                self._grids["variants"],
                None,
                spacing=10,
            )
        )
        for control in (self.all, self.grand, self.none, self.variants):
            control.setVisible(editable)
        self.show_setup(self._setup)

    def _expansion_cell(self, name: str) -> QWidget:
        title, line, figure = EXPANSION_WORDS[name]
        box = self.boxes[name]
        box.setText(tr(title).replace("&", "&&"))
        box.setAccessibleName(tr(title))
        box.setAccessibleDescription(tr(line))
        box.setIcon(picture_icon(figure, "blue"))
        box.setIconSize(QSize(22, 22))
        box.setStyleSheet("font-weight: 600")
        box.clicked.connect(lambda: self._toggle(name, box.isChecked()))
        return framed(column(box, label(tr(line), "muted", wrap=True), None, spacing=0), "")

    def _switch_cell(self, name: str) -> QWidget:
        title = switch_title(name)
        combo = self.switches[name] = _combo(
            title, {value: value_title(value) for value in SWITCHES[name].values}
        )
        combo.setEnabled(self._editable)
        combo.activated.connect(lambda: self._switch(name, combo.currentData()))
        self._lines[name] = label(role="muted", wrap=True)
        return framed(
            column(row(label(title, "strong"), combo, None), self._lines[name], None, spacing=0), ""
        )

    def show_setup(self, setup: Setup) -> None:
        self._setup = setup
        for name, box in self.boxes.items():
            box.setChecked(name in setup.expansions)
        self.preset.setCurrentIndex(self.preset.findData(setup.preset))
        for name, combo in self.switches.items():
            value = setup.value(SWITCHES[name])
            combo.setCurrentIndex(combo.findData(value))
            self._lines[name].setText(switch_line(setup, name))
        self._none.setVisible(not self._editable and not setup.expansions)
        for shelf, cells in self._shelves.items():
            shown = [name for name in cells if self._editable or name in setup.expansions]
            self._shelf_titles[shelf].setVisible(bool(shown))
            _arrange(self._grids[shelf], cells, shown, self._columns)
        in_play = [n for n in self._switch_cells if n not in _OWNERS or _OWNERS[n] in setup.expansions]
        _arrange(self._grids["switches"], self._switch_cells, in_play, self._columns)
        self._show_variants(setup)

    def _show_variants(self, setup: Setup) -> None:
        """Those that are chosen are always on view."""
        for cell in self.parts.values():
            cell.show_setup(setup)
        chosen = {
            name.partition(".")[0] for name, _ in setup.switches if name in (*_VARIANTS, *PART_SWITCHES)
        }
        shown = [
            name
            for name in self._variant_cells
            if name in chosen or (self.variants.isChecked() and name in (*_VARIANTS, *setup.expansions))
        ]
        self._variants_title.setVisible(self._editable or bool(shown))
        _arrange(self._grids["variants"], self._variant_cells, shown, self._columns)

    def _switch(self, name: str, value: str) -> None:
        self._change(switches={**dict(self._setup.switches), name: value})

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = min(self.width() // _COLUMN_WIDTH, _MAX_COLUMNS)
        if columns != self._columns:
            self._columns = columns
            self.show_setup(self._setup)

    def _toggle(self, name: str, wanted: bool) -> None:
        chosen = [other for other in self._setup.expansions if other != name]
        clash = next(
            (o for o in chosen if o in EXPANSIONS[name].excludes or name in EXPANSIONS[o].excludes), None
        )
        if self._editable and not (wanted and clash):
            self._change(expansions=[*chosen, name] if wanted else chosen)
            return
        self.boxes[name].setChecked(not wanted)
        if self._editable and clash:
            one, other = (tr(EXPANSION_WORDS[key][0]) for key in (name, clash))
            why = look_of(name).clashes.get(clash) or look_of(clash).clashes.get(name)
            self.refusal.setText(
                tr(why or phrase("{one} cannot be played with {other}."), one=one, other=other)
            )

    def _change(
        self, expansions: list[str] | None = None, preset: str = "", switches: dict[str, str] | None = None
    ) -> None:
        old = self._setup
        if switches is None:
            # A new preset resets the switches on which the presets differ.
            switches = {
                k: v for k, v in old.switches if not preset or SWITCHES[k].house == SWITCHES[k].published
            }
        self.refusal.clear()
        new = make_setup(old.expansions if expansions is None else expansions, preset or old.preset, switches)
        self.show_setup(renewed(replace(new, tiles=max(old.tiles, tile_range(new)[0]))) if old.tiles else new)
        self.changed.emit(self._setup)
