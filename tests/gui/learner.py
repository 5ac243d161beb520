"""Somebody taking the guided game, who goes by what is on the screen."""

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from gui.window.guide.screen import GuideScreen
from tests.gui.hands import LEFT, click, settle, showing


def open_guide(open_window, **settings):
    window = open_window(**settings)
    window.open_guide()
    showing(window, GuideScreen)
    return window


def click_board(board, position, button=LEFT):
    # A pointer that has not moved since the tile was laid turns it.
    board.hovered(position + QPointF(20, 0))
    QTest.mouseClick(board, button, pos=position.toPoint())


def follow_the_arrow(page):
    """One click: where the arrow points, on the button that the tutor names, or for help."""
    settle()
    board = page.board
    if not page.composer:
        click(page.count.next if page.count.isVisible() else page.next)
    elif board.aim is None:
        click(page.show_me)
    elif (position := board.aim_position) is None:
        click(page.bar.handles[board.aim])
    else:
        assert board.rect().contains(position.toPoint())
        click_board(board, position)
