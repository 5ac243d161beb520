"""One socket of one phone: who it is, what it is sent, and what it may send."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import fields
from typing import Any, NamedTuple, Protocol

import trio

from carcanet import languages
from carcanet.languages import Language
from carcanet.table import Phone
from gui.i18n import phrase, present_language, speaking, tr
from gui.web.serving import limits
from gui.web.serving.websocket import Closed, WebSocket
from gui.web.showing.page import Row

# No board reaches this far, in its own units.
_MAX_COORDINATE = 1_000_000


class Refusal(NamedTuple):
    text: str
    until: str
    """What makes the page try again: "time", "tap" or "never"."""


UNKNOWN = Refusal(phrase("This code has been used, or is for another game. Ask for a new one."), "never")
KNOCKING = Refusal(phrase("This phone has a new address. Waiting for a yes at the computer…"), "time")
OTHER_TAB = Refusal(phrase("This seat is now open in another tab."), "tap")
DISMISSED = {
    "removed": Refusal(phrase("You are no longer at this table."), "never"),
    "replaced": Refusal(phrase("Another phone has been invited to your seat."), "never"),
}


class Screen(Protocol):
    """What one phone is shown, at a table or an event."""

    language: Language
    phone: Phone
    toasts: deque[Row]

    def page(self) -> Any:
        """A dataclass, of which only the fields that have changed are sent."""

    def table_changed(self) -> None: ...

    def redraw(self) -> None: ...

    def catch_up(self) -> None: ...

    def choose(self, id_: str) -> None: ...

    def look(self, x: float, y: float) -> None: ...

    def sit(self, name: str, colour: str) -> None: ...


class Hello(NamedTuple):
    codes: list[str]
    """An invitation or a token, and then any other that the phone has."""
    language: Language


async def hear_hello(socket: WebSocket) -> Hello:
    match await socket.receive(limits.REQUEST_SECONDS):
        case {"codes": [str(first), str(second)], "languages": [*locales]}:
            served = (languages.serving(each) for each in locales if isinstance(each, str))
            sound = {language.code: language for language in languages.sound_languages()}
            return Hello([first, second], next((sound[c] for c in served if c in sound), languages.english()))
    raise Closed("The first message must give a code.")


def _own_words() -> dict[str, str]:
    """Those that the page needs by itself."""
    return {
        "language": present_language().code.replace("_", "-"),
        "your_turn": tr("Your turn"),
        "name": tr("Your name"),
        "cancel": tr("Cancel"),
        "close": tr("Close"),
        "play_here": tr("Play here"),
        "unreachable": tr(
            "Waiting for the computer that invited you. It must be awake with the game open, "
            "and this phone on its Wi-Fi."
        ),
    }


async def refuse(socket: WebSocket, why: Refusal, language: Language) -> None:
    with speaking(language):
        message = {"words": _own_words(), "refusal": {"text": tr(why.text), "until": why.until}}
    await socket.send(message)


class Visit:
    def __init__(
        self,
        socket: WebSocket,
        screen: Screen,
        take_turn: Callable[[], AbstractAsyncContextManager[None]],
    ) -> None:
        self._socket, self._screen, self._take_turn = socket, screen, take_turn
        self._woken = trio.Event()
        self._ending: Refusal | None = None
        self._sent: object = None
        self._heard = self._answered = 0

    def wake(self, ending: Refusal | None = None) -> None:
        """To send what has changed, or else its `ending`."""
        self._ending = self._ending or ending
        self._woken.set()

    async def run(self) -> None:
        """Raises Closed, unless it is ended from here."""
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listen)
                await self._speak()
                nursery.cancel_scope.cancel()
        except* Closed as closed:
            raise closed.exceptions[0] from None

    async def _listen(self) -> None:
        screen = self._screen
        while True:
            message = await self._socket.receive(limits.SILENCE_SECONDS)
            if self._ending or screen.phone.dismissed or message == {}:
                continue
            match message:
                case {"choose": str(id_)}:
                    screen.choose(id_)
                case {"look": [int(x), int(y)]} if max(abs(x), abs(y)) <= _MAX_COORDINATE:
                    screen.look(x, y)
                case {"name": str(name), "colour": str(colour)}:
                    screen.sit(name, colour)
                case _:
                    raise Closed("That is no message of the page.")
            self._heard += 1

    async def _speak(self) -> None:
        screen = self._screen
        with speaking(screen.language):
            message: dict[str, object] = {"words": _own_words(), "own_token": screen.phone.token}
        beat_at = trio.current_time() + limits.BEAT_SECONDS
        while not self._ending:
            async with self._take_turn():
                self._woken = trio.Event()
                message |= self._news()
            if message:
                await self._socket.send(message)
            message = {}
            with trio.move_on_at(beat_at):
                await (trio.lowlevel.checkpoint() if self._ending else self._woken.wait())
            if trio.current_time() >= beat_at:
                beat_at = trio.current_time() + limits.BEAT_SECONDS
                await self._socket.send({})
        await refuse(self._socket, self._ending, screen.language)

    def _news(self) -> dict[str, object]:
        page, sent, toasts = self._screen.page(), self._sent, self._screen.toasts
        parts = {each.name: getattr(page, each.name) for each in fields(page)}
        changes = {name: part for name, part in parts.items() if sent is None or part != getattr(sent, name)}
        news = {"page": changes, "toasts": [*toasts], "answers": self._heard * (self._heard > self._answered)}
        self._sent, self._answered = page, self._heard
        toasts.clear()
        return {name: part for name, part in news.items() if part}
