"""Serves a table or an event to its phones: the page's files, its pictures, and a screen for each phone."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import trio

from carcanet import languages
from carcanet.event import Event
from carcanet.table import Phone, Table
from gui.web.event.screen import EntrantScreen
from gui.web.event.wall import WallScreen
from gui.web.serving.crowd import Caller
from gui.web.serving.server import File, faults_logged, serve
from gui.web.serving.websocket import WebSocket
from gui.web.showing.kit import Kit, Task
from gui.web.showing.pictures import Pictures
from gui.web.showing.screen import PhoneScreen
from gui.web.visit import DISMISSED, KNOCKING, OTHER_TAB, UNKNOWN, Screen, Visit, hear_hello, refuse

STATIC = Path(__file__).with_name("static")
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
# Between two phones' pages, so that the window can paint a frame.
_PAUSE_SECONDS = 0.001


async def serve_phones(table: Table | Event, listener: trio.SocketListener) -> None:
    """For `Options.serve_phones`."""
    async with trio.open_nursery() as nursery:
        site = Site(table, nursery)
        nursery.start_soon(site.follow_table)
        await serve(listener, site)


class Site:
    def __init__(self, table: Table | Event, nursery: trio.Nursery) -> None:
        self._table, self._nursery = table, nursery
        self._pictures = Pictures()
        # A path is only ever looked up here, so none can lead to another file.
        self._files = {
            "/" + path.name.removesuffix("index.html"): File(path.read_bytes(), f"{kind}; charset=utf-8")
            for path in STATIC.iterdir()
            if (kind := _MEDIA_TYPES.get(path.suffix))
        }
        self._screens: dict[Phone, Screen] = {}
        self._visits: dict[Phone, Visit] = {}
        self._changed = trio.Event()
        self._turn = trio.Lock()

    async def file(self, path: str) -> File | None:
        return self._files.get(path) or await self._pictures.file(path)

    async def visit(self, socket: WebSocket, caller: Caller) -> None:
        phones, hello = self._table.phones, await hear_hello(socket)
        phone = phones.admit(hello.codes, caller.host)
        if phone is None or phone.host != caller.host:
            await refuse(socket, KNOCKING if phone else UNKNOWN, hello.language)
            return
        caller.has_token = True
        screen = self._screen(phone)
        screen.language = hello.language
        screen.redraw()
        if earlier := self._visits.get(phone):
            earlier.wake(OTHER_TAB)
        visit = self._visits[phone] = Visit(socket, screen, self._take_turn)
        phones.set_connected(phone, True)
        try:
            await visit.run()
        finally:
            caller.has_token = False
            if self._visits.get(phone) is visit:
                del self._visits[phone]
                phones.set_connected(phone, False)

    async def follow_table(self) -> None:
        table = self._table
        unsubscribe = (table.subscribe_to_moves if isinstance(table, Event) else table.subscribe)(
            self._on_change
        )
        try:
            while True:
                await self._changed.wait()
                self._changed = trio.Event()
                for phone, screen in [*self._screens.items()]:
                    if phone not in self._visits and (phone.playing is not None or phone.invited):
                        async with self._take_turn():
                            with faults_logged():
                                screen.catch_up()
        finally:
            unsubscribe()

    def _on_change(self) -> None:
        self._changed.set()
        for phone, screen in [*self._screens.items()]:
            screen.table_changed()
            if visit := self._visits.get(phone):
                visit.wake(DISMISSED.get(phone.dismissed))
            if phone.dismissed:
                del self._screens[phone]

    def _screen(self, phone: Phone) -> Screen:
        if phone not in self._screens:
            self._screens[phone] = self._new_screen(phone)
        return self._screens[phone]

    def _new_screen(self, phone: Phone) -> Screen:
        table, tools = self._table, (phone, self._pictures, partial(self._redraw, phone), self._spawn)
        if isinstance(table, Event):
            return EntrantScreen(table, *tools) if phone.invited else WallScreen(table, *tools)
        return PhoneScreen(Kit(table, *tools), languages.english())

    def _spawn(self, task: Task) -> None:
        async def run() -> None:
            with faults_logged():
                await task()

        self._nursery.start_soon(run)

    def _redraw(self, phone: Phone) -> None:
        if screen := self._screens.get(phone):
            screen.redraw()
        if visit := self._visits.get(phone):
            visit.wake()

    @asynccontextmanager
    async def _take_turn(self) -> AsyncIterator[None]:
        async with self._turn:
            await trio.sleep(_PAUSE_SECONDS)
            yield
