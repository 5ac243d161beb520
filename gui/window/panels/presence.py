"""Who is missing or why play has stopped, and what those present can do about it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFrame, QPushButton, QWidget

from carcanet.table import KEYBOARD, Phase, ProblemError, Table, parse_address
from gui.i18n import listed, problem_text, tr
from gui.turn.notices import ABSENT, BRANCHES, Notice, notices
from gui.window.controls.widgets import ask_for_text, button, column, label, row
from gui.window.shell.screen import Shell
from gui.words.bots import with_bots_named


def _about_report(report: Path) -> Notice:
    text = tr(
        "Two computers worked out different results from one move. That is a fault in a program, not a "
        "player's. To find the cause, collect each player's report and "
        "run “carcanet diff” on two of them. This one is {path}",
        path=report,
    )
    folder = QUrl.fromLocalFile(report.absolute().parent)
    return Notice(
        text,
        {
            tr("Copy its path"): lambda: QApplication.clipboard().setText(str(report.absolute())),
            tr("Open its folder"): lambda: QDesktopServices.openUrl(folder),
        },
    )


class _Line(QWidget):
    """An offer. Its buttons outlast a change in its words, so that a click under way is not lost."""

    def __init__(self, offer: Notice) -> None:
        super().__init__()
        self._words, self._actions = label(role="warning", wrap=True), offer.actions
        self.buttons = {name: button(name, partial(self._act, name)) for name in self._actions}
        self.setLayout(row((self._words, 1), *self.buttons.values(), spacing=3))

    def show_offer(self, offer: Notice) -> None:
        self._actions = offer.actions
        self._words.setText(offer.text)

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
        request, offers = self._table.asking.request(KEYBOARD), dict[object, Notice]()
        for offer in self._offers():
            # Buttons that read alike may be for another request.
            key: object = (request and request.id, *offer.actions)
            offers[(key, offer.text) if key in offers else key] = offer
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

    def _offers(self) -> list[Notice]:
        """Those of any screen, and what only the window can do."""
        table, found = self._table, notices(self._table, KEYBOARD)
        for notice in found:
            if notice.kind == BRANCHES and table.phase is Phase.PLAYING:
                notice.actions[tr("Keep ours as its own game…")] = self._carry_on
            elif notice.kind == ABSENT:
                notice.actions[tr("Try an address…")] = self._ask_for_address
        return found if table.holdups.branch_question else [*self._own_offers(), *found]

    def _own_offers(self) -> Iterator[Notice]:
        table = self._table
        if table.phase is Phase.STOPPED:
            text = tr("One of you can open a new game from the last move that everyone agrees on.")
            yield Notice(text, {tr("Play on from here…"): self._carry_on})
        if report := table.saving.report_path:
            yield _about_report(report)
        if table.phase is Phase.OVER and not (
            table.saving.delivered or any(s.connected and not s.mine for s in table.seats)
        ):
            text = tr("The last move has not reached the other players, who may still be waiting for it.")
            if table.saving.unsaved:
                text += " " + tr("Keep this window open.")
            else:
                text += " " + tr("Keep this window open, or resume the game later.")
            yield Notice(text, {tr("Try an address…"): self._ask_for_address})
        request = table.asking.request(KEYBOARD)
        if table.phase is Phase.PLAYING and table.watching and not (request and request.mine):
            names, ask = (
                {seat.id: seat.name for seat in with_bots_named(table.seats)},
                table.evening.ask_for_seat,
            )
            seats = {
                tr("Take over from {who}", who=names[seat]): partial(ask, seat, self._shell.settings.name)
                for seat in table.evening.open_seats
            }
            yield Notice(tr("You are watching."), dict(seats))

    def _carry_on(self) -> None:
        if position := self._table.position:
            # A seat that a bot is playing for someone stays a bot's, until the host deals it otherwise.
            pairs = zip(position.seats, self._table.seats, strict=True)
            seats = tuple(replace(old, bot=now.bot) if now.stand_in else old for old, now in pairs)
            played = replace(position.played, seats=seats)
            self._shell.carry_on(replace(position, played=played), self._table.saving.path)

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
