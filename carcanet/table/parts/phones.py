"""The phones that are screens of this computer: who is invited, who has come, and in which seats."""

import secrets
import socket
from collections.abc import Awaitable, Callable
from dataclasses import astuple, dataclass, field
from pathlib import Path

import trio

from carcanet.records import RecordError
from carcanet.records.match import Match
from carcanet.table.files.phonefile import PHONES_FORMAT, SavedPhone, SavedPhones, load_phones, save_phones
from carcanet.table.options import Options
from carcanet.table.problems import problem
from carcanet.table.running.phone_seats import Phone, follow_seats, seats_of
from carcanet.table.running.runner import Runner
from carcanet.table.running.seats import Seating
from protocol.network.interfaces import listen, own_hosts
from protocol.peer import Peer, Phase
from protocol.problems import Problem, ProblemError
from protocol.wire.addresses import DEFAULT_PORT, Address, parse_bind
from protocol.wire.messages import AddSeat, RemoveSeat
from protocol.wire.text import tidy_name, unique_name

# Players and watchers together. Each costs the computer a few milliseconds a move.
MAX_PHONES = 24
USUAL_PORT = DEFAULT_PORT + 1
# 60 bits, which can be typed on a television: no letter is like another, or like a digit.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 13


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


@dataclass(frozen=True)
class Invitation:
    """It works once."""

    # The id of the seat that it is for. None is a new seat in the lobby, unless it is to `watch`.
    seat: int | None = None
    watch: bool = False
    code: str = field(default_factory=_new_code, repr=False)


class Phones:
    """`Table.phones`. Nothing listens until the first invitation. Its methods take effect at once."""

    def __init__(
        self,
        peer: Peer[Match],
        runner: Runner,
        seating: Seating,
        options: Options,
        warn: Callable[[Problem], None],
    ) -> None:
        self.present: list[Phone] = []
        self.invitations: list[Invitation] = []
        self._peer, self._runner, self._seating = peer, runner, seating
        self._options, self._warn = options, warn
        self._listener: socket.socket | None = None
        # A table that takes any port for the game takes any for its phones.
        self._port = 0 if options.port == 0 else USUAL_PORT
        self._listening = trio.Event()
        self._saved: SavedPhones | None = None

    @property
    def signature(self) -> object:
        return [*map(astuple, self.present)], [*self.invitations]

    @property
    def available(self) -> bool:
        return self._options.serve_phones is not None

    @property
    def has_room(self) -> bool:
        return len(self.present) + len(self.invitations) < MAX_PHONES

    def at(self, seat_id: int | None) -> Phone | None:
        """The one that plays this seat."""
        return next((p for p in self.present if p.playing is not None and p.playing == seat_id), None)

    # At the computer

    def invite(self, seat: int | None = None, *, watch: bool = False) -> Invitation:
        """In a game, the table is asked for a `seat` that is not one of our people's. Raises ProblemError."""
        if not self.has_room:
            raise ProblemError(problem("too-many-phones", most=MAX_PHONES))
        self._listen()
        self.invitations.append(invitation := Invitation(seat, watch))
        self._changed()
        return invitation

    def links(self, invitation: Invitation) -> list[str]:
        """What a phone opens, the likeliest first. A link's previewer is not sent what follows the #."""
        hosts = sorted(own_hosts(parse_bind(self._options.bind)), key=lambda host: ":" in host)
        return [f"http://{Address(host, self._port)}/#{invitation.code}" for host in hosts]

    def withdraw(self, invitation: Invitation) -> None:
        self.invitations = [each for each in self.invitations if each != invitation]
        self._changed()

    def answer_knock(self, phone: Phone, host: str, *, let_in: bool) -> None:
        """`host` is the `knocking_from` that was shown, as another may have knocked since."""
        if host == phone.knocking_from:
            phone.host, phone.knocking_from = host if let_in else phone.host, ""
        self._changed()

    def take_over(self, phone: Phone, taken: bool = True) -> None:
        """Play its seat at this computer, while it watches; or give the seat back."""
        phone.taken_over = taken
        self._changed()

    def remove(self, phone: Phone) -> None:
        """Its seat goes with it in the lobby. In a game it is then played at this computer."""
        if (seat := phone.seat) is not None:
            self._runner.post(lambda: self._request(RemoveSeat(seat)))
        self._dismiss(phone, "removed")

    # For a phone

    def admit(self, code: str, host: str) -> Phone | None:
        """The phone whose token this is, or a new one for an invitation. Mind its `knocking_from`."""
        given = code.encode(errors="replace")
        if known := next((p for p in self.present if secrets.compare_digest(p.token.encode(), given)), None):
            if host != known.host:
                known.knocking_from = host
                self._changed()
            return known
        invitation = next(
            (i for i in self.invitations if secrets.compare_digest(i.code.encode(), given)), None
        )
        if invitation is None:
            return None
        self.invitations.remove(invitation)
        phone = Phone(secrets.token_urlsafe(18), host, invited=not invitation.watch, wanted=invitation.seat)
        if seat := next((seat for seat in seats_of(self._peer) if seat.id == invitation.seat), None):
            # Whoever takes a bot's place brings a name.
            phone.name = "" if seat.bot else seat.name
        for earlier in [p for p in self.present if seat and seat.id in (p.seat, p.wanted)]:
            self._dismiss(earlier, "replaced")
        self.present.append(phone)
        self._changed()
        return phone

    def sit(self, phone: Phone, name: str, colour: str = "") -> None:
        """Asks for the seat that it was invited to. After a no from the table, this asks again."""
        if not (phone.invited and (name := tidy_name(name))):
            return
        if phone.wanted is not None:
            phone.name, phone.asked = name, False
        elif self._peer.phase is Phase.LOBBY and not phone.asked:
            taken = {seat.name for seat in self._seating.seats()} | {
                p.name for p in self.present if p is not phone
            }
            phone.name, phone.colour, phone.asked = unique_name(name, taken), colour, True
            self._runner.post(lambda: self._request(AddSeat(phone.name, None)))
        self._changed()

    def set_connected(self, phone: Phone, connected: bool) -> None:
        phone.connected = connected
        self._changed()

    def ask_for_rematch(self, phone: Phone) -> None:
        phone.wants_rematch = True
        self._changed()

    # For the table

    def follow(self, earlier: "Phones") -> None:
        """Takes over another table's phones and port. Each gets the seat here that has its name."""
        for old in earlier.present:
            seated = old.seat is not None
            self.present.append(
                Phone(old.token, old.host, old.name, invited=seated, asked=seated, taken_over=old.taken_over)
            )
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

    async def run(self, serve: Callable[[trio.SocketListener], Awaitable[None]]) -> None:
        if self.present:
            port = self._port
            self._listen()
            if self._port != port:
                self._warn(problem("phones-moved", port=port))
        await self._listening.wait()
        assert self._listener
        await serve(trio.SocketListener(trio.socket.from_stdlib_socket(self._listener)))

    def close(self) -> None:
        if self._listener:
            self._listener.close()

    def _listen(self) -> None:
        self._listener = self._listener or listen(parse_bind(self._options.bind), None, self._port)
        self._port = self._listener.getsockname()[1]
        self._runner.post(self._listening.set)

    def _mark_seats(self) -> None:
        playing = frozenset(phone.playing for phone in self.present if phone.playing is not None)
        self._seating.on_phones = playing
        # A headless computer with a phone has someone to ask.
        self._peer.unattended = self._options.unattended and not playing

    def _request(self, request: AddSeat | RemoveSeat) -> None:
        if self._peer.lobby:
            self._peer.lobby.request(request)

    def _dismiss(self, phone: Phone, why: str) -> None:
        phone.dismissed = why
        self.present = [each for each in self.present if each is not phone]
        self._changed()

    def _changed(self) -> None:
        """Any job makes the table look at its parts again."""
        self._runner.post(lambda: None)
