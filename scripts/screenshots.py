#!/usr/bin/env python3
"""Takes screenshots of the real window, with six players and all expansions, in each language.

Bots play the game from a fixed seed. It uses only the loopback address, and a home folder of its own.
Set QT_SCALE_FACTOR=1.5 for 150% scaling.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from carcanet.bots import choose
from carcanet.engine import Move, Setup, State
from carcanet.expansions import make_setup
from carcanet.table import Options, Table
from gui.app import application
from gui.guest import Guest
from gui.i18n import LANGUAGES, tr
from gui.screens.play import PlayScreen
from gui.screens.start import StartScreen
from gui.settings import THEMES, SettingsFile
from gui.window import MainWindow

NAMES = {
    "en": ("Red Fox", "Heron", "Moss", "Sunny", "Crow", "Plum"),
    "zh_TW": ("紅狐", "藍鵲", "青苔", "向日葵", "烏鴉", "葡萄"),
}
LOOPBACK = Options(bind="127.0.0.1", port=0)
_PATIENCE_MS = 60_000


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
        table.add_seat(name)
    return table


def _play_until(table: Table, enough: Callable[[State], object]) -> None:
    """The last few moves are sent one by one, as a player would see them; the rest in one go."""
    assert table.game is not None
    trial, moves = table.game.copy(), list[Move]()
    while not enough(trial.state):
        moves.append(choose("easy", trial.state, trial.digest()))
        trial.apply(moves[-1])
    for batch in (moves[:-3], *([move] for move in moves[-3:])):
        count = len(table.history) + len(batch)
        table.play(batch)
        until(lambda: len(table.history) == count)  # noqa: B023


def shoot(guest: Guest, args: argparse.Namespace, language: str, setup: Setup) -> None:
    names = NAMES[language]
    file = SettingsFile()
    file.values.language, file.values.theme, file.values.tips = language, args.theme, False
    file.values.animations = False
    file.save()
    window = MainWindow(guest, LOOPBACK, names[0])
    window.resize(args.width, args.height)
    window.show()

    def take(name: str) -> None:
        pause(2500)
        window.grab().save(str(args.folder / f"{name}-{language}.png"))

    other = Table.host(names[1], name=tr("{who}'s game", who=names[1]), options=LOOPBACK)
    guest.spawn(other.run)
    until(lambda: isinstance(window.page, StartScreen) and window.page.games.count())
    take("start")
    other.leave()
    window.sit(
        _seat_all(
            Table.host(names[0], name=tr("{who}'s game", who=names[0]), setup=setup, options=LOOPBACK), names
        )
    )
    take("lobby")

    table = _seat_all(Table.local(names[0], setup=setup, seed=args.seed.encode()), names)
    table.start()
    window.sit(table)
    until(lambda: table.game)
    assert table.game is not None
    left = len(table.game.state.deck) * 3 // 5
    _play_until(
        table, lambda state: len(state.deck) <= left and state.decision and state.decision.kind == "tile"
    )
    pause(100)
    assert isinstance(window.page, PlayScreen)
    window.page.cards.put_away()
    take("table")
    window.page.hint.click()
    until(
        lambda: (
            isinstance(window.page, PlayScreen)
            and window.page.board.scene
            and window.page.board.scene.trial_cell
        )
    )
    take("move")
    _play_until(table, lambda state: state.decision is None)
    take("result")
    window.close()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", choices=LANGUAGES, action="append", help="default: all")
    parser.add_argument("--theme", choices=THEMES, default="light")
    parser.add_argument("--expansions", default="all")
    parser.add_argument("--seed", default="1")
    # What a 1366x768 screen leaves, after a title bar and a task bar.
    parser.add_argument("--width", type=int, default=1366)
    parser.add_argument("--height", type=int, default=700)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    setup = make_setup(filter(None, args.expansions.split(",")))
    application()
    guest = Guest()
    for language in args.language or LANGUAGES:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as os.environ["CARCANET_HOME"]:
            shoot(guest, args, language, setup)
    guest.stop()
    until(lambda: guest.done)
    return 0


if __name__ == "__main__":
    sys.exit(main())
