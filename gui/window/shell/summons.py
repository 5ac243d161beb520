"""What the table needs of someone who is looking at another page, such as the coach."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QApplication, QFrame, QPushButton

from carcanet.table import KEYBOARD, Phase, Table
from gui.i18n import tr
from gui.turn.notices import Notice, notices
from gui.window.controls.guard import Guard
from gui.window.controls.widgets import button, clear, column, framed, label, row


class Summons(QFrame):
    """Hidden while the table needs nothing."""

    def __init__(
        self, table: Table, go_to_table: Callable[[], object], rematch: Callable[[], object]
    ) -> None:
        super().__init__()
        self._table, self._go_to_table, self._rematch = table, go_to_table, rematch
        self._said: object = None
        self.buttons: dict[str, QPushButton] = {}
        self._lines = column(margin=6, spacing=3)
        self.setLayout(self._lines)
        self.setProperty("role", "alert")
        self.hide()

    def refresh(self) -> None:
        calls, request = list(self._calls()), self._table.asking.request(KEYBOARD)
        # Buttons that read alike may be for another request.
        said = [request and request.id, *((call.text, *call.actions) for call in calls)]
        if said == self._said:
            return
        self._said, self.buttons = said, {}
        clear(self._lines)
        for call in calls:
            made = {name: button(name, action) for name, action in call.actions.items()}
            self._lines.addWidget(framed(row((label(call.text, "strong", wrap=True), 1), *made.values()), ""))
            self.buttons |= made
        if calls or self.isVisible():
            # The page moves, and a button may now be where the pointer is.
            Guard.of(self).hold()
        if calls:
            QApplication.alert(self.window())
        self.setVisible(bool(calls))

    def _calls(self) -> Iterator[Notice]:
        table, back = self._table, {tr("Back to the table"): self._go_to_table}
        if table.my_turn:
            yield Notice(tr("It is your turn."), back)
        elif table.phase is Phase.STOPPED:
            yield Notice(tr("The game has stopped"), back)
        found = notices(table, KEYBOARD)
        if found and table.phase is Phase.OVER and not any(notice.actions for notice in found):
            # Once the game is over, that can only be a wish for another.
            yield Notice(found[0].text, {tr("Rematch"): self._rematch})
        else:
            yield from found
