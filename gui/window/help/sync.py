"""For those who test lockstep: how far each peer has got, and the messages as they pass."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from carcanet.table import SyncRow, Table
from gui.i18n import tr
from gui.window.controls.widgets import button, column, row

_POLL_MS = 250
_MAX_LINES = 2000
_DIGEST_BYTES = 6


def _cells(peer: SyncRow) -> list[str]:
    if peer.ours:
        trip = tr("this computer")
    elif not peer.linked:
        trip = tr("no direct link")
    else:
        trip = "" if peer.round_trip_ms is None else f"{peer.round_trip_ms:.1f} ms"
    numbers = ["" if number is None else str(number) for number in (peer.chapter, peer.length)]
    return [peer.name, *numbers, (peer.digest or b"")[:_DIGEST_BYTES].hex(), trip]


class SyncPanel(QDialog):
    """It follows whichever table the window is at, and costs nothing once closed."""

    def __init__(self, parent: QWidget, table: Callable[[], Table | None]) -> None:
        super().__init__(parent)
        self._current = table
        self._table: Table | None = None
        self._last = 0
        self.setWindowTitle(tr("Sync panel"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.peers = QTreeWidget()
        self.peers.setAccessibleName(tr("Peers"))
        self.peers.setRootIsDecorated(False)
        self.peers.setHeaderLabels(
            [tr("Peers"), tr("Chapter"), tr("Log length"), tr("Digest"), tr("Round trip")]
        )
        self.peers.header().setDefaultSectionSize(120)
        self.messages = QPlainTextEdit(readOnly=True, maximumBlockCount=_MAX_LINES)
        self.messages.setAccessibleName(tr("Network messages"))
        self.messages.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.heartbeats = QCheckBox(tr("Show heartbeats"))
        self.heartbeats.setAccessibleName(tr("Show heartbeats"))
        self.heartbeats.toggled.connect(lambda: self._start_over())
        bottom = row(self.heartbeats, None, button(tr("Close"), self.close))
        self.setLayout(column((self.peers, 2), (self.messages, 3), bottom, margin=10))
        self.resize(660, min(480, parent.height()))
        timer = QTimer(self, interval=_POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()
        self._poll()
        self.show()

    def _start_over(self) -> None:
        self._table, self._last = self._current(), 0
        self.messages.clear()

    def _poll(self) -> None:
        if self._table is not self._current():
            self._start_over()
        self.peers.clear()
        if self._table is None:
            return
        self.peers.addTopLevelItems([QTreeWidgetItem(_cells(peer)) for peer in self._table.traffic.rows()])
        for passage in self._table.traffic.messages():
            if passage.number > self._last and (self.heartbeats.isChecked() or not passage.heartbeat):
                arrow = "→" if passage.outgoing else "←"
                self.messages.appendPlainText(f"{arrow} {passage.peer}  {passage.kind}  {passage.summary}")
            self._last = max(self._last, passage.number)
