"""Inviting phones, and what the computer can do about those that have come."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QWidget

from carcanet.table import Invitation, Phase, Phone, ProblemError, Table
from carcanet.table.running.phone_door import PhoneDoor
from gui.i18n import problem_text, tr
from gui.window.controls.guard import Guard
from gui.window.controls.qr_code import QrCode
from gui.window.controls.widgets import ask, button, clear, column, framed, label, row
from gui.words.bots import bot_name

# What an invitation is for: its `seat` and `watch`.
Purpose = tuple[int | None, bool]
_NEW_SEAT, _WATCHING = (None, False), (None, True)
_MAX_OTHER_LINKS = 2
# For a guest who has scanned a code, and not yet opened it.
_GRACE_MS = 60_000


def _purposes(table: Table) -> dict[Purpose, str]:
    """The likeliest first. To hand over one's own seat is never that."""
    found: dict[Purpose, str] = {}
    if table.phase is Phase.LOBBY and len(table.seats) < table.lobby.max_seats:
        found[_NEW_SEAT] = tr("A new player")
    playing = table.phase is Phase.PLAYING
    for seat in table.seats if playing else ():
        if seat.stand_in or seat.offer:
            found[seat.id, False] = tr("{who}, whose computer has left", who=seat.name)
    found[_WATCHING] = tr("Only to watch, on a phone or a television")
    for seat in table.seats if table.phase is not Phase.OVER else ():
        if seat.phone or seat.at_keyboard:
            found[seat.id, False] = tr("The seat of {who}", who=seat.name)
        elif playing and seat.id in table.evening.open_seats:
            found.setdefault((seat.id, False), tr("Take over from {who}", who=bot_name(seat.name, seat.bot)))
    return found


def _about(phone: Phone) -> str:
    if phone.seat is not None:
        who = phone.name
    elif phone.invited:
        who = tr("{who}, waiting for a seat", who=phone.name) if phone.name else tr("A guest, typing a name")
    else:
        who = tr("{who} (watching)", who=phone.host)
    return who if phone.connected else tr("{who}: the phone is dark", who=who)


class InvitingDialog(QDialog):
    """A code that has been used gives way to a new one. One that is on show lapses soon after this closes."""

    def __init__(
        self, parent: QWidget, door: PhoneDoor, subscribe: Callable[[Callable[[], None]], Callable[[], None]]
    ) -> None:
        super().__init__(parent)
        self._door = door
        self.invitation: Invitation | None = None
        self._offered: dict[Purpose, str] = {}
        self._listed: object = None
        self.purpose, self.code = QComboBox(), QrCode()
        self.purpose.setAccessibleName(tr("Who is invited"))
        self.purpose.activated.connect(self._refresh)
        self.link, self._other_links = label(role="strong"), label(role="muted", wrap=True)
        for shown in (self.link, self._other_links):
            shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._phones = column(spacing=4)
        self._lay_out()
        self._redraw = QTimer(self, singleShot=True, interval=0)
        self._redraw.timeout.connect(self._refresh)
        self._unsubscribe = subscribe(self._redraw.start)
        self.finished.connect(self._stop)
        self._refresh()
        self.open()

    def _lay_out(self) -> None:
        self.setWindowTitle(tr("Invite a phone"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        help_ = tr(
            "No phone comes? It must be on this computer's Wi-Fi, with mobile data off. "
            "A firewall here must let Carcanet in."
        )
        copy = button(tr("Copy"), lambda: QApplication.clipboard().setText(self.link.text()))
        words = column(
            label(tr("Scan this with a phone's camera"), "heading", wrap=True),
            self.purpose,
            label(tr("Each code works once. The next one appears by itself."), wrap=True),
            row((self.link, 1), copy),
            self._other_links,
            label(help_, "muted", wrap=True),
            self._phones,
            None,
            row(None, button(tr("Done"), self.accept, "primary")),
        )
        self.setLayout(row(column(self.code, None), (words, 1), margin=14, spacing=16))
        self.setMinimumWidth(760)

    def _refresh(self) -> None:
        phones, offered = self._door, self._purposes()
        chosen = [*self._offered][self.purpose.currentIndex()] if self._offered else None
        is_used = self.invitation is not None and self.invitation not in phones.invitations
        # A second code for a seat that has just been taken would only take it away again.
        if chosen not in offered or (is_used and chosen and chosen[0] is not None):
            chosen = _WATCHING if self._offered else next(iter(offered))
        assert chosen
        if offered != self._offered:
            self._offered = offered
            self.purpose.clear()
            self.purpose.addItems([*offered.values()])
        self.purpose.setCurrentIndex([*offered].index(chosen))
        if is_used or not self.invitation or (self.invitation.seat, self.invitation.watch) != chosen:
            self._invite(*chosen)
        self._list_phones()

    def _invite(self, seat: int | None, watch: bool) -> None:
        self._withdraw()
        try:
            self.invitation = self._door.invite(seat, watch=watch)
        except ProblemError as error:
            first, others = problem_text(error.problem), []
        else:
            first, *others = self._door.links(self.invitation)
        self.code.show_text(first if self.invitation else "")
        self.link.setText(first)
        self._other_links.setText("\n".join(others[:_MAX_OTHER_LINKS]))
        self._other_links.setVisible(bool(others))

    def _stop(self) -> None:
        self._unsubscribe()
        self._redraw.stop()
        if self.invitation:
            QTimer.singleShot(_GRACE_MS, partial(self._door.withdraw, self.invitation))

    def _withdraw(self) -> None:
        if self.invitation:
            self._door.withdraw(self.invitation)
        self.invitation = None

    def _list_phones(self) -> None:
        lines = [(phone, self._about(phone), dict(self._actions(phone))) for phone in self._door.present]
        if (listed := [(phone, text, *actions) for phone, text, actions in lines]) == self._listed:
            return
        self._listed = listed
        clear(self._phones)
        for _, text, actions in lines:
            buttons = [button(name, action) for name, action in actions.items()]
            self._phones.addWidget(framed(row((label(text, wrap=True), 1), *buttons, margin=5, spacing=4)))
        if self.isVisible():
            Guard.of(self).hold()

    def _purposes(self) -> dict[Purpose, str]:
        raise NotImplementedError

    def _about(self, phone: Phone) -> str:
        return _about(phone)

    def _actions(self, phone: Phone) -> Iterator[tuple[str, Callable[[], object]]]:
        if phone.knocking_from:
            yield tr("Allow"), partial(self._door.answer_knock, phone, phone.knocking_from, let_in=True)
        yield from self._seat_actions(phone)
        question = tr("Remove this phone from the table? {who}", who=self._about(phone))
        yield tr("Remove"), partial(ask, self, question, {tr("Remove"): partial(self._door.remove, phone)})

    def _seat_actions(self, phone: Phone) -> Iterator[tuple[str, Callable[[], object]]]:
        yield from ()


class PhonesDialog(InvitingDialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        self._table = table
        super().__init__(parent, table.phones, table.subscribe)

    def _purposes(self) -> dict[Purpose, str]:
        return _purposes(self._table)

    def _seat_actions(self, phone: Phone) -> Iterator[tuple[str, Callable[[], object]]]:
        table = self._table
        seat = next((seat for seat in table.seats if seat.id == phone.seat and seat.mine), None)
        if seat and table.phase is Phase.PLAYING:
            if phone.taken_over:
                yield tr("Give the seat back"), partial(table.phones.take_over, phone, False)
            else:
                yield tr("Play this seat here"), partial(table.phones.take_over, phone)
            if seat.away:
                yield tr("Stop the bot"), partial(table.evening.set_away, False, [seat.id])
            elif not seat.bot and table.evening.may_step_away:
                yield tr("Let a bot play"), partial(table.evening.set_away, True, [seat.id])
