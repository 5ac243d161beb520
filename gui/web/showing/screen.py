"""One phone's screen. It outlasts the phone's sockets, so a move on trial is still there after a sleep."""

from collections.abc import Callable
from dataclasses import replace

from carcanet.languages import Language
from gui.i18n import speaking, tr
from gui.web.showing.game import Game
from gui.web.showing.kit import Kit
from gui.web.showing.lobby import Lobby
from gui.web.showing.page import Page, Row


class PhoneScreen:
    def __init__(self, kit: Kit, language: Language) -> None:
        self.kit, self.language = kit, language
        self.phone, self.toasts = kit.phone, kit.toasts
        self._lobby = Lobby(kit)
        self._game: Game | None = None
        self._page: Page | None = None
        self._is_behind = True

    def table_changed(self) -> None:
        self._is_behind = True

    def redraw(self) -> None:
        self._page = None

    def catch_up(self) -> None:
        """Even while the phone is dark, for what its player has decided ahead."""
        kit, game = self.kit, self._game
        if game and (game.seat_id, game.viewer.language) != (kit.phone.playing, self.language):
            game.viewer.put_down()
            unsent = game.viewer.unsent if game.seat_id == kit.phone.playing else None
            self._game, self._is_behind = Game(kit, self.language, unsent), True
        if self._is_behind:
            self._page, self._is_behind = None, False
            if kit.table.game:
                self._game = self._game or Game(kit, self.language, None)
                with speaking(self.language):
                    self._game.update()

    def page(self) -> Page:
        self.catch_up()
        if self._page is None:
            kit = self.kit
            kit.offers.clear()
            with speaking(self.language):
                needs_name = kit.phone.invited and not kit.phone.name
                page = self._game.page() if self._game and not needs_name else self._lobby.page()
                self._page = replace(page, sheet=kit.sheet())
        return self._page

    # What the page sends

    def choose(self, id_: str) -> None:
        self.page()
        self._do(self.kit.offers.get(id_, self._refuse))

    def look(self, x: float, y: float) -> None:
        self.catch_up()
        if game := self._game:
            self._do(lambda: game.look(x, y))

    def sit(self, name: str, colour: str) -> None:
        self._do(lambda: self._lobby.sit(name, colour))

    def _do(self, action: Callable[[], object]) -> None:
        self.catch_up()
        with speaking(self.language):
            action()
        self.kit.changed()

    def _refuse(self) -> None:
        self.kit.toasts.append(Row(tr("That cannot be chosen now. Nothing was sent."), "warning"))
