"""An entrant's phone: the event's page between games, and their table's during one."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from carcanet import languages
from carcanet.event import Event
from carcanet.table import MAX_NAME_CHARS, Phase, Phone, Table
from gui.i18n import listed, problem_text, speaking, tr
from gui.story.event import STANDING_HEADINGS, EventView, event_view
from gui.web.showing.kit import MAX_TOASTS, Kit, Task
from gui.web.showing.page import Button, Form, Page, Prompt, Row
from gui.web.showing.pictures import Pictures
from gui.web.showing.screen import PhoneScreen

_TO_EVENT, _TO_TABLE, _LEAVE, _RETURN = "event", "event table", "event leave", "event return"


class EntrantScreen:
    def __init__(
        self,
        event: Event,
        phone: Phone,
        pictures: Pictures,
        changed: Callable[[], None],
        spawn: Callable[[Task], object],
    ) -> None:
        self.language, self.phone = languages.english(), phone
        self.toasts: deque[Row] = deque(maxlen=MAX_TOASTS)
        self._event, self._pictures, self._changed, self._spawn = event, pictures, changed, spawn
        self._game: PhoneScreen | None = None
        self._unsubscribe: Callable[[], None] = lambda: None
        # They have a table, and have asked for the event's page instead.
        self._looks_away = False
        self._page: Page | None = None
        event.subscribe(self.redraw)

    def table_changed(self) -> None:
        """Any of the event's. It hears of its own by itself."""

    def redraw(self) -> None:
        self._page = None
        if self._game:
            self._game.redraw()

    def catch_up(self) -> None:
        table = self._event.tables.of(self.phone.name) if self.phone.name in self._event.mine else None
        if table is not (self._game and self._game.kit.table):
            self._go_to(table)
        if game := self._game:
            game.language = self.language
            if game.kit.phone.connected != self.phone.connected:
                game.kit.table.phones.set_connected(game.kit.phone, self.phone.connected)
            game.catch_up()

    def page(self) -> Page:
        self.catch_up()
        with speaking(self.language):
            if why := self._event.phones.refusals.pop(self.phone, None):
                self.toasts.append(Row(problem_text(why), "warning"))
            if self._game and not self._looks_away:
                return self._at_table(self._game)
            self._page = self._page or self._between_games()
            return replace(self._page, your_turn=self._is_called)

    def choose(self, id_: str) -> None:
        event, name = self._event, self.phone.name
        if id_ in (_TO_EVENT, _TO_TABLE):
            self._looks_away = id_ == _TO_EVENT
        elif id_ in (_LEAVE, _RETURN) and name in event.mine:
            (event.withdraw if id_ == _LEAVE else event.enter)(name)
        elif self._game:
            self._game.choose(id_)
        self._changed()

    def look(self, x: float, y: float) -> None:
        if self._game:
            self._game.look(x, y)

    def sit(self, name: str, colour: str) -> None:
        self._event.phones.enter(self.phone, name)
        self._changed()

    @property
    def _is_called(self) -> bool:
        game = self._game
        return bool(
            game and game.kit.phone.playing is not None and game.kit.table.turn_of(game.kit.phone.playing)
        )

    def _go_to(self, table: Table | None) -> None:
        self._unsubscribe()
        self._game, self._page, self._looks_away = None, None, False
        if table and (seated := next((p for p in table.phones.present if p.name == self.phone.name), None)):
            kit = Kit(table, seated, self._pictures, self._changed, self._spawn)
            kit.toasts = self.toasts
            self._game = PhoneScreen(kit, self.language)
            self._unsubscribe = table.subscribe(self._game.table_changed)

    def _at_table(self, game: PhoneScreen) -> Page:
        page, state = game.page(), self._event.state
        to_event = Button(_TO_EVENT, tr("Pairings and standings"))
        if game.kit.table.phase is Phase.OVER and "rotate" not in page.handles:
            # The count is done, and an event has no rematch.
            page = replace(page, handles={**page.handles, "confirm": to_event})
        if state and state.current and state.current.called and game.kit.table.phase is Phase.PLAYING:
            page = replace(page, notices=[*page.notices, Row(tr("The round has been called."))])
        return page

    def _between_games(self) -> Page:
        event, name = self._event, self.phone.name
        if not event.state:
            return Page(Prompt(tr("Connecting…")))
        view = event_view(event, name)
        if not name and event.state.takes_entries:
            return Page(Prompt(view.name, view.plan), form=Form("", MAX_NAME_CHARS, [], tr("Enter")))
        back = {"confirm": Button(_TO_TABLE, tr("Go to your table"))} if self._game else {}
        return Page(
            Prompt(view.advice or view.stage, f"{view.name} · {view.stage}"),
            calls=len(view.rounds),
            rows=[*_table_rows(view), *_standing_rows(view), *_change_rows(view), *self._own_rows()],
            handles=back,
        )

    def _own_rows(self) -> Iterator[Row]:
        state, name = self._event.state, self.phone.name
        if (
            not state
            or name not in self._event.mine
            or (state.over if state.entrants[name].present else state.ended)
        ):
            return
        question = tr("Withdraw from the event? Your results stand, and you are not paired again.")
        leave, come_back = Button(_LEAVE, tr("Withdraw"), question=question), Button(_RETURN, tr("Come back"))
        yield Row(role="stack", buttons=[leave if state.entrants[name].present else come_back])


def _table_rows(view: EventView) -> Iterator[Row]:
    if view.tables and not view.podium:
        yield Row(tr("Pairings"), "heading")
        for table in view.tables:
            players = listed([f"{each.name} {each.score}".strip() for each in table.players])
            yield Row(
                players, "strong" * table.mine, note=" · ".join(filter(None, (table.title, table.status)))
            )


def _standing_rows(view: EventView) -> Iterator[Row]:
    yield Row(tr("Standings") if view.rounds else tr("{count} entered", count=len(view.standings)), "heading")
    for line in view.standings:
        figures = [
            f"{tr(name)} {value}" for name, value in zip(STANDING_HEADINGS, line.figures, strict=False)
        ]
        name = f"{line.place}. {line.name}" if line.place else line.name
        yield Row(name, "strong" * line.mine, note=" · ".join(filter(None, (*figures, line.note))))


def _change_rows(view: EventView) -> Iterator[Row]:
    if view.changes:
        yield Row(tr("Changed by hand"), "heading")
        yield from map(partial(Row, role="muted"), view.changes)
