"""The lobby: who plays, in which colours, and by which rules."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QMenu, QWidget

from carcanet.engine import MIN_PLAYERS, Setup
from carcanet.engine.setup import FIRST_REVISION
from carcanet.expansions.seats import for_anyone
from carcanet.table import COLOURS, MAX_NAME_CHARS, GamePosition, Phase, SeatView, Table
from gui.expansions import look_of
from gui.expansions.seats import why_not_start
from gui.expansions.titles import rules_title
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.story.clocks import bank_words
from gui.story.draws import known_draws
from gui.story.evening import minutes_and_seconds
from gui.window.controls.widgets import (
    MAX_TYPED_CHARS,
    button,
    column,
    framed,
    label,
    line_edit,
    row,
    scrolling,
)
from gui.window.lobby.length import LengthPanel
from gui.window.lobby.levels import level_list, level_title
from gui.window.lobby.seats import RoundTable, SeatRow
from gui.window.lobby.setup import SetupPanel
from gui.window.panels.chat import Chat
from gui.window.panels.door import Door
from gui.window.panels.phones import PhonesDialog
from gui.window.shell.screen import Screen, Shell
from gui.window.start.landscape import Landscape
from gui.words.bots import with_bots_named

# The likeliest addresses are enough; a laptop with VPNs and containers can have dozens.
_MAX_ADDRESSES_SHOWN = 3
_TYPING_MS = 700
_SHADE = QColor(10, 24, 16, 190)


class ConnectingScreen(Screen):
    def __init__(self, shell: Shell, table: Table, for_rematch: bool) -> None:
        super().__init__()
        self._table, self._for_rematch = table, for_rematch
        self.heading = label(role="heading")
        cancel = button(tr("Cancel"), shell.go_home)
        self.setLayout(column(None, row(None, self.heading, cancel, None), None))
        self.first_focus = cancel
        self.refresh()

    def refresh(self) -> None:
        waiting = tr("Connecting…")
        if self._table.watchers.we_are_knocking and self._for_rematch:
            waiting = tr("The rematch has begun without you. Waiting for a player to let you watch…")
        elif self._table.watchers.we_are_knocking:
            waiting = tr("Waiting for a player to let you in…")
        elif self._for_rematch:
            waiting = tr("Waiting for the last game's host to press Rematch…")
        elif self._table.resumed_from:
            waiting = tr("Waiting for another player to send the game again…")
        self.heading.setText(waiting)


class LobbyScreen(Screen):
    def __init__(self, shell: Shell, table: Table) -> None:
        super().__init__()
        self._shell, self._table = shell, table
        self._position = table.lobby.carried_on_from
        # In a game carried on, the colour picks the old seat, so the favourite colour is not asked for.
        self._asked_for_colour = self._position is not None
        self._setup: Setup | None = None
        self.rows: dict[int, SeatRow] = {}
        self.landscape = Landscape(self)
        self.seats = RoundTable(self._offer_seat)
        self.title, self.status = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.address = label(role="heading")
        self.other_addresses = label(role="muted", wrap=True)
        for shown in (self.address, self.other_addresses):
            shown.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.level = level_list()
        self.level_note = label(role="muted", wrap=True)
        self.level.currentIndexChanged.connect(self._describe_level)
        self._describe_level(self.level.currentIndex())
        self.add_bot = button(tr("Add bot"), lambda: self._add_bot(self.level.currentIndex()))
        self.add_seat = button(tr("Add player"), lambda: table.lobby.add_seat(tr("Player")))
        self.add_seat.setToolTip(tr("Add a player at this computer"))
        self.invite = button(tr("Invite a phone…"), lambda: PhonesDialog(self.window(), table))
        self.start = button(tr("Start the game"), self._start, "primary")
        self.leave = button(tr("Leave"), shell.go_home)
        self.name = line_edit(
            tr("The game's name"), table.name, hint=tr("The game's name"), limit=MAX_NAME_CHARS
        )
        self.name.setCursorPosition(0)
        self.passphrase = line_edit(tr("Passphrase"), hint=tr("Passphrase (optional)"), limit=MAX_TYPED_CHARS)
        self.passphrase.editingFinished.connect(self._finish_typing)
        # Nobody expects to press Enter here, so a pause in typing does as well.
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_MS)
        self._typing.timeout.connect(self._finish_typing)
        self.name.textEdited.connect(lambda: self._typing.start())
        self.passphrase.textEdited.connect(lambda: self._typing.start())
        self.chat, self.door = Chat(table), Door(table)
        self.anyone = QCheckBox(tr("Anyone may watch"))
        self.anyone.setToolTip(tr("Otherwise a player must let in whoever comes after the start."))
        self.anyone.setAccessibleName(self.anyone.text())
        self.anyone.setEnabled(table.is_host)
        self.anyone.clicked.connect(table.lobby.set_anyone_watches)
        editable = table.is_host and not self._position
        self.length = LengthPanel(table, shell, editable=editable)
        self.setup = SetupPanel(editable, self.length)
        self.setup.sets.addWidget(self.length.setups)
        self.length.setups.setVisible(editable)
        self.length.changed.connect(self._choose_setup)
        self.origin = label(role="strong", wrap=True)
        self.known = label(role="warning", wrap=True)
        self._counted: GamePosition | None = None
        self.shuffle = QCheckBox(tr("Shuffle the tiles that are still to come"))
        self.shuffle.setAccessibleName(self.shuffle.text())
        self.shuffle.setEnabled(table.is_host)
        self.shuffle.clicked.connect(table.lobby.set_shuffled)
        self.setup.changed.connect(self._choose_setup)
        self._lay_out()
        self.refresh()

    def _lay_out(self) -> None:
        table = self._table
        copy = button(tr("Copy"), lambda: QApplication.clipboard().setText(self.address.text()))
        caption = label(tr("Others can join at this address:"), "muted", wrap=True)
        lines = column(caption, self.address, self.other_addresses, spacing=0)
        where = framed(row((lines, 1), copy), "")
        self.start.setMinimumHeight(38)
        self.start.setStyleSheet("font-size: 16px")
        people = column(
            self.title,
            row(self.name, self.passphrase, spacing=4),
            self.anyone,
            where,
            self.origin,
            *[None] * table.is_local,
            (self.seats, 30),
            row((self.level, 1), self.add_bot, self.add_seat, spacing=4),
            self.level_note,
            self.invite,
            self.known,
            self.shuffle,
            *[None] * table.is_local,
            (self.chat, 10),
            spacing=4,
        )
        self._side = framed(column((scrolling(people), 1), self.door, margin=8, spacing=4))
        game = column(margin=8, spacing=5)
        self.setLayout(row((self._side, 0), (framed(game), 1)))
        # Only now, as each new parent has Qt style its hundreds of widgets again.
        game.addWidget(self.setup, 1)
        if self._position:
            from gui.window.lobby.position import position_preview

            self.setup.put_first(tr("The board"), position_preview(self._position))
        game.addLayout(row(self.leave, (self.status, 1), self.start))
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        QWidget.setTabOrder(self.setup.grand, self.length.setups)
        hosting = table.is_host and not table.is_local
        for part in (where, self.name, self.passphrase):
            part.setVisible(hosting)
        self.chat.setVisible(not table.is_local)
        self.anyone.setVisible(not table.is_local)
        self.invite.setVisible(table.phones.available)
        self.known.hide()
        self.title.setVisible(not hosting)
        self.origin.setVisible(self._position is not None)
        self.shuffle.setVisible(self._position is not None)
        self.start.setVisible(table.is_host)
        self.first_focus = self.add_bot

    def resizeEvent(self, event: QResizeEvent) -> None:
        gap = min(40, max(5, (self.height() - 560) // 12))
        self._side.setFixedWidth(min(520, max(420, self.width() * 33 // 100)))
        if layout := self.layout():
            layout.setContentsMargins(gap, gap, gap, gap)
            layout.setSpacing(gap)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.landscape.paint(painter, event.rect())
            painter.fillRect(event.rect(), _SHADE)

    def _describe_level(self, number: int) -> None:
        self.level_note.setText(self.level.itemData(number, Qt.ItemDataRole.ToolTipRole))
        self.level.setAccessibleDescription(self.level_note.text())

    def _add_bot(self, number: int) -> None:
        self.level.setCurrentIndex(number)
        self._table.lobby.add_bot(self.level.currentData(), self.level.currentText())

    def _offer_seat(self, seat: QWidget) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Add a player at this computer"), self.add_seat.click)
        if self._table.phones.available:
            menu.addAction(self.invite.text(), self.invite.click)
        menu.addSeparator()
        for number in range(self.level.count()):
            action = menu.addAction(
                self.level.itemIcon(number), self.level.itemText(number), partial(self._add_bot, number)
            )
            action.setToolTip(self.level.itemData(number, Qt.ItemDataRole.ToolTipRole))
        menu.setToolTipsVisible(True)
        menu.popup(seat.mapToGlobal(seat.rect().center()))

    def _describe_game(self, setup: Setup) -> None:
        facts = [rules_title(setup)]
        if setup.expansions:
            facts.insert(0, tr("{count:# expansion|# expansions}", count=len(setup.expansions)))
        if clock := self._table.evening.clock:
            facts.append(tr("{time} a turn", time=minutes_and_seconds(clock)))
        if bank := self._table.evening.bank:
            facts.append(bank_words(bank))
        self.seats.show_game(
            "" if self._position else self.length.summary.text(),
            " · ".join(facts),
            [look_of(name).icon for name in setup.expansions],
        )

    def _note(self, seat: SeatView, own: SeatView | None) -> str:
        for old in self._position.seats if self._position else ():
            if old.colour == seat.colour:
                return tr("for {who}", who=old.name)
        if seat.bot:
            return "" if seat.name.startswith(level_title(seat.bot)) else level_title(seat.bot)
        if seat.phone:
            return tr("On a phone")
        return tr("You") if seat is own else tr("At this computer") if seat.mine else ""

    def refresh(self) -> None:
        table, seats = self._table, with_bots_named(self._table.seats)
        self.title.setText(tr("A game on this computer") if table.is_local else table.name)
        first, *others = [*map(str, table.addresses[:_MAX_ADDRESSES_SHOWN])] or [""]
        self.address.setText(first)
        self.other_addresses.setText(" · ".join(others))
        self.other_addresses.setVisible(bool(others))
        if table.setup is not None and table.setup != self._setup:
            self._setup = table.setup
            self.setup.show_setup(self._setup)
        self.length.refresh()
        if self._setup:
            self._describe_game(self._setup)
        self._show_seats(seats)
        self.setup.show_seats(seats)
        self.chat.refresh()
        self.door.refresh()
        self.anyone.setChecked(table.watchers.anyone_may_watch)
        self.passphrase.setPlaceholderText(
            tr("A passphrase is set") if table.lobby.locked else tr("Passphrase (optional)")
        )
        has_room = table.phase is Phase.LOBBY and len(seats) < table.lobby.max_seats
        for adder in (self.add_bot, self.add_seat, *self.seats.free):
            adder.setEnabled(has_room)
        self.level_note.setVisible(has_room)
        least = table.lobby.max_seats if self._position else MIN_PLAYERS
        self.start.setEnabled(
            table.phase is Phase.LOBBY and len(seats) >= least and not self._obstacle(seats)
        )
        self.status.setText(self._status(seats))
        if position := table.lobby.carried_on_from:
            self.shuffle.setChecked(position.shuffled)
            if position != self._counted:
                self._counted = position
                self.known.setText(known_draws(position))
                self.known.setVisible(bool(self.known.text()))
            self.origin.setText(
                tr(
                    "Playing on from move {number}. Click a follower to take another seat.",
                    number=position.moves,
                )
            )

    def _obstacle(self, seats: tuple[SeatView, ...]) -> str:
        return why_not_start(self._setup, [seat.colour for seat in seats]) if self._setup else ""

    def _status(self, seats: tuple[SeatView, ...]) -> str:
        table, taken = self._table, [seat.colour for seat in seats]
        if table.lobby.reconnecting:
            return tr("The connection to the host was lost. Trying to get your seat back…")
        if table.phase is Phase.STARTING:
            return tr("Shuffling the tiles…")
        if self._position and (free := [old.name for old in self._position.seats if old.colour not in taken]):
            return tr("Seats that still need a player or a bot: {who}.", who=listed(free))
        if awaited := listed(list(table.lobby.awaited)):
            if table.is_host:
                return tr(
                    "Waiting for players of the last game: {who}. If you start now, they can only watch.",
                    who=awaited,
                )
            return tr("Waiting for players of the last game: {who}.", who=awaited)
        if obstacle := self._obstacle(seats):
            return obstacle
        if not table.is_host:
            return (
                tr("The host starts the game.")
                if self._position
                else tr("The host chooses the rules and starts the game.")
            )
        return "" if len(seats) >= MIN_PLAYERS else tr("A game needs a second player, or a bot.")

    def _show_seats(self, seats: tuple[SeatView, ...]) -> None:
        for gone in self.rows.keys() - {seat.id for seat in seats}:
            self.rows[gone].hide()
            self.rows.pop(gone).deleteLater()
        taken = [seat.colour for seat in seats]
        own = next((seat for seat in seats if seat.mine), None)
        for seat in seats:
            if seat.id not in self.rows:
                self.rows[seat.id] = SeatRow(self._table, seat.id)
                if seat is own and not self._position:
                    self.rows[seat.id].colour.activated.connect(
                        lambda _, id_=seat.id: self._prefer_colour(id_)
                    )
            if self._position:
                colours = {old.colour: old.name for old in self._position.seats}
            else:
                colours = {
                    each: name_of(each) for each in COLOURS if each == seat.colour or each not in taken
                }
            ours_to_deal = seat.mine or self._table.is_host
            self.rows[seat.id].show_seat(
                seat,
                colours,
                recolourable=ours_to_deal if self._position else seat.mine,
                removable=ours_to_deal and seat is not own,
                note=self._note(seat, own),
            )
        self.seats.show_seats(self.rows, max(len(seats), self._table.lobby.max_seats))
        if own is not None and not self._asked_for_colour:
            self._asked_for_colour = True
            if self._shell.settings.colour not in ("", *taken):
                self._table.lobby.recolour(own.id, self._shell.settings.colour)

    def _finish_typing(self) -> None:
        self._table.lobby.set_name(self.name.text())
        if self.passphrase.isModified():
            self.passphrase.setModified(False)
            self._table.lobby.set_passphrase(self.passphrase.text())

    def _start(self) -> None:
        # A click leaves the keyboard where it is, so a field that is being typed in has not been finished.
        if typing := self.focusWidget():
            typing.clearFocus()
        self._table.lobby.start()

    def _prefer_colour(self, seat_id: int) -> None:
        self._shell.settings.colour = self.rows[seat_id].colour.currentData()
        self._shell.remember()

    def _choose_setup(self, setup: Setup) -> None:
        self._table.lobby.set_setup(setup)
        # Without its revision of the rules, which is chosen afresh for each game.
        self._shell.settings.setup = dict(replace(for_anyone(setup), revision=FIRST_REVISION).to_data())
        self._shell.remember()
