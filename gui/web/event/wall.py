"""The big screen in a browser. `static/big.js` draws a `Wall`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import trio

from carcanet import languages
from carcanet.event import Event
from carcanet.languages import Language
from carcanet.table import COLOURS, Phone, Table
from gui.art.scene import whole
from gui.i18n import speaking, tr
from gui.story.big_screen import (
    MAX_LINES,
    PAGE_SECONDS,
    PODIUM_COLOURS,
    Programme,
    invitation,
    on_the_podium,
    page_of,
)
from gui.story.event import STANDING_HEADINGS, EventView, StandingLine, TableLine, event_view
from gui.story.scoreboard import Scoreboard, scoreboard
from gui.turn.viewer import Viewer
from gui.web.showing.kit import Kit, Task, box_of
from gui.web.showing.page import Figure, Row
from gui.web.showing.pictures import Pictures

# For the clocks, and for turning pages.
_TICK_SECONDS = 0.5


@dataclass(frozen=True)
class Wall:
    """It has either boards or lists."""

    name: str = ""
    stage: str = ""
    full_screen: str = ""
    # The picture of a follower, by its colour.
    figures: dict[str, str] = field(default_factory=dict)
    boards: list[Figure] = field(default_factory=list)
    # One for each board. They are apart, so that a clock's tick sends no board again.
    scores: list[Scoreboard] = field(default_factory=list)
    # Of the tables, of the standings, and of each of the standings' figures.
    headings: list[str] = field(default_factory=list)
    invitation: list[str] = field(default_factory=list)
    tables: list[TableLine] = field(default_factory=list)
    standings: list[StandingLine] = field(default_factory=list)
    # From left to right: each one's place, name and colour.
    podium: list[tuple[str, str, str]] = field(default_factory=list)


class _Board:
    def __init__(self, kit: Kit, language: Language) -> None:
        self._kit, self._viewer = kit, Viewer(kit.table, language, seats=())
        self._drawn: tuple[object, Figure] | None = None

    def figure(self) -> Figure:
        table = self._kit.table
        now = table.history_version, len(table.history), table.drawing_seat, table.phase
        if not self._drawn or self._drawn[0] != now:
            self._viewer.update()
            scene = self._viewer.view().scene
            self._drawn = now, Figure(self._kit.sprites(whole(scene)), box_of(scene.state.board.tiles, 1))
        return self._drawn[1]


class WallScreen:
    """It takes no taps, but for one that moves on to the next page."""

    def __init__(
        self,
        event: Event,
        phone: Phone,
        pictures: Pictures,
        changed: Callable[[], None],
        spawn: Callable[[Task], object],
    ) -> None:
        self.language, self.phone = languages.english(), phone
        self.toasts: deque[Row] = deque()
        self._event, self._pictures, self._changed, self._spawn = event, pictures, changed, spawn
        self._programme, self._boards = Programme(), dict[Table, _Board]()
        self._skipped = 0.0
        self._wall: Wall | None = None
        spawn(self._tick)

    def page(self) -> Wall:
        with speaking(self.language):
            self._wall = self._wall or (self._made() if self._event.state else Wall(tr("Connecting…")))
        return self._wall

    def redraw(self) -> None:
        self._wall = None

    def choose(self, id_: str) -> None:
        self._skipped += PAGE_SECONDS
        self._changed()

    def table_changed(self) -> None:
        """The next tick shows it."""

    def catch_up(self) -> None: ...

    def look(self, x: float, y: float) -> None: ...

    def sit(self, name: str, colour: str) -> None: ...

    async def _tick(self) -> None:
        screens = self._event.tables.big_screens
        while not self.phone.dismissed:
            screens.add(self)
            self._changed()
            await trio.sleep(_TICK_SECONDS)
        screens.discard(self)

    def _made(self) -> Wall:
        view = event_view(self._event, None)
        tables, page = self._programme.now(self._event, trio.current_time() + self._skipped)
        self._boards = {table: self._boards.get(table) or self._board(table) for table in tables}
        figures = {colour: self._figure(colour) for colour in COLOURS}
        wall = Wall(view.name, view.stage, tr("Full screen"), figures)
        if tables:
            boards = [board.figure() for board in self._boards.values()]
            return replace(wall, boards=boards, scores=[*map(scoreboard, tables)])
        return self._with_lists(wall, view, page)

    def _with_lists(self, wall: Wall, view: EventView, page: int) -> Wall:
        size = max([2, *(len(table.players) for table in view.tables)])
        ranked = any(line.place for line in view.standings)
        heading = tr("Standings") if ranked else tr("{count} entered", count=len(view.standings))
        return replace(
            wall,
            headings=[tr("Pairings"), heading, *(map(tr, STANDING_HEADINGS) if ranked else ())],
            invitation=[] if view.tables else [*invitation(self._event), view.plan],
            tables=[] if view.podium else [*page_of(view.tables, MAX_LINES // size, page)],
            standings=[*page_of(view.standings, MAX_LINES, page)],
            podium=[(line.place, line.name, PODIUM_COLOURS[line.place]) for line in on_the_podium(view)],
        )

    def _board(self, table: Table) -> _Board:
        return _Board(Kit(table, self.phone, self._pictures, self._changed, self._spawn), self.language)

    def _figure(self, colour: str) -> str:
        return self._pictures.figure("follower", colour)
