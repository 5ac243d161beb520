"""What players do in the window between moves."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QLabel, QLineEdit, QPushButton

from carcanet.table import Table
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import LEFT, LOOPBACK, Mouse, click, click_once_there, settle, showing, until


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


def knock(open_window, player, name="Cy", **settings):
    table = Table.join(player.table.addresses[0], name, watch=True, options=LOOPBACK)
    return open_window(name, table, **settings)


def knock_at(player, name):
    """The line that tells of it, if there is one."""
    return next((line for who, line in player.page.door.knocks.items() if who.name == name), None)


def let_in(player, watcher):
    showing(player, PlayScreen)
    click_once_there(lambda: (line := knock_at(player, watcher.settings.name)) and line.let_in)
    showing(watcher, PlayScreen)
    return watcher


def resume_first(window):
    start = showing(window, StartScreen)
    click(until(lambda: start.unfinished.buttons)[0][0])
    showing(window, PlayScreen)


def from_the_menu(window, text):
    click(window.page.buttons.more)
    pick_from(window.page.buttons.menu, text)


def pick_from(menu, text):
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    settle()


def seated(open_window, *names, setup=None, bots=(), clock=None, **settings):
    """A window for each, in a game that the first has hosted and started."""
    table = Table.host(names[0], setup=setup, options=LOOPBACK)
    table.lobby.set_clock(clock)
    windows = [open_window(names[0], table, **settings)]
    for name in names[1:]:
        guest = Table.join(until(lambda: table.addresses)[0], name, options=LOOPBACK)
        windows.append(open_window(name, guest, **settings))
    for level in bots:
        table.lobby.add_bot(level)
    until(lambda: len(table.seats) == len(names) + len(bots))
    start_from_the_lobby(windows[0])
    for window in windows:
        showing(window, PlayScreen)
    in_step(*windows)
    return windows


def start_from_the_lobby(window):
    lobby = showing(window, LobbyScreen)
    until(lobby.start.isEnabled)
    click(lobby.start)
    return showing(window, PlayScreen)


def in_step(*windows):
    """Returns the one that must move."""

    def mover():
        alike = len({window.table.game.digest() for window in windows}) == 1
        return alike and next((window for window in windows if window.page.viewer.composer), None)

    return until(mover)


def run_out_of_time(window):
    """Minutes are not waited for, and a short clock could run out by itself on a slow machine."""
    window.table._peer.sync.timer._spent += window.table.evening.clock


def history_of(window):
    """The latest line first."""
    settle()
    return [window.page.history.list.item(n).text() for n in range(window.page.history.list.count())]


def words_in(widget):
    settle()
    return "\n".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def statuses(window):
    return {row.name: row.status for row in window.page.players.rows}


def take_turns(count, *windows):
    hands = [Mouse(window) for window in windows]
    for _ in range(count):
        until(lambda: next((hand for hand in hands if hand.must_move), None)).take_turn()
        settle()
