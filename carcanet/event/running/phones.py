"""The phones that are at an event by way of this computer. Each keeps one address through all its tables."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace

from carcanet.event.network.switchboard import EventSwitchboard
from carcanet.event.problems import problem
from carcanet.event.running.errands import Errands
from carcanet.event.tickets import HeldTicket
from carcanet.spelling import folded
from carcanet.table.files.phonefile import PHONES_FORMAT, SavedPhone, SavedPhones
from carcanet.table.options import Options
from carcanet.table.running.phone_door import Invitation, PhoneDoor
from carcanet.table.running.phone_seats import Phone
from carcanet.table.table import Table
from protocol.problems import Problem
from protocol.wire.text import tidy_name


class EventPhones(PhoneDoor):
    """`Event.phones`. One that is `invited` is an entrant's, and any other is a big screen.

    An invitation's `seat` is a place in `Event.mine`, to give that entrant another phone.
    """

    def __init__(
        self,
        board: EventSwitchboard,
        held: HeldTicket,
        errands: Errands,
        options: Options,
        post: Callable[[Callable[[], None]], None],
        warn: Callable[[Problem], None],
    ) -> None:
        super().__init__(options, post, warn)
        # Why a phone may not enter under the name that it gave, until it has been told.
        self.refusals: dict[Phone, Problem] = {}
        self._board, self._held, self._errands = board, held, errands
        if saved := held.ticket.phones:
            self._port = saved.port
            # A seat of 0 marks an entrant's.
            self.present = [Phone(p.token, p.host, p.name, invited=p.seat is not None) for p in saved.phones]

    def links(self, invitation: Invitation) -> list[str]:
        page = "/big.html#" if invitation.watch else "/#"
        return [link.replace("/#", page) for link in super().links(invitation)]

    def enter(self, phone: Phone, name: str) -> None:
        if not phone.invited or phone.name or not (name := tidy_name(name)):
            return
        # The organiser would take any of these for the same person asking again.
        here = (self._held.ticket.player, *self._mine, *(other.name for other in self.present))
        if folded(name) in map(folded, here):
            self.refusals[phone] = problem("name-entered", name=name)
        else:
            phone.name = name
            self._errands.wish(name, True)
        self._changed()

    def remove(self, phone: Phone) -> None:
        """Its entrant plays no more rounds, unless they get another phone and come back."""
        self._errands.wishes.pop(phone.name, None)
        if phone.name in self._mine:
            self._errands.wish(phone.name, False)
        super().remove(phone)

    # For the event

    def refuse(self, name: str, why: Problem) -> bool:
        """The organiser has refused a wish. False if it was no phone's."""
        if phone := next((phone for phone in self.present if phone.name == name), None):
            self.refusals[phone] = why
            phone.name = name if name in self._mine else ""
            self._changed()
        return phone is not None

    def seat_at(self, table: Table, names: Sequence[str]) -> None:
        """Before it runs. The table knows each phone only by a stand-in, which has its name."""
        unseated = {phone.name for phone in self.present} - {phone.name for phone in table.phones.present}
        for name in unseated.intersection(names):
            table.phones.present.append(Phone(secrets.token_urlsafe(18), "", name, invited=True, asked=True))

    def tend(self) -> None:
        for phone in self.present:
            # After a restart, as a wish is not kept.
            if phone.name and self._board.log and phone.name not in (*self._mine, *self._errands.wishes):
                self._errands.wish(phone.name, True)
        phones = tuple(
            SavedPhone(p.token, p.host, p.name, 0 if p.invited else None, False) for p in self.present
        )
        saved = SavedPhones(PHONES_FORMAT, self._port, phones) if phones else None
        self._held.change(replace(self._held.ticket, phones=saved))

    @property
    def _mine(self) -> list[str]:
        return self._board.log.state.names_at(self._board.key) if self._board.log else []

    def _greet(self, phone: Phone) -> None:
        if phone.wanted is not None and phone.wanted < len(self._mine):
            phone.name = self._mine[phone.wanted]
            for earlier in [each for each in self.present if each.name == phone.name]:
                self._dismiss(earlier, "replaced")
