"""What every part of a phone's page is made with: its pictures, its buttons and the lists that they open."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

import trio

from carcanet.engine import Cell, Design
from carcanet.expansions import DESIGNS
from carcanet.table import Phone, SeatView, Table
from gui.art import TILE
from gui.art.scene.squares import Square, render
from gui.art.scene.things import tile_square
from gui.web.showing.page import Box, Button, Row, Sheet, Sprite
from gui.web.showing.pictures import Pictures

# A phone that was dark is not told all that it missed.
MAX_TOASTS = 3

Task = Callable[[], Awaitable[None]]


class Kit:
    """The page can send back only what was offered in making the latest page."""

    def __init__(
        self,
        table: Table,
        phone: Phone,
        pictures: Pictures,
        changed: Callable[[], None],
        spawn: Callable[[Task], object],
    ) -> None:
        """`changed` has the page made again, and `spawn` starts a task that ends with the table."""
        self.table, self.phone, self.changed, self.spawn = table, phone, changed, spawn
        self.offers: dict[str, Callable[[], object]] = {}
        self.toasts: deque[Row] = deque(maxlen=MAX_TOASTS)
        self._pictures = pictures
        self._sheet: tuple[str, Callable[[], Iterable[Row]]] | None = None

    @property
    def seat(self) -> SeatView | None:
        """The one that this phone moves for."""
        return next((seat for seat in self.table.seats if seat.id == self.phone.playing), None)

    def offer(self, id_: str, action: Callable[[], object]) -> str:
        self.offers[id_] = action
        return id_

    def button(
        self, label: str, action: Callable[[], object], question: str = "", about: object = ""
    ) -> Button:
        """`about` tells it from one that reads alike, now or later."""
        return Button(self.offer(f"{label} {about}", action), label, question=question)

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        async def wait() -> None:
            await trio.sleep(seconds)
            action()
            self.changed()

        self.spawn(wait)

    # Lists over the board

    def opener(self, title: str, rows: Callable[[], Iterable[Row]]) -> str:
        """The id that opens a list, which is then kept up to date."""
        return self.offer(f"open {title}", partial(setattr, self, "_sheet", (title, rows)))

    def closing(self, action: Callable[[], object] = lambda: None) -> Callable[[], None]:
        def close() -> None:
            self._sheet = None
            action()

        return close

    def sheet(self) -> Sheet | None:
        if not self._sheet:
            return None
        title, rows = self._sheet
        return Sheet(title, [*rows()], self.offer("close", self.closing()))

    # Pictures

    def picture(self, name: str | None, colour: str | None = None) -> str:
        """Of a figure or a tile, by its name or id."""
        if not name:
            return ""
        if name in DESIGNS:
            return self.tile(DESIGNS[name], 0)
        return self._pictures.figure(name, colour)

    def tile(self, design: Design, turns: int) -> str:
        return self.sprites([tile_square((0, 0), design, turns)])[0][0]

    def sprites(self, squares: Iterable[Square]) -> list[Sprite]:
        name = self._pictures.name
        return [
            (
                name(each.key, partial(render, each), opaque=each.opaque),
                round(each.centre.real, 1),
                round(each.centre.imag, 1),
                round(each.side, 1),
                each.opacity,
                each.growth,
            )
            for each in squares
        ]


def box_of(cells: Iterable[Cell], margin: float = 0) -> Box:
    """`margin` is in tiles."""
    across, down = zip(*([*cells] or [(0, 0)]), strict=True)
    left, top, right, bottom = min(across), min(down), max(across) + 1, max(down) + 1
    return (left - margin) * TILE, (top - margin) * TILE, (right + margin) * TILE, (bottom + margin) * TILE
