"""Who is missing or why play has stopped, and what those present can do about it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFrame, QPushButton

from carcanet.table import Phase, ProblemError, Seat, Table, parse_address
from gui.i18n import listed, problem_text, tr
from gui.widgets import ask_for_text, button, clear, column, label, row

Offer = tuple[str, dict[str, Callable[[], object]]]


def status(seat: Seat) -> str:
    """Shown beside the player's name."""
    if not seat.connected:
        return tr("not connected")
    return tr("a bot stands in") if seat.stand_in else ""


def _about_report(report: Path) -> Offer:
    text = tr(
        "Two computers worked out different results from one move. That is a fault in a program, not a "
        "player's. The game is saved up to that move. To find the cause, collect each player's report and "
        "run “carcanet diff” on two of them. This one is {path}",
        path=report,
    )
    folder = QUrl.fromLocalFile(report.absolute().parent)
    return text, {
        tr("Copy its path"): lambda: QApplication.clipboard().setText(str(report.absolute())),
        tr("Open its folder"): lambda: QDesktopServices.openUrl(folder),
    }


class Presence(QFrame):
    """Hidden while all is well."""

    def __init__(self, table: Table, notify: Callable[[str], None]) -> None:
        super().__init__()
        self._table, self._notify = table, notify
        self._shown: object = None
        self.buttons: dict[str, QPushButton] = {}
        self._rows = column(margin=5, spacing=3)
        self.setLayout(self._rows)
        self.setProperty("role", "card")

    def refresh(self) -> None:
        offers = self._offers() if self._table.phase is Phase.PLAYING else []
        if report := self._table.report_path:
            offers.append(_about_report(report))
        wanted = [(text, list(actions)) for text, actions in offers]
        if wanted == self._shown:
            return
        self._shown, self.buttons = wanted, {}
        clear(self._rows)
        for text, actions in offers:
            made = {name: button(name, action) for name, action in actions.items()}
            self._rows.addLayout(row((label(text, "warning", wrap=True), 1), *made.values()))
            self.buttons |= made
        self.setVisible(bool(offers))

    def _offers(self) -> list[Offer]:
        table, offers = self._table, list[Offer]()
        if question := table.branch_question:
            text = tr(
                "{who} played on separately from move {number}, and theirs is the game that counts. "
                "Joining them sets {count} moves here aside, in a file of their own.",
                who=listed(list(question.players)),
                number=question.move,
                count=question.set_aside,
            )
            offers.append((text, {tr("Join them"): table.accept_branch}))
        if table.handing_over:
            stay = partial(self._for_each, table.withdraw_offer, [seat for seat in table.seats if seat.mine])
            offers.append((tr("Handing your seat over to a bot…"), {tr("Stay"): stay}))
        if absent := [seat for seat in table.seats if seat.offer]:
            offers.append(self._about(absent))
        return offers

    def _about(self, absent: list[Seat]) -> Offer:
        table = self._table
        text = tr("Not connected: {who}. Trying to reconnect…", who=listed([seat.name for seat in absent]))
        actions: dict[str, Callable[[], object]] = {tr("Try an address…"): self._ask_for_address}
        offers = [seat.offer for seat in absent if seat.offer]
        if agreed := [name for offer in offers for name in offer.agreed]:
            needed = [name for offer in offers for name in offer.needed]
            text += " " + tr("Agreed to a bot: {who}.", who=listed(list(dict.fromkeys(agreed))))
            if needed:
                text += " " + tr("Still to agree: {who}.", who=listed(list(dict.fromkeys(needed))))
        if all(offer.mine for offer in offers):
            actions[tr("Keep waiting")] = partial(self._for_each, table.withdraw_offer, absent)
        elif any(seat.mine for seat in table.seats):
            actions[tr("Let a bot play")] = partial(self._for_each, table.offer_bot, absent)
        return text, actions

    @staticmethod
    def _for_each(action: Callable[[int], None], seats: list[Seat]) -> None:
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
            self._table.seek(parse_address(text))
        except ProblemError as error:
            self._notify(problem_text(error.problem))
