"""What people do at an event's windows."""

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLineEdit, QPushButton

from gui.window.event.desk import ResultForm
from gui.window.event.plan import PlanScreen
from gui.window.event.screen import EventScreen
from tests.gui.hands import click, click_once_there, showing, until


def dialog_of(window):
    return until(lambda: next((each for each in window.findChildren(QDialog) if each.isVisible()), None))


def answer(window, words, typed=""):
    dialog = dialog_of(window)
    if typed:
        dialog.findChild(QLineEdit).setText(typed)
    click(next(each for each in dialog.findChildren(QPushButton) if each.text() == words))


def pick(box, value):
    box.setCurrentIndex(at := box.findData(value))
    box.activated.emit(at)


def organise(window, passphrase="", rounds=2, name="Friday"):
    click(window.page.run_event)
    plan = showing(window, PlanScreen)
    plan.name.setText(name)
    plan.passphrase.setText(passphrase)
    pick(plan.rounds, rounds)
    plan.tiles.setValue(4)
    click(plan.done)
    showing(window, EventScreen)
    return until(lambda: window.attending.event.addresses and window.attending.event)


def enter(window, event):
    window.page.address.setText(str(event.addresses[0]))
    click(window.page.join_address)


def type_result(window, words, number, *scores):
    click_once_there(lambda: window.page.tables.buttons.get((number, words)))
    for box, score in zip(dialog_of(window).findChild(ResultForm).scores, scores, strict=True):
        box.selectAll()
        QTest.keyClicks(box, str(score))
    answer(window, "Save")
