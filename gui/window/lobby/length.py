"""In the lobby: ready-made set-ups, and how long the game will be."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from carcanet.engine import Setup, SetupError
from carcanet.expansions import make_setup, setup_from_data
from carcanet.expansions.catalogue import renewed, tile_range
from carcanet.table import MAX_NAME_CHARS, Table
from carcanet.table.championship import CHAMPIONSHIP_BANK, championship_setup
from gui.i18n import phrase, tr
from gui.story.evening import minutes_and_seconds
from gui.window.controls.widgets import ask_for_text, button, column, label, row
from gui.window.lobby.time_bank import TimeBankChoice
from gui.window.shell.screen import Shell
from protocol.wire.terms import TimeBank
from protocol.wire.text import tidy_name

READY_MADE = {
    phrase("A first game"): make_setup(switches={"farmers": "off"}, tiles=40),
    phrase("The base game"): make_setup(),
    phrase("Championship"): championship_setup(),
    phrase("Classic 13"): make_setup(["all"]),
    phrase("Grand 22"): make_setup(["grand"]),
}
MAX_SAVED_SETUPS = 50
_CLOCKS = (15, 30, 45, 60, 90, 120, 300)
# A guess from the box's own 35 minutes for 72 tiles: seconds a tile for a person, more with each expansion.
_PERSON_SECONDS, _EXPANSION_SECONDS, _BOT_SECONDS = 30, 1.5, 2


def rough_minutes(
    setup: Setup, people: float, clock: int | None, bank: TimeBank | None = None, seats: int = 2
) -> int:
    """`people` is their share of the seats."""
    tiles = setup.tiles or tile_range(setup)[1]
    banked = bank.gain + bank.seconds * seats / tiles if bank else None
    person = min(filter(None, (_PERSON_SECONDS + _EXPANSION_SECONDS * len(setup.expansions), clock, banked)))
    seconds = tiles * (people * person + (1 - people) * _BOT_SECONDS)
    return max(5, 5 * round(seconds / 300))


class LengthPanel(QWidget):
    changed = Signal(object)
    """A Setup."""

    def __init__(self, table: Table, shell: Shell, *, editable: bool) -> None:
        super().__init__()
        self._table, self._shell = table, shell
        self.summary = label(role="heading", wrap=True)
        self.setups = QComboBox()
        """For the lobby to put above the boxes."""
        self.setups.setAccessibleName(tr("Ready-made set-ups"))
        self.setups.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setups.setMinimumContentsLength(14)
        self.setups.activated.connect(self._choose)
        self.save = button(
            tr("Save this set-up…"), lambda: ask_for_text(self, tr("A name for this set-up:"), self._save)
        )
        self.forget = button(tr("Delete"), self._forget)
        self.tiles = QSpinBox()
        self.tiles.setAccessibleName(tr("Tiles"))
        self.tiles.lineEdit().setAccessibleName(tr("Tiles"))
        self.tiles.setKeyboardTracking(False)
        self.tiles.valueChanged.connect(self._shorten)
        self.clock = QComboBox()
        self.clock.setAccessibleName(tr("Time for a turn"))
        self.clock.addItem(tr("No clock"), None)
        self.clock.activated.connect(lambda: table.lobby.set_clock(self.clock.currentData()))
        self.clock.setEnabled(table.is_host)
        self.bank = TimeBankChoice()
        self.bank.changed.connect(table.lobby.set_time_bank)
        self.bank.setEnabled(table.is_host)
        self._choices: list[tuple[str, Setup, bool]] = []
        tiles = label(tr("Tiles"), "strong")
        self.setLayout(
            column(
                self.summary,
                row(tiles, self.tiles, label(tr("Time for a turn"), "strong"), self.clock, None),
                self.bank,
                row(self.save, self.forget, None, spacing=4),
                spacing=5,
            )
        )
        for part in (self.save, self.forget, tiles, self.tiles):
            part.setVisible(editable)
        self._editable = editable

    def refresh(self) -> None:
        table, setup, clock = self._table, self._table.setup, self._table.evening.clock
        if setup is None:
            return
        least, most = tile_range(setup)
        if not self.tiles.hasFocus() or self.tiles.maximum() != most:
            self.tiles.blockSignals(True)
            self.tiles.setRange(least, most)
            self.tiles.setValue(setup.tiles or most)
            self.tiles.blockSignals(False)
        for seconds in sorted({*_CLOCKS, *filter(None, [clock])}):
            if self.clock.findData(seconds) < 0:
                self.clock.addItem(minutes_and_seconds(seconds), seconds)
        self.clock.setCurrentIndex(max(0, self.clock.findData(clock)))
        self.bank.show_bank(bank := table.evening.bank)
        people = sum(not seat.bot for seat in table.seats) / max(1, len(table.seats))
        self.summary.setVisible(table.lobby.carried_on_from is None)
        minutes = rough_minutes(setup, people, clock, bank, max(2, len(table.seats)))
        self.summary.setText(
            tr("{count} tiles · about {minutes} minutes", count=setup.tiles or most, minutes=minutes)
        )
        self._list_setups(setup)

    def _list_setups(self, now: Setup) -> None:
        choices = [(tr(name), setup, False) for name, setup in READY_MADE.items()]
        unusable = []
        for name, data in list(self._shell.settings.setups.items())[:MAX_SAVED_SETUPS]:
            try:
                choices.append((tidy_name(name), renewed(setup_from_data(data)), True))
            except SetupError as error:
                # It may be from a later release, so it stays in the settings.
                unusable.append(tr("{name} cannot be used: {reason}", name=tidy_name(name), reason=error))
        if choices != self._choices:
            self._choices = choices
            self.setups.clear()
            self.setups.addItems([name for name, _, _ in choices])
            model = self.setups.model()
            assert isinstance(model, QStandardItemModel)
            for text in unusable:
                model.appendRow(item := QStandardItem(text))
                item.setEnabled(False)
            self.setups.setPlaceholderText(tr("Ready-made set-ups"))
        evening = self._table.evening
        has_its_clock = now != championship_setup() or (evening.clock, evening.bank) == (
            None,
            CHAMPIONSHIP_BANK,
        )
        matching = [
            number
            for number, (_, setup, own) in enumerate(choices)
            if setup == now and (own or has_its_clock)
        ]
        self.setups.setCurrentIndex(matching[-1] if matching else -1)
        self.forget.setVisible(self._editable and bool(matching) and choices[matching[-1]][2])

    def _choose(self, number: int) -> None:
        (_, setup, is_own), table = self._choices[number], self._table
        if setup == championship_setup() and not is_own:
            table.lobby.set_clock(None)
            table.lobby.set_time_bank(CHAMPIONSHIP_BANK)
        elif (table.setup, table.evening.bank) == (
            championship_setup(),
            CHAMPIONSHIP_BANK,
        ) and setup != table.setup:
            # Nobody should lose a first game on a clock that came with another set-up.
            table.lobby.set_time_bank(None)
        self.changed.emit(setup)

    def _shorten(self, tiles: int) -> None:
        if setup := self._table.setup:
            self.changed.emit(renewed(replace(setup, tiles=tiles)))

    def _save(self, typed: str) -> None:
        saved, name = self._shell.settings.setups, tidy_name(typed[: 4 * MAX_NAME_CHARS])
        if name and self._table.setup:
            if name not in saved and len(saved) >= MAX_SAVED_SETUPS:
                self._shell.notify(
                    tr("At most {most} set-ups are kept. Delete one first.", most=MAX_SAVED_SETUPS)
                )
                return
            saved[name] = dict(self._table.setup.to_data())
            self._shell.remember()
            self.refresh()

    def _forget(self) -> None:
        saved, chosen = self._shell.settings.setups, self.setups.currentText()
        for name in [name for name in saved if tidy_name(name) == chosen]:
            del saved[name]
        self._shell.remember()
        self.refresh()
