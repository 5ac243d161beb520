import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.records import read_record
from gui.screens.lobby import LobbyScreen
from gui.screens.play import PlayScreen
from tests.gui.hands import Keyboard, Mouse, click, play_to_the_end, showing, until


def test_two_windows_play_a_whole_game_over_sockets_by_mouse(open_window):
    host, visitor = open_window("Ann"), open_window("Bo")
    click(host.page.host)
    lobby = showing(host, LobbyScreen)
    QTest.keyClicks(visitor.page.address, until(lobby.address.text))
    click(visitor.page.join_address)
    until(lobby.start.isEnabled)
    click(lobby.start)
    play_to_the_end(Mouse(host, b"a"), Mouse(visitor, b"b"))

    game = host.table.game
    assert host.table is not visitor.table
    assert visitor.table.game.digest() == game.digest() == read_record(host.table.save_path).game.digest()
    assert len(game.state.deck) == 0
    for window in (host, visitor):
        assert [int(total.text()) for total in window.page.totals] == game.scores
        assert [scores[-1] for scores in window.page.chart.series] == game.scores
