#!/usr/bin/env python3
"""Takes screenshots of the real window, with six players, in each language and theme.

Bots play the game from a fixed seed. It uses only the loopback address, and a home folder of its own.
With no display, set QT_QPA_PLATFORM=offscreen.
For 150% scaling, set QT_SCALE_FACTOR=1.5 and give --width 910 --height 480.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QAction

from carcanet.bots import choose
from carcanet.engine import Move, Setup, State
from carcanet.expansions import make_setup
from carcanet.table import Options, Table
from gui.guide.progress import BEGINNINGS
from gui.i18n import LANGUAGES, tr
from gui.window.app import application
from gui.window.board.board_view import BoardView
from gui.window.guide.screen import GuideScreen
from gui.window.loading.trio_guest import TrioGuest
from gui.window.lobby.screen import LobbyScreen
from gui.window.main_window import MainWindow
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from gui.window.settings.file import THEMES, SettingsFile
from gui.window.shell.screen import Screen
from gui.window.start.screen import StartScreen

NAMES = {
    "en": ("Red Fox", "Heron", "Moss", "Sunny", "Crow", "Plum"),
    "de": ("Rotfuchs", "Reiher", "Moos", "Sonne", "Krähe", "Pflaume"),
    "zh_CN": ("红狐", "蓝鹊", "青苔", "向日葵", "乌鸦", "葡萄"),
    "zh_TW": ("紅狐", "藍鵲", "青苔", "向日葵", "烏鴉", "葡萄"),
}
SCENES = ("start", "lobby", "first-game", "early", "auction", "table", "move", "late", "count", "result")
S = TypeVar("S", bound=Screen)
LOOPBACK = Options(bind="127.0.0.1", port=0)
_PATIENCE_MS, _SETTLING_MS = 60_000, 300


def pause(milliseconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def until(condition: Callable[[], object]) -> None:
    for _ in range(_PATIENCE_MS):
        if condition():
            return
        pause(1)
    raise TimeoutError("the window did not get there")


def _seat_all(table: Table, names: tuple[str, ...]) -> Table:
    for name in names[1:]:
        table.lobby.add_seat(name)
    return table


def _asks(state: State, kind: str) -> bool:
    return state.decision is not None and state.decision.kind == kind


def moves_until(table: Table, enough: Callable[[State], object]) -> list[Move]:
    """What a bot would play from here."""
    assert table.game is not None
    trial, moves = table.game.copy(), list[Move]()
    while trial.state.decision and not enough(trial.state):
        moves.append(choose("easy", trial.state, trial.digest()))
        trial.apply(moves[-1])
    return moves


def play(table: Table, moves: list[Move]) -> None:
    """The last few are sent one by one, as a player would see them; the rest in one go."""
    for batch in (moves[:-3], *([move] for move in moves[-3:])):
        count = len(table.history) + len(batch)
        table.play(batch)
        until(lambda: len(table.history) == count)  # noqa: B023


class Camera:
    """One window, in one language."""

    def __init__(self, guest: TrioGuest, args: argparse.Namespace, language: str) -> None:
        self._args, self._language = args, language
        self._names = NAMES.get(language, NAMES["en"])
        self._themes = list(args.theme or THEMES)
        file = SettingsFile()
        file.values.language, file.values.theme = language, self._themes[0]
        file.values.tips = file.values.animations = file.values.sound = False
        file.save()
        self.window = MainWindow(guest, LOOPBACK, self._names[0])
        self.window.resize(args.width, args.height)
        self.window.show()
        self.window.activateWindow()

    def _wants(self, *scenes: str) -> bool:
        return not self._args.only or any(scene in self._args.only for scene in scenes)

    def _page(self, kind: type[S]) -> S:
        until(lambda: isinstance(self.window.page, kind))
        assert isinstance(self.window.page, kind)
        return self.window.page

    def _take(self, scene: str, pose: Callable[[], object] = lambda: None) -> None:
        """A change of theme makes the screen anew, so `pose` is called for each."""
        window = self.window
        for theme in self._themes if self._wants(scene) else ():
            if theme != window.settings.theme:
                old, title = window.page, tr("Dark") if theme == "dark" else tr("Light")
                next(action for action in window.findChildren(QAction) if action.text() == title).trigger()
                until(lambda: window.page is not old)  # noqa: B023
            pose()
            pause(_SETTLING_MS)
            until(self._is_sharp)
            window.grab().save(str(self._args.folder / f"{scene}-{self._language}-{theme}.png"))
        self._themes.sort(key=lambda theme: theme != window.settings.theme)

    def _is_sharp(self) -> bool:
        self.window.repaint()
        return all(board.easel.sprites.sharp for board in self.window.page.findChildren(BoardView))

    def _host(self, player: str, setup: Setup) -> Table:
        return Table.host(player, name=tr("{who}'s game", who=player), setup=setup, options=LOOPBACK)

    def shoot(self, setup: Setup) -> None:
        if self._wants("start"):
            self.window.guest.spawn((other := self._host(self._names[1], setup)).run)
            self._take("start", self._pose_start)
            other.leave()
        if self._wants("lobby"):
            self.window.sit(_seat_all(self._host(self._names[0], setup), self._names))
            self._take("lobby", self._pose_lobby)
            self.window.go_home()
        if self._wants("first-game"):
            self.window.open_guide()
            self._take("first-game", self._pose_lesson)
            self.window.go_back()
        if self._wants(*SCENES[SCENES.index("early") :]):
            self._play(setup)
        self.window.close()

    def _play(self, setup: Setup) -> None:
        table = Table.local(self._names[0], setup=setup, seed=self._args.seed.encode())
        _seat_all(table, self._names).lobby.start()
        self.window.sit(table)
        self._page(PlayScreen)
        assert table.game is not None
        tiles = len(table.game.state.deck)
        for scene, is_due in (
            ("early", lambda state: _asks(state, "tile") and len(state.deck) <= tiles - 12),
            ("auction", lambda state: _asks(state, "bid") or len(state.deck) <= tiles * 2 // 3),
            ("table", lambda state: _asks(state, "tile") and len(state.deck) <= tiles * 3 // 5),
            ("move", lambda state: _asks(state, "tile") and len(state.deck) <= tiles * 3 // 5),
            ("late", lambda state: _asks(state, "tile") and len(state.deck) <= 6),
        ):
            if self._wants(scene) and (scene != "auction" or "bridges" in setup.expansions):
                play(table, moves_until(table, is_due))
                pause(_SETTLING_MS)
                self._take(scene, self._pose_move if scene == "move" else self._pose_table)
        if self._wants("count", "result"):
            play(table, moves_until(table, lambda state: False))
            self._take("count", self._pose_count)
            self._take("result", self._pose_result)

    def _pose_start(self) -> None:
        page = self._page(StartScreen)
        until(lambda: page.games.count() and page.landscape.complete)

    def _pose_lobby(self) -> None:
        page = self._page(LobbyScreen)
        until(lambda: len(page.rows) == len(self._names) and page.landscape.complete)
        until(lambda: page.setup.shelves.illustrated)

    def _pose_lesson(self) -> None:
        self._page(GuideScreen).lessons[len(BEGINNINGS) - 2].click()

    def _pose_table(self) -> None:
        self._page(PlayScreen).cards.put_away()

    def _pose_move(self) -> None:
        page = self._page(PlayScreen)
        # A move on trial outlasts a change of theme.
        if not (page.board.scene and page.board.scene.trial_cell):
            page.hint.click()
        until(lambda: page.board.scene and page.board.scene.trial_cell)

    def _pose_count(self) -> None:
        """Its last step, which is the richest field."""
        page = self._page(ResultScreen)
        page.watch.click()
        page.count.start(len(page.count.steps), playing=False)

    def _pose_result(self) -> None:
        page = self._page(ResultScreen)
        page.count.finish()
        page.confetti.stop()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", choices=LANGUAGES, action="append", help="default: all")
    parser.add_argument("--theme", choices=THEMES, action="append", help="default: both")
    parser.add_argument("--only", choices=SCENES, action="append", help="default: all")
    parser.add_argument("--expansions", default="all")
    parser.add_argument("--seed", default="1")
    # What a 1366x768 screen leaves, after a title bar and a task bar.
    parser.add_argument("--width", type=int, default=1366)
    parser.add_argument("--height", type=int, default=700)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    setup = make_setup(filter(None, args.expansions.split(",")))
    application()
    guest = TrioGuest()
    for language in args.language or LANGUAGES:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["CARCANET_HOME"]:
            Camera(guest, args, language).shoot(setup)
    guest.stop()
    until(lambda: guest.done)
    return 0


if __name__ == "__main__":
    sys.exit(main())
