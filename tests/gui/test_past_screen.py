from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from carcanet.expansions import make_setup
from carcanet.table import Options, Table
from gui.window.past.replay import ReplayScreen
from gui.window.past.screen import PastScreen
from gui.window.result.screen import ResultScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import MARKUP, click, showing, until
from tests.table.test_past_games import record


def past(window):
    page = showing(window, PastScreen)
    until(lambda: page.complete)
    return page


def test_the_list_shows_each_game_and_opens_its_replay(open_window, home):
    old = record(home / "games" / "old.carcanet", ("Ann", MARKUP), hour=-48)
    record(home / "games" / "new.carcanet", ("Ann", "Cy"), b"2")
    (home / "games" / "bad.carcanet").write_bytes(b"hello")
    window = open_window()
    click(window.page.past)
    page = past(window)
    bad, new, older = (page.list.model().index(number).data() for number in range(3))
    assert bad.endswith("\nbad.carcanet is not a Carcanet game record.")
    assert "Cy" in new
    assert older.endswith(f"Ann {old['Ann']}, {MARKUP} {old[MARKUP]}")
    assert {name: games for name, games, *_ in page.statistics.rows} == {"Ann": 2, "Cy": 1, MARKUP: 1}
    picture = until(lambda: page.list.thumbnails.get(page.list.lines[2].summary)).toImage()
    assert len({picture.pixel(x, picture.height() // 2) for x in range(picture.width())}) > 10

    QTest.keyClick(page.list, Qt.Key.Key_End)
    assert page.standings.rows == [(max(old, key=old.get), 1, 1, 1), (min(old, key=old.get), 1, 0, 0)]
    for sheet, cells in (
        (page.games_sheet, f'"Ann",{1 + (old["Ann"] < old[MARKUP])},{old["Ann"]}'),
        (page.standings_sheet, '2,"'),
    ):
        click(sheet)
        dialog = window.findChild(QFileDialog)
        dialog.selectFile(str(out := home / f"{len(cells)}.csv"))
        dialog.accept()
        assert cells in out.read_text("utf-8-sig")
        until(lambda: not window.findChild(QFileDialog))
    assert page.standings.verdict.text() == f"{max(old, key=old.get)} won the evening"
    click(page.replay)
    click(showing(window, ReplayScreen).close_button)
    assert past(window).list.chosen.path.stem == "old"
    QTest.keyClick(window.page.list, Qt.Key.Key_Escape)
    showing(window, StartScreen)


def test_any_other_file_can_be_opened_and_is_listed_from_then_on(open_window, tmp_path):
    record(path := tmp_path / "friday.carcanet")
    window = open_window()
    click(window.page.past)
    page = past(window)
    assert not page.replay.isEnabled()
    assert page.status.text() == "Games appear here once you have played them."
    click(page.other)
    dialog = window.findChild(QFileDialog)
    dialog.selectFile(str(path))
    dialog.accept()
    click(showing(window, ReplayScreen).close_button)
    assert past(window).list.chosen.path == path.resolve()


def test_the_standings_carry_over_to_the_rematch(open_window, tmp_path):
    options = Options(autoplay="random", save=tmp_path / "elsewhere.carcanet")
    table = Table.local("Ann", setup=make_setup(tiles=12), seed=b"night", options=options)
    table.lobby.add_bot("random")
    table.lobby.start()
    window, expected = open_window(table=table), {}
    for number in (1, 2):
        until(lambda: isinstance(window.page, ResultScreen) and window.page.standings.rows)
        page, scores = window.page, window.table.game.scores
        for seat, score in zip(window.table.seats, scores, strict=True):
            _, wins, points = expected.get(seat.name, (0, 0, 0))
            expected[seat.name] = (
                number,
                wins + (score == max(scores)),
                points + (1 + (score > min(scores)) - (score < max(scores))) / 2,
            )
        assert {name: tuple(rest) for name, *rest in page.standings.rows} == expected
        assert page.standings.isVisible() == page.leader.isVisible() == (number == 2)
        if number == 1:
            click(page.rematch)
