"""The page before a game, and for a guest who has no seat in it yet."""

from dataclasses import replace
from functools import partial

from carcanet.engine import MIN_PLAYERS
from carcanet.table import COLOURS, MAX_NAME_CHARS, Phase
from gui.expansions.titles import rules_title
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.rulebook.chapter import title_of
from gui.story.players import seat_notes
from gui.web.showing.kit import Kit
from gui.web.showing.page import Button, Form, Page, Prompt, Row
from gui.web.showing.rules import rules_row
from gui.words.bots import with_bots_named


class Lobby:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._is_editing = False

    def sit(self, name: str, colour: str) -> None:
        """The form was sent."""
        kit, self._is_editing = self._kit, False
        if not (seat := kit.seat):
            kit.table.phones.sit(kit.phone, name, colour if colour in self._colours() else "")
        elif kit.table.phase is Phase.LOBBY:
            kit.table.lobby.rename(seat.id, name)
            if colour in self._colours():
                kit.table.lobby.recolour(seat.id, colour)

    def page(self) -> Page:
        form, table = self._form(), self._kit.table
        name = "" if table.is_local else table.name
        if form:
            heading = tr("Your name and colour") if self._kit.seat else tr("Take a seat")
            return Page(Prompt(heading, name), form=form, rows=self._seats())
        return Page(Prompt(self._heading(), name), rows=[*self._seats(), *self._rest()])

    def _heading(self) -> str:
        table, phone = self._kit.table, self._kit.phone
        if table.phase is Phase.CONNECTING or table.lobby.reconnecting:
            return tr("Connecting…")
        if table.phase is Phase.STARTING:
            return tr("Shuffling the tiles…")
        if phone.invited and not phone.asked:
            return tr("Every seat is taken. You can sit down if one comes free.")
        if phone.invited:
            return tr("Asking for your seat…")
        return (
            tr("You are seated. Waiting for the game to start…")
            if self._kit.seat
            else tr("You are watching.")
        )

    def _form(self) -> Form | None:
        kit, table, phone = self._kit, self._kit.table, self._kit.phone
        if table.game:
            return Form("", MAX_NAME_CHARS, [], tr("Sit down"))
        is_new = phone.invited and not phone.asked and len(table.seats) < table.lobby.max_seats
        if table.phase is not Phase.LOBBY or not (is_new or (self._is_editing and kit.seat)):
            return None
        colours = [
            Button(each, text, kit.picture("follower", each)) for each, text in self._colours().items()
        ]
        return Form(phone.name, MAX_NAME_CHARS, colours, tr("Sit down") if is_new else tr("OK"))

    def _colours(self) -> dict[str, str]:
        """One's own first. In a game that is carried on, a colour is a former player's seat."""
        table, own = self._kit.table, self._kit.seat
        position, taken = table.lobby.carried_on_from, {seat.colour for seat in table.seats if seat != own}
        names = (
            {old.colour: old.name for old in position.seats} if position else {c: name_of(c) for c in COLOURS}
        )
        free = sorted((c for c in names if c not in taken), key=lambda c: not own or c != own.colour)
        return {colour: names[colour] for colour in free}

    def _seats(self) -> list[Row]:
        kit, setup = self._kit, self._kit.table.setup
        return [
            Row(
                seat.name,
                "strong",
                kit.picture("follower", seat.colour),
                " · ".join(seat_notes(setup, seat.colour)) if setup else "",
                value=tr("You") * (seat.id == kit.phone.seat),
            )
            for seat in with_bots_named(kit.table.seats)
        ]

    def _rest(self) -> list[Row]:
        kit, table, buttons = self._kit, self._kit.table, []
        if kit.seat and table.phase is Phase.LOBBY:
            buttons.append(
                kit.button(tr("Change name or colour"), partial(setattr, self, "_is_editing", True))
            )
            # With no window, nobody else could start it before it is full.
            if table.is_host and table.options.unattended and len(table.seats) >= MIN_PLAYERS:
                buttons.append(kit.button(tr("Start the game"), table.lobby.start, tr("Is everyone here?")))
        if not (setup := table.setup):
            return []
        summary = listed([rules_title(setup), *map(title_of, setup.expansions)])
        return [replace(rules_row(kit, setup), note=summary), Row(buttons=buttons)]
