"""Who is missing or why play has stopped, and what those present can do about it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from carcanet.table import Phase, ProblemError, SeatView, Table, parse_address
from gui.i18n import listed, problem_text, tr
from gui.story.holdups import about_branches
from gui.window.controls.widgets import ask_for_text, button, column, label, row
from gui.window.panels.requests import Offer, evening_offers
from gui.window.shell.screen import Shell


def status(seat: SeatView) -> str:
    """Shown beside the player's name."""
    if seat.elsewhere:
        return tr("in a separate game")
    if not seat.connected:
        return tr("not connected")
    if seat.away:
        return tr("away")
    if seat.returning:
        return tr("back, waiting for the seat")
    return tr("a bot stands in") if seat.stand_in else ""


def _about_report(report: Path) -> Offer:
    text = tr(
        "Two computers worked out different results from one move. That is a fault in a program, not a "
        "player's. To find the cause, collect each player's report and "
        "run “carcanet diff” on two of them. This one is {path}",
        path=report,
    )
    folder = QUrl.fromLocalFile(report.absolute().parent)
    return text, {
        tr("Copy its path"): lambda: QApplication.clipboard().setText(str(report.absolute())),
        tr("Open its folder"): lambda: QDesktopServices.openUrl(folder),
    }


class _Line(QWidget):
    """An offer. Its buttons outlast a change in its words, so that a click under way is not lost."""

    def __init__(self, offer: Offer) -> None:
        super().__init__()
        self._words, self._actions = label(role="warning", wrap=True), offer[1]
        self.buttons = {name: button(name, partial(self._act, name)) for name in self._actions}
        self.setLayout(row((self._words, 1), *self.buttons.values(), spacing=3))

    def show_offer(self, offer: Offer) -> None:
        text, self._actions = offer
        self._words.setText(text)

    def _act(self, name: str) -> None:
        self._actions[name]()


class Presence(QFrame):
    """Hidden while all is well."""

    def __init__(self, table: Table, shell: Shell) -> None:
        super().__init__()
        self._table, self._shell = table, shell
        self._lines: dict[object, _Line] = {}
        self.buttons: dict[str, QPushButton] = {}
        self._rows = column(margin=5, spacing=3)
        self.setLayout(self._rows)
        self.setProperty("role", "card")

    def refresh(self) -> None:
        request, offers = self._table.evening.request, dict[object, Offer]()
        for text, actions in self._offers():
            # Buttons that read alike may be for another request.
            key: object = (request and request.id, *actions)
            offers[(key, text) if key in offers else key] = text, actions
        for key in self._lines.keys() - offers.keys():
            gone = self._lines.pop(key)
            self._rows.removeWidget(gone)
            gone.hide()
            gone.deleteLater()
        self.buttons = {}
        for number, (key, offer) in enumerate(offers.items()):
            if key not in self._lines:
                self._lines[key] = _Line(offer)
            if self._rows.indexOf(self._lines[key]) != number:
                self._rows.removeWidget(self._lines[key])
                self._rows.insertWidget(number, self._lines[key])
            self._lines[key].show_offer(offer)
            self.buttons |= self._lines[key].buttons
        self.setVisible(bool(offers))

    def _offers(self) -> list[Offer]:
        table, offers = self._table, list[Offer]()
        if question := table.holdups.branch_question:
            actions = {tr("Join them"): table.holdups.accept_branch}
            if table.phase is Phase.PLAYING:
                actions[tr("Keep ours as its own game…")] = self._carry_on
            return [(about_branches(question, saved=not table.saving.unsaved), dict(actions))]
        if table.phase is Phase.STOPPED:
            text = tr("One of you can open a new game from the last move that everyone agrees on.")
            offers.append((text, {tr("Play on from here…"): self._carry_on}))
        if report := table.saving.report_path:
            offers.append(_about_report(report))
        if table.phase is Phase.OVER and not (
            table.saving.delivered or any(s.connected and not s.mine for s in table.seats)
        ):
            text = tr("The last move has not reached the other players, who may still be waiting for it.")
            if table.saving.unsaved:
                text += " " + tr("Keep this window open.")
            else:
                text += " " + tr("Keep this window open, or resume the game later.")
            offers.append((text, {tr("Try an address…"): self._ask_for_address}))
        offers += evening_offers(table, self._shell.settings.name)
        if table.holdups.listening:
            offers.append(self._about_listening())
        if table.holdups.handing_over:
            stay = partial(
                self._for_each, table.holdups.withdraw_offer, [seat for seat in table.seats if seat.mine]
            )
            offers.append((tr("Handing your seat over to a bot…"), {tr("Stay"): stay}))
        if absent := [seat for seat in table.seats if seat.offer]:
            offers.append(self._about(absent))
        return offers

    def _about_listening(self) -> Offer:
        table, deciding = self._table, self._table.deciding_seat
        if table.holdups.stale:
            text = tr(
                "This saved game is an old copy: this computer has played further. "
                "Waiting for another player to send the rest."
            )
        else:
            text = tr("Waiting to hear from another player, in case the game went on without you.")
        return text, {tr("Go on alone"): table.holdups.go_on_alone} if deciding and deciding.mine else {}

    def _about(self, absent: list[SeatView]) -> Offer:
        table, parts = self._table, []
        deciding = table.deciding_seat
        if deciding and deciding in absent and table.evening.time_left == 0:
            parts.append(tr("Time is up for {who}, whose computer has not moved.", who=deciding.name))
        elif away := [seat.name for seat in absent if not seat.elsewhere]:
            parts.append(tr("Not connected: {who}. Trying to reconnect…", who=listed(away)))
        if apart := [seat.name for seat in absent if seat.elsewhere]:
            parts.append(
                tr("Played on separately, and being asked to join this game: {who}.", who=listed(apart))
            )
        text = " ".join(parts)
        actions: dict[str, Callable[[], object]] = {tr("Try an address…"): self._ask_for_address}
        offers = [seat.offer for seat in absent if seat.offer]
        if agreed := [name for offer in offers for name in offer.agreed]:
            needed = [name for offer in offers for name in offer.needed]
            text += " " + tr("Agreed to a bot: {who}.", who=listed(list(dict.fromkeys(agreed))))
            if needed:
                text += " " + tr("Still to agree: {who}.", who=listed(list(dict.fromkeys(needed))))
        if all(offer.mine for offer in offers):
            actions[tr("Keep waiting")] = partial(self._for_each, table.holdups.withdraw_offer, absent)
        elif table.holdups.may_offer_bot:
            actions[tr("Let a bot play")] = partial(self._for_each, table.holdups.offer_bot, absent)
        return text, actions

    def _carry_on(self) -> None:
        if position := self._table.position:
            # A seat that a bot is playing for someone stays a bot's, until the host deals it otherwise.
            pairs = zip(position.seats, self._table.seats, strict=True)
            seats = tuple(replace(old, bot=now.bot) if now.stand_in else old for old, now in pairs)
            played = replace(position.played, seats=seats)
            self._shell.carry_on(replace(position, played=played), self._table.saving.path)

    @staticmethod
    def _for_each(action: Callable[[int], None], seats: list[SeatView]) -> None:
        for seat in seats:
            action(seat.id)

    def _ask_for_address(self) -> None:
        own = listed([str(address) for address in self._table.addresses[:3]])
        question = tr(
            "This computer is at {address}. Type the address that another player sees in this same box:",
            address=own,
        )
        ask_for_text(self, question, self._seek)

    def _seek(self, text: str) -> None:
        try:
            self._table.holdups.seek(parse_address(text))
        except ProblemError as error:
            self._shell.notify(problem_text(error.problem))
