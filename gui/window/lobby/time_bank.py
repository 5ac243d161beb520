"""Choosing a time bank."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from gui.i18n import tr
from gui.story.evening import minutes_and_seconds
from gui.window.controls.widgets import column, label, row
from protocol.wire.terms import TimeBank

_MINUTES = (3, 5, 10, 15, 20, 30, 45, 60)
_GAINS = (0, 2, 5, 10, 15, 30)


class TimeBankChoice(QWidget):
    changed = Signal(object)
    """A TimeBank, or None."""

    def __init__(self) -> None:
        super().__init__()
        self.time, self.gain, self.on_time = QComboBox(), QComboBox(), QComboBox()
        self.time.addItem(tr("No time bank"), None)
        self.on_time.addItem(tr("A bot moves"), False)
        self.on_time.addItem(tr("The player loses"), True)
        names = {
            self.time: tr("Time for the whole game"),
            self.gain: tr("Added after each turn"),
            self.on_time: tr("When it runs out"),
        }
        for box, name in names.items():
            box.setAccessibleName(name)
            box.activated.connect(self._choose)
        self._when_empty = label(names[self.on_time], "strong")
        self.setLayout(
            column(
                row(label(names[self.time], "strong"), self.time, self.gain, None),
                row(self._when_empty, self.on_time, None),
                spacing=5,
            )
        )
        self.show_bank(None)

    @property
    def bank(self) -> TimeBank | None:
        seconds = self.time.currentData()
        return TimeBank(seconds, self.gain.currentData(), self.on_time.currentData()) if seconds else None

    def show_bank(self, bank: TimeBank | None) -> None:
        """Also one from the command line, which the lists may lack."""
        for seconds in (*(60 * minutes for minutes in _MINUTES), *([bank.seconds] if bank else [])):
            if self.time.findData(seconds) < 0:
                self.time.addItem(tr("{time} each", time=minutes_and_seconds(seconds)), seconds)
        for seconds in (*_GAINS, bank.gain if bank else 0):
            if self.gain.findData(seconds) < 0:
                self.gain.addItem(tr("+{seconds} s a turn", seconds=seconds), seconds)
        self.time.setCurrentIndex(self.time.findData(bank.seconds) if bank else 0)
        self.gain.setCurrentIndex(self.gain.findData(bank.gain) if bank else 0)
        self.on_time.setCurrentIndex(int(bank.loses) if bank else 0)
        for part in (self.gain, self._when_empty, self.on_time):
            part.setVisible(bank is not None)

    def _choose(self) -> None:
        self.show_bank(self.bank)
        self.changed.emit(self.bank)
