#!/usr/bin/env python3
"""Saves the phones' page at five moments: on two screens, upright and sideways, in two languages."""

import argparse
import os
import sys
import tempfile
import time
from dataclasses import replace
from itertools import product
from pathlib import Path

from browsers import become_phone, missing, open_browser
from phone_tables import OPTIONS, link_for_mover, meanwhile, played_game, table_at, window_for
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen
from screenshots import pause, until
from selenium.webdriver.remote.webdriver import WebDriver

from carcanet.expansions import make_setup
from carcanet.records import GamePosition
from carcanet.table import Table
from gui.window.app import application
from gui.window.loading.trio_guest import TrioGuest
from gui.window.settings.file import SettingsFile

SIZES = ((360, 640), (390, 844), (640, 360), (844, 390))
NAMES = {"en": ("Red", "Blue", "Green", "Yellow"), "zh_TW": ("紅方", "藍方", "綠方", "黃方")}
_IS_STILL = "return !('moving' in board.dataset) && [...document.images].every((each) => each.complete)"
_TAP_THE_MIDDLE_ONE = "const all = document.querySelectorAll(arguments[0]); all[all.length >> 1]?.click()"
_WINDOW, _PHONE = (1280, 760), QRect(1300, 12, 340, 736)


def _save(browser: WebDriver, link: str, tap: str, size: tuple[int, int], code: str, path: Path) -> None:
    """The smaller screen is dark."""
    become_phone(browser, size, locale=code.replace("_", "-"), dark=360 in size, density=2)
    browser.get("about:blank")
    browser.get(link)
    time.sleep(1)
    if tap:
        browser.execute_script(_TAP_THE_MIDDLE_ONE, tap)
    time.sleep(1)
    while not browser.execute_script(_IS_STILL):
        time.sleep(0.2)
    browser.save_screenshot(path)


def _beside(window: QImage, phone: QImage) -> QImage:
    picture = QImage(_PHONE.right() + 12, _WINDOW[1], QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.drawImage(0, 0, window)
        smooth = Qt.TransformationMode.SmoothTransformation
        painter.drawImage(_PHONE, phone.scaled(_PHONE.size(), mode=smooth))
        painter.setPen(QPen(QColor("#17171a"), 12))
        painter.drawRoundedRect(_PHONE.adjusted(-5, -5, 5, 5), 18, 18)
    return picture


def _save_for_readme(
    guest: TrioGuest, browser: WebDriver, position: GamePosition, code: str, folder: Path
) -> None:
    settings = SettingsFile()
    settings.values.language = code
    settings.save()
    window, path = window_for(guest, table := table_at(position), _WINDOW), folder / f"phone-{code}.png"
    meanwhile(_save, browser, link_for_mover(table), "#aims .cell", SIZES[1], code, path)
    _beside(window.grab().toImage(), QImage(path)).save(str(path))
    window.shut()


def _named(position: GamePosition, code: str) -> GamePosition:
    seats = tuple(replace(seat, name=name) for seat, name in zip(position.seats, NAMES[code], strict=True))
    return replace(position, played=replace(position.played, seats=seats))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--readme", action="store_true", help="only the README's picture, with the window")
    args = parser.parse_args()
    if lacking := missing("chromium"):
        parser.exit(1, f"This needs {lacking}.\n")
    args.folder.mkdir(parents=True, exist_ok=True)
    application()
    home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    with home as os.environ["CARCANET_HOME"], open_browser("chromium") as browser:
        guest = TrioGuest()
        game, moves = played_game(
            make_setup(["inns", "traders"] if args.readme else ["grand"]), NAMES["en"], b"1"
        )
        tiles = [number for number, move in enumerate(moves) if move.verb == "tile"]
        for code in NAMES if args.readme else ():
            _save_for_readme(guest, browser, _named(game, code).at(tiles[17]), code, args.folder)
        bid = next((number for number, move in enumerate(moves) if move.verb == "bid"), 0)
        moments = {
            "joining": 0,
            "turn": tiles[30],
            "late": tiles[-8],
            "auction": bid,
            "count": len(moves) - 1,
        }
        for (moment, move), code in product({} if args.readme else moments.items(), NAMES):
            joining = moment == "joining"
            table = (
                Table.local(NAMES[code][0], options=OPTIONS)
                if joining
                else table_at(_named(game, code).at(move))
            )
            guest.spawn(table.run)
            link = table.phones.links(table.phones.invite())[0] if joining else link_for_mover(table)
            while moment == "count" and table.game and (decision := table.game.decision):
                table.play(decision.moves[:1])
                pause(200)
            for size in SIZES:
                path = args.folder / f"{moment}-{size[0]}x{size[1]}-{code}.png"
                meanwhile(_save, browser, link, "#aims .cell" * (moment == "turn"), size, code, path)
            table.leave()
        guest.stop()
        until(lambda: guest.done)
    return 0


if __name__ == "__main__":
    sys.exit(main())
