"""The phones that are screens of this computer: who is invited, who has come, and in which seats."""

from collections.abc import Callable
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.match import Match
from carcanet.table.files.phonefile import PHONES_FORMAT, SavedPhone, SavedPhones, load_phones, save_phones
from carcanet.table.options import Options
from carcanet.table.problems import problem
from carcanet.table.running.phone_door import PhoneDoor
from carcanet.table.running.phone_seats import Phone, follow_seats, seats_of
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import Seating
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.wire.messages import AddSeat, RemoveSeat
from protocol.wire.text import tidy_name, unique_name


class Phones(PhoneDoor):
    """`Table.phones`."""

    def __init__(
        self,
        peer: Peer[Match],
        runner: Runner,
        seating: Seating,
        options: Options,
        warn: Callable[[Problem], None],
    ) -> None:
        super().__init__(options, runner.post, warn)
        self._peer, self._runner, self._seating = peer, runner, seating
        self._saved: SavedPhones | None = None

    def at(self, seat_id: int | None) -> Phone | None:
        """The one that plays this seat."""
        return next((p for p in self.present if p.playing is not None and p.playing == seat_id), None)

    # At the computer

    def take_over(self, phone: Phone, taken: bool = True) -> None:
        """Play its seat at this computer, while it watches; or give the seat back."""
        phone.taken_over = taken
        self._changed()

    def remove(self, phone: Phone) -> None:
        """Its seat goes with it in the lobby. In a game it is then played at this computer."""
        if (seat := phone.seat) is not None:
            self._runner.post(lambda: self._request(RemoveSeat(seat)))
        super().remove(phone)

    # For a phone

    def sit(self, phone: Phone, name: str, colour: str = "") -> None:
        """Asks for the seat that it was invited to. After a no from the table, this asks again."""
        if not (phone.invited and (name := tidy_name(name))):
            return
        if phone.wanted is not None:
            phone.name, phone.asked, phone.offered_bot = name, False, False
        elif self._peer.phase is Phase.LOBBY and not phone.asked:
            taken = {seat.name for seat in self._seating.seats()} | {
                p.name for p in self.present if p is not phone
            }
            phone.name, phone.colour, phone.asked = unique_name(name, taken), colour, True
            self._runner.post(lambda: self._request(AddSeat(phone.name, None)))
        self._changed()

    def set_connected(self, phone: Phone, connected: bool) -> None:
        phone.left_at_the_end = not connected and self._peer.phase in (Phase.OVER, Phase.STOPPED)
        super().set_connected(phone, connected)

    def ask_for_rematch(self, phone: Phone) -> None:
        phone.wants_rematch = True
        self._changed()

    # For the table

    def follow(self, earlier: "Phones") -> None:
        """Takes over another table's phones and port. Each gets the seat here that has its name."""
        for old in earlier.present:
            seated = old.seat is not None
            self.present.append(Phone(old.token, old.host, old.name, invited=seated, asked=seated))
        self._port = earlier._port
        if self.present and earlier._listener and earlier._listener.fileno() >= 0:
            # So that the port is never free, nor in use, in between.
            self._listener = earlier._listener.dup()

    def load(self, key: Path) -> None:
        try:
            self._saved = load_phones(key)
        except RecordError as error:
            self._warn(problem("phones-forgotten", reason=error.problem.sentence))
        if self._saved:
            self._port = self._saved.port
            for each in self._saved.phones:
                self.present.append(
                    Phone(each.token, each.host, each.name, each.seat, taken_over=each.taken_over)
                )
            self._mark_seats()

    def update(self, key: Path | None) -> None:
        """The peer may have changed."""
        if not (self.present or self._saved or self._seating.on_phones):
            return
        follow_seats(self._peer, self.present)
        self.present = [phone for phone in self.present if not phone.dismissed]
        self._mark_seats()
        phones = (SavedPhone(p.token, p.host, p.name, p.seat, p.taken_over) for p in self.present)
        if key and (now := SavedPhones(PHONES_FORMAT, self._port, tuple(phones))) != self._saved:
            self._saved = now
            try:
                save_phones(key, now)
            except RecordError as error:
                self._warn(problem("phones-unsaved", reason=error.problem.sentence))

    def _mark_seats(self) -> None:
        playing = {phone.playing: phone.connected for phone in self.present if phone.playing is not None}
        self._seating.on_phones = playing
        # A headless computer with a phone has someone to ask.
        self._peer.unattended = self._options.unattended and not playing

    def _request(self, request: AddSeat | RemoveSeat) -> None:
        if self._peer.lobby:
            self._peer.lobby.request(request)

    def _greet(self, phone: Phone) -> None:
        if seat := next((seat for seat in seats_of(self._peer) if seat.id == phone.wanted), None):
            # Whoever takes a bot's place brings a name.
            phone.name = "" if seat.bot else seat.name
        for earlier in [p for p in self.present if seat and seat.id in (p.seat, p.wanted)]:
            self._dismiss(earlier, "replaced")
