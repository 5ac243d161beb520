from dataclasses import replace

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from carcanet.table import Table
from gui.window.help.sync import SyncPanel
from gui.window.play.screen import PlayScreen
from tests.gui.evening import in_step, press
from tests.gui.hands import LOOPBACK, MARKUP, Mouse, click, showing, until


def _pair(open_window, host_options=LOOPBACK, visitor_options=LOOPBACK):
    host = open_window(table=Table.host("Ann", max_seats=2, start_when_full=True, options=host_options))
    address = until(lambda: host.table.addresses)[0]
    visitor = open_window(table=Table.join(address, MARKUP, options=visitor_options))
    for window in (host, visitor):
        showing(window, PlayScreen)
    return host, visitor


def test_the_sync_panel_shows_each_peers_log_and_the_moves_as_they_pass(open_window):
    host, visitor = _pair(open_window)
    next(action for action in host.findChildren(QAction) if action.text() == "Sync panel").trigger()
    panel = host.findChild(SyncPanel)
    mover = in_step(host, visitor)
    Mouse(mover).take_turn()
    # Besides the moves: the opening, both parts of the first draw, and the witness's part of the second.
    state = ["0", str(4 + len(mover.table.history)), mover.table.game.digest()[:6].hex()]

    def rows():
        items = map(panel.peers.topLevelItem, range(panel.peers.topLevelItemCount()))
        return [[item.text(column) for column in range(5)] for item in items]

    until(lambda: [row[:4] for row in rows()] == [["Ann", *state], [MARKUP, *state]])
    until(lambda: rows()[1][4].endswith(" ms"))
    arrow = "→" if mover is host else "←"
    assert f"{arrow} {MARKUP}  entry  1. {mover.table.history[0].move}" in panel.messages.toPlainText()
    assert "heartbeat" not in panel.messages.toPlainText()
    click(panel.heartbeats)
    until(lambda: "heartbeat" in panel.messages.toPlainText())


def test_a_desync_is_explained_and_its_report_offered(open_window):
    bots = replace(LOOPBACK, autoplay="random")
    for window in _pair(open_window, bots, replace(bots, desync_at=9)):
        page = window.page
        press(window, "Copy its path")
        assert QApplication.clipboard().text() == str(window.table.saving.report_path)
        assert window.table.saving.report_path.stat().st_size
        assert page.bar.heading.text() == "The game has stopped"
        assert "after move 9," in page.bar.detail.text()
