"""From a reviewed game to its figure in Past games, and its puzzles."""

from PySide6.QtCore import Qt

from carcanet.records import game_from_text, save_position
from carcanet.table import past_games
from carcanet.table.past.coached import Coached
from gui.window.coach import coaching
from gui.window.coach.puzzles import PuzzleScreen
from gui.window.past.screen import PastScreen
from tests.cli.test_review import GAME
from tests.gui.hands import Keyboard, click, showing, until
from tests.gui.test_coach import reviewed

# Ann's mistake is with the last tile but one.
FINISHED = GAME.replace("player: Ann", "tiles: 4\nplayer: Ann") + "draw base/FRFR\ntile 2,0 r0\npass\n"


def _past_games(window):
    window.open_past_games()
    past = showing(window, PastScreen)
    until(lambda: past.complete)
    return past


def _try(page, *moves):
    for move in moves:
        page.board.chosen.emit(next(t for t in page.board.scene.targets if str(t.move).startswith(move)))
    page.bar.handled.emit("confirm")
    until(lambda: not page.judging)
    return page.verdict.text()


def test_a_reviewed_game_gives_a_figure_and_a_puzzle_that_stays_until_it_is_solved(open_window, home):
    coaching._finished.clear()
    save_position(home / "games" / "game.carcanet", game_from_text(FINISHED))
    window = open_window()
    past = _past_games(window)
    assert (past.coached.trends.rows, past.coached.puzzles.isVisible()) == ([], False)
    click(past.coach)
    said = reviewed(window).lost.text()
    until(lambda: Coached().points_lost(past_games()))
    window.go_back()
    coached = _past_games(window).coached
    ((figure,),) = [lost for name, lost in coached.trends.rows if name == "Ann"]
    assert (figure > 2000, said) == (True, f"Ann lost {(figure + 50) // 100 / 10} points a turn.")

    window.resize(910, 460)
    click(coached.puzzles)
    page = showing(window, PuzzleScreen)
    assert _try(page, "tile 0,1").startswith("Not yet")
    assert (page.played.isVisible(), page.reason.isVisible()) == (False, False)
    click(page.answer)
    assert (page.played.isVisible(), "Ann's city" in page.reason.text()) == (True, True)
    assert page.puzzling.played[0].cell in page.played.board.scene.state.board.tiles
    assert (page.composer.draft.cell, _try(page)[:7]) == ((0, -2), "Solved!")
    assert not page.bar.handles["confirm"].isVisible()
    assert window.minimumSizeHint().height() <= 460
    Keyboard(window).key(Qt.Key.Key_Escape)

    # It does not count, since the answer was shown.
    click(_past_games(window).coached.puzzles)
    assert _try(showing(window, PuzzleScreen), *map(str, page.puzzling.better)).startswith("Solved!")
    window.go_back()
    _past_games(window)
    assert (3, 0) not in [(puzzle.tile, puzzle.player) for puzzle in Coached().puzzles(past_games(), "Ann")]
