"""Talk between the players and spectators."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidgetItem, QSizePolicy, QTabWidget, QWidget

from carcanet.table import MAX_CHAT_CHARS, Table
from gui.i18n import tr
from gui.window.controls.widgets import column, figure_icon, line_edit, text_list
from gui.window.shell.screen import CHAT_ENTRY


class Chat(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._shown = self._read = 0
        self._tabs: QTabWidget | None = None
        self.lines = text_list(tr("Chat"))
        self.lines.setIconSize(QSize(20, 20))
        self.lines.setMinimumHeight(44)
        self.lines.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.entry = line_edit(tr("Say something"), hint=tr("Say something"), limit=MAX_CHAT_CHARS)
        if not table.is_local:
            self.entry.setObjectName(CHAT_ENTRY)
        self.entry.returnPressed.connect(self._say)
        self.setLayout(column((self.lines, 1), self.entry, spacing=3))
        self.refresh()
        self._read = self._shown

    def add_to(self, tabs: QTabWidget) -> None:
        """Its tab counts the lines that came while it was hidden. A game on one computer has no chat."""
        if not self._table.is_local:
            self._tabs = tabs
            tabs.addTab(self, tr("Chat"))
            tabs.currentChanged.connect(lambda: self.refresh())
            tabs.tabBarClicked.connect(self._on_tab_clicked)

    def _on_tab_clicked(self, index: int) -> None:
        # Whoever opens the chat is about to type, and those keys must not reach the board.
        if self._tabs and self._tabs.widget(index) is self:
            QTimer.singleShot(0, self.entry, self.entry.setFocus)

    def refresh(self) -> None:
        self._add_lines()
        if self._tabs is not None:
            if self._tabs.currentWidget() is self:
                self._read = self._shown
            unread = self._shown - self._read
            self._tabs.setTabText(self._tabs.indexOf(self), tr("Chat") + (f" ({unread})" if unread else ""))

    def _add_lines(self) -> None:
        table = self._table
        if self._shown == table.chat.count:
            return
        for line in table.chat.lines[self._shown - table.chat.count :]:
            # A spectator chooses any name, so it is marked.
            who = line.name if line.colour else tr("{who} (watching)", who=line.name)
            text = tr("{who}: {text}", who=who, text=line.text)
            self.lines.addItem(QListWidgetItem(figure_icon("follower", line.colour), text))
        while self.lines.count() > len(table.chat.lines):
            self.lines.takeItem(0)
        self._shown = table.chat.count
        self.lines.scrollToBottom()

    def _say(self) -> None:
        self._table.chat.say(self.entry.text())
        self.entry.clear()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Only Esc goes on to the table: Enter here must not confirm a move.
        event.setAccepted(event.key() != Qt.Key.Key_Escape)
