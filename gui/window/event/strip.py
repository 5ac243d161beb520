"""A line above an event's table, with the way to its pairings and standings."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from carcanet.event import Event
from carcanet.table import Table
from gui.i18n import tr
from gui.story.event import stage_name
from gui.window.controls.widgets import button, label, row, set_button_text


class EventStrip(QWidget):
    def __init__(self, show_event: Callable[[], None]) -> None:
        super().__init__()
        self.words, self.button = label(role="strong"), button("", show_event, "link")
        self.setLayout(row(self.words, self.button, None))
        self.setContentsMargins(10, 2, 10, 0)

    def show_table(self, event: Event, table: Table) -> None:
        state, at = event.state, table.lobby.event
        if not (state and at):
            return
        words = [stage_name(state, at.round), tr("Table {number}", number=at.table)]
        if state.over:
            words.append(tr("The event is over."))
        elif event.organising and not state.playing:
            words.append(tr("All results are in."))
        elif state.current and state.current.called:
            words.append(tr("The round has been called."))
        self.words.setText(" · ".join(words))
        set_button_text(self.button, tr("Pairings and standings"))
