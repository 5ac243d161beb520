"""A walk through every screen, and a way to read all that a window says."""

from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QTabBar,
    QTableWidget,
    QWidget,
)

from carcanet.bots import choose
from carcanet.expansions import make_setup
from carcanet.table import Table
from gui.window.help.dialogs import show_rules, show_shortcuts
from gui.window.lobby.screen import LobbyScreen
from gui.window.past.replay import ReplayScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from tests.gui.hands import LEFT, click, settle, showing, until

# For the classic set and the largest: a seed and a number of tiles, picked so that a short game asks many
# kinds of question, and those that it must go on asking.
_ASKED = "tile action wizard flock gold ferry turn-ferry counter robber dragon read-message circle circle-add"
_ASKED_IN_GRAND = """phantom bridge abbey last-abbey capture ransom auction opening-bid bid buy-or-sell
enter leave count castle wagon"""
_GAMES = {
    False: (b"tour53", 75, f"{_ASKED} circle-remove blank"),
    True: (b"tour75", 120, f"{_ASKED} circle-remove {_ASKED_IN_GRAND}"),
}


def _move(state, number):
    """At random, but for a few leanings without which a short game would seldom ask the rarest questions."""
    kind, moves = state.decision.kind, state.decision.moves
    towers = [
        move for move in moves if move.verb in ("floor", "capture") and (kind == "capture" or number % 4 == 0)
    ]
    return moves[0] if kind == "abbey" else towers[-1] if towers else choose("random", state, b"%d" % number)


def turn_to_the_rules(panel):
    settle()
    QTest.mouseClick(panel.tabs, LEFT, pos=panel.tabs.tabRect(panel.tabs.count() - 1).center())


def tour(window, grand=False):
    """Yields the name of each stop. The game has six players, and the classic set or the largest."""
    yield "start"
    click(window.page.learn)
    settle()
    yield "first game"
    window.go_back()
    click(window.page.host)
    lobby, table = showing(window, LobbyScreen), window.table
    click(lobby.setup.grand if grand else lobby.setup.all)
    for _ in range(5):
        click(lobby.add_seat)
    until(lambda: len(lobby.rows) == 6 and table.setup.expansions)
    settle()
    yield "lobby"
    turn_to_the_rules(lobby.setup)
    click(lobby.setup.variants)
    settle()
    yield "rules"
    for dialog in (show_rules(window, table.setup), show_shortcuts(window)):
        settle()
        yield "help"
        dialog.close()
    # The same table with a fixed seed, which a hosted game cannot have, so that the tour repeats.
    (first, *others), (seed, tiles, kinds) = [seat.name for seat in table.seats], _GAMES[grand]
    table = Table.local(first, setup=make_setup(table.setup.expansions, tiles=tiles), seed=seed)
    for name in others:
        table.lobby.add_seat(name)
    table.lobby.start()
    window.sit(table)
    page, seen = showing(window, PlayScreen), set()
    while table.game.decision:
        kind, moves, trial = table.game.decision.kind, [], table.game.copy()
        if kind not in seen:
            seen.add(kind)
            until(lambda kind=kind: page.viewer.composer and page.viewer.composer.draft.question.kind == kind)
            settle()
            yield kind
        # On to the next kind of question in one go, as showing every move would take long.
        while trial.decision and (not moves or trial.decision.kind in seen):
            moves.append(_move(trial.state, len(table.history) + len(moves)))
            trial.apply(moves[-1])
        count = len(table.history) + len(moves)
        table.play(moves)
        until(lambda count=count: len(table.history) == count)
    assert seen >= set(kinds.split())
    result = showing(window, ResultScreen)
    settle()
    yield "result"
    click(result.watch)
    result.count.start(len(result.count.steps), playing=False)
    settle()
    yield "final count"
    result.count.finish()
    click(result.replay)
    replay = showing(window, ReplayScreen)
    replay.slider.setValue(200)
    settle()
    yield "replay"
    window.open_past_games()
    until(lambda: window.page.complete)
    yield "past games"


def texts(window):
    yield window.windowTitle()
    yield from (action.text() for action in window.findChildren(QAction) if not action.objectName())
    for widget in window.findChildren(QWidget):
        yield from (widget.accessibleName(), widget.accessibleDescription(), widget.toolTip())
        if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
            yield widget.text()
        if isinstance(widget, QLineEdit):
            yield widget.placeholderText()
        if isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        if isinstance(widget, QTabBar):
            yield from map(widget.tabText, range(widget.count()))
        if isinstance(widget, QListWidget):
            yield from (widget.item(number).text() for number in range(widget.count()))
        if isinstance(widget, QTableWidget):
            for place in range(widget.columnCount()):
                yield widget.horizontalHeaderItem(place).text()
                yield from (widget.item(line, place).text() for line in range(widget.rowCount()))
