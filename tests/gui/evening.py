"""What players do in the window between moves."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QPushButton

from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import Mouse, click, click_once_there, settle, showing, until


def dialog_of(window):
    return until(lambda: next((d for d in window.findChildren(QDialog) if d.isVisible()), None))


def answer(window, text):
    click(next(button for button in dialog_of(window).findChildren(QPushButton) if button.text() == text))


def type_answer(window, text):
    dialog = dialog_of(window)
    question = dialog.findChild(QLabel).text()
    QTest.keyClicks(dialog.findChild(QLineEdit), text)
    QTest.keyClick(dialog.findChild(QLineEdit), Qt.Key.Key_Return)
    return question


def press(window, text):
    click_once_there(lambda: window.page.presence.buttons.get(text))


def resume_first(window):
    start = showing(window, StartScreen)
    click(until(lambda: start.unfinished.buttons)[0][0])
    showing(window, PlayScreen)


def statuses(window):
    return {row.name: row.status for row in window.page.players.rows}


def take_turns(count, *windows):
    hands = [Mouse(window) for window in windows]
    for _ in range(count):
        until(lambda: next((hand for hand in hands if hand.must_move), None)).take_turn()
        settle()
