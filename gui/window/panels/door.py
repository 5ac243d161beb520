"""Who watches, and who asks to. It lies at the foot of a side panel, where its coming moves no board."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLabel, QMenu, QPushButton, QSizePolicy, QWidget

from carcanet.table import Phone, Table, Watcher
from gui.i18n import tr
from gui.story.watchers import knock_text, more_knocks_text, watching_text
from gui.window.controls.guard import Guard
from gui.window.controls.widgets import button, column, label, row

_KNOCKS_SHOWN = 2


def _words(role: str = "") -> QLabel:
    made = label(role=role, wrap=True)
    # A long name must not widen the panel.
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return made


class _Knock(QFrame):
    def __init__(self, text: str, yes: str, let_in: Callable[[], None], refuse: Callable[[], None]) -> None:
        super().__init__()
        self.text = _words("strong")
        self.text.setText(text)
        self.let_in, self.refuse = button(yes, let_in), button(tr("No"), refuse)
        self.setProperty("role", "alert")
        self.setLayout(row((self.text, 1), self.let_in, self.refuse, margin=5, spacing=4))


# Someone who asks to watch, or a phone and the new address that its token has come from.
_Knocker = Watcher | tuple[Phone, str]


def _knock_of(table: Table, knocker: _Knocker) -> _Knock:
    if isinstance(knocker, Watcher):
        let_in, refuse = partial(table.watchers.let_in, knocker), partial(table.watchers.send_out, knocker)
        return _Knock(knock_text(knocker), tr("Let in"), let_in, refuse)
    phone, host = knocker
    text = tr(
        "A phone at a new address, {address}, says that it is {who}.",
        address=host,
        who=phone.name or phone.host,
    )
    answer = partial(table.phones.answer_knock, phone, host)
    return _Knock(text, tr("Allow"), partial(answer, let_in=True), partial(answer, let_in=False))


class Door(QWidget):
    """Hidden while nobody watches or asks to."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._shown: object = None
        self.knocks: dict[_Knocker, _Knock] = {}
        self.watching, self.more = _words("muted"), _words("muted")
        self.send_out = button(tr("Send out…"), self._offer_watchers)
        self.refuse_all = button(tr("No to all"), self._refuse_all)
        self.menu = QMenu(self)
        self._later = QTimer(self, singleShot=True, interval=50)
        self._later.timeout.connect(self.refresh)
        self._lines = column(spacing=3)
        self.setLayout(
            column(
                row((self.watching, 1), self.send_out, spacing=4),
                row((self.more, 1), self.refuse_all, spacing=4),
                self._lines,
                spacing=3,
            )
        )
        self.setStyleSheet("QPushButton { padding: 3px 10px }")
        self.hide()

    def refresh(self) -> None:
        watchers = self._table.watchers
        watching, may = watchers.watching, watchers.may_send_out
        phones = [(phone, phone.knocking_from) for phone in self._table.phones.present if phone.knocking_from]
        knocking: tuple[_Knocker, ...] = (*phones, *(watchers.knocking if may else ()))
        if (watching, knocking, may) == self._shown:
            return
        if any(made.isDown() for made in self.findChildren(QPushButton)):
            # Nothing moves from under a click.
            self._later.start()
            return
        self._shown, before = (watching, knocking, may), self._buttons()
        self._show_knocks(knocking[:_KNOCKS_SHOWN])
        others = len(knocking[_KNOCKS_SHOWN:])
        self.more.setText(more_knocks_text(others) if others else "")
        self.watching.setText(watching_text(watching) if watching else "")
        for part in (self.more, self.refuse_all):
            part.setVisible(others > 0)
        self.watching.setVisible(bool(watching))
        self.send_out.setVisible(bool(watching) and may)
        self.setVisible(bool(watching or knocking))
        if self.isVisible() and self._buttons() != before:
            Guard.of(self).hold_part(self)

    def _buttons(self) -> list[QPushButton]:
        return [made for made in self.findChildren(QPushButton) if made.isVisible()]

    def _show_knocks(self, knocking: tuple[_Knocker, ...]) -> None:
        for gone in self.knocks.keys() - set(knocking):
            line = self.knocks.pop(gone)
            self._lines.removeWidget(line)
            line.hide()
            line.deleteLater()
        for knocker in knocking:
            if knocker not in self.knocks:
                # On top, so that the earlier one stays where it is.
                self.knocks[knocker] = line = _knock_of(self._table, knocker)
                self._lines.insertWidget(0, line)
                line.show()

    def _refuse_all(self) -> None:
        for watcher in self._table.watchers.knocking:
            self._table.watchers.send_out(watcher)

    def _offer_watchers(self) -> None:
        self.menu.clear()
        for watcher in self._table.watchers.watching:
            text = tr("Send out {who}", who=watcher.name).replace("&", "&&")
            self.menu.addAction(text, partial(self._table.watchers.send_out, watcher))
        self.menu.popup(self.send_out.mapToGlobal(self.send_out.rect().bottomLeft()))
