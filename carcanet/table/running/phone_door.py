"""How phones come to this computer, for a table or an event: invitations, tokens and the port."""

import secrets
import socket
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import astuple, dataclass, field

import trio

from carcanet.table.options import Options
from carcanet.table.problems import problem
from carcanet.table.running.phone_seats import Phone
from protocol.network.interfaces import listen, own_hosts
from protocol.problems import Problem, ProblemError
from protocol.wire.addresses import DEFAULT_PORT, Address, parse_bind

# Players and watchers together. Each costs the computer a few milliseconds a move.
MAX_PHONES = 24
USUAL_PORT = DEFAULT_PORT + 1
# 60 bits, which can be typed on a television: no letter is like another, or like a digit.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 13


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _is_same(own: str, given: str) -> bool:
    return secrets.compare_digest(own.encode(), given.encode(errors="replace"))


@dataclass(frozen=True)
class Invitation:
    """It works once."""

    # The id of the seat that it is for. None is a new seat in the lobby, unless it is to `watch`.
    seat: int | None = None
    watch: bool = False
    code: str = field(default_factory=_new_code, repr=False)


class PhoneDoor:
    """Nothing listens until the first invitation. Its methods take effect at once."""

    def __init__(
        self, options: Options, post: Callable[[Callable[[], None]], None], warn: Callable[[Problem], None]
    ) -> None:
        self.present: list[Phone] = []
        self.invitations: list[Invitation] = []
        self._options, self._post, self._warn = options, post, warn
        self._listener: socket.socket | None = None
        # A table that takes any port for the game takes any for its phones.
        self._port = 0 if options.port == 0 else USUAL_PORT
        self._listening = trio.Event()

    @property
    def signature(self) -> object:
        return [*map(astuple, self.present)], [*self.invitations]

    @property
    def available(self) -> bool:
        return self._options.serve_phones is not None

    @property
    def has_room(self) -> bool:
        return len(self.present) + len(self.invitations) < MAX_PHONES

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

    def admit(self, codes: Sequence[str], host: str) -> Phone | None:
        """The phone with one of these tokens, or a new one for an invitation. Mind its `knocking_from`.

        A player who scans the latest code to find the page again keeps their seat, and leaves it unused.
        """
        known = next((phone for code in codes for phone in self.present if _is_same(phone.token, code)), None)
        invitation = next(
            (i for i in self.invitations if any(_is_same(i.code, code) for code in codes)), None
        )
        is_player = known is not None and (known.seat is not None or known.invited)
        if known and (invitation is None or (is_player and invitation.seat is None)):
            if host != known.host:
                known.knocking_from = host
                self._changed()
            return known
        if invitation is None:
            return None
        if known and not is_player:
            self._dismiss(known, "replaced")
        self.invitations.remove(invitation)
        phone = Phone(secrets.token_urlsafe(18), host, invited=not invitation.watch, wanted=invitation.seat)
        self._greet(phone)
        self.present.append(phone)
        self._changed()
        return phone

    def set_connected(self, phone: Phone, connected: bool) -> None:
        phone.connected = connected
        self._changed()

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
        self._post(self._listening.set)

    def _dismiss(self, phone: Phone, why: str) -> None:
        phone.dismissed = why
        self.present = [each for each in self.present if each is not phone]
        self._changed()

    def _changed(self) -> None:
        """Any job makes its owner look at its parts again."""
        self._post(lambda: None)

    def remove(self, phone: Phone) -> None:
        self._dismiss(phone, "removed")

    def _greet(self, phone: Phone) -> None:
        """It has just used an invitation, whose seat is its `wanted`."""
