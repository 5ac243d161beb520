"""The history, the result and the replay say who chose each move, and what the table agreed to."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.expansions import make_setup
from carcanet.table import BranchQuestion, BranchSide
from gui.story.holdups import about_branches
from gui.window.past.replay import ReplayScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen
from tests.gui.evening import (
    answer,
    from_the_menu,
    history_of,
    in_step,
    knock,
    let_in,
    press,
    run_out_of_time,
    seated,
    statuses,
    take_turns,
)
from tests.gui.hands import Mouse, click, click_once_there, local_table, play_to_the_end, showing, until


def play_a_hint(window):
    page, moves = window.page, len(window.table.history)
    click(page.hint)
    until(lambda: page.board.scene.trial_cell)
    Mouse(window).confirm()
    until(lambda: len(window.table.history) > moves)


def replay_to_the_end(window):
    window.open_replay(window.table.saving.path)
    replay = showing(window, ReplayScreen)
    QTest.keyClick(replay.slider, Qt.Key.Key_End)
    return replay


def tile_lines(window):
    return [line for line in reversed(history_of(window)) if "placed a tile" in line]


def test_a_hint_is_announced_beforehand_marked_for_all_and_counted_in_the_result(open_window):
    windows = seated(open_window, "Ann", "Bo", setup=make_setup(tiles=8))
    helped = in_step(*windows)
    (other,) = set(windows) - {helped}
    name, hint = helped.settings.name, helped.page.hint
    assert (hint.text(), hint.toolTip()) == ("Hint (public)", "Everyone sees that you took a hint.")
    for _ in range(2):
        play_a_hint(helped)
        take_turns(1, other)
        in_step(*windows)
    told = [f"{name} placed a tile (after a hint)", f"{other.settings.name} placed a tile"] * 2
    assert tile_lines(helped) == tile_lines(other) == told
    play_to_the_end(*map(Mouse, windows))
    for window in windows:
        assert (window.page.hints.text(), window.page.hints.isVisible()) == (f"Hints taken: {name} × 2", True)
    replay_to_the_end(other)
    assert tile_lines(other)[:4] == told


def test_against_bots_a_hint_is_nobodys_business(open_window):
    window = open_window(table=local_table(others=(), bots=("easy",)))
    until(lambda: Mouse(window).must_move)
    assert window.page.hint.text() == "Hint"
    play_a_hint(window)
    assert "Ann placed a tile" in tile_lines(window)
    in_step(window)
    from_the_menu(window, "Finish this round and score…")
    answer(window, "Finish this round")
    play_to_the_end(Mouse(window))
    assert not showing(window, ResultScreen).hints.isVisible()


def test_a_bots_moves_stay_its_own_and_the_replay_tells_of_each_change(open_window):
    (ann,) = seated(open_window, "Ann", bots=["easy"], clock=300)
    take_turns(1, ann)
    in_step(ann)
    moves = len(ann.table.history)
    run_out_of_time(ann)
    until(lambda: len(ann.table.history) > moves)
    take_turns(1, ann)
    in_step(ann)
    click_once_there(lambda: ann.page.buttons.take_back)
    until(lambda: "took back" in history_of(ann)[0])
    before = history_of(ann)
    assert {"Easy bot placed a tile", "Ann placed a tile (by a bot: time was up)"} < set(before)
    lee = let_in(ann, knock(open_window, ann, "Lee"))
    press(lee, "Take over from Easy bot")
    press(ann, "Agree")
    until(lambda: statuses(ann) == statuses(lee) == {"Ann": "", "Lee": ""})
    take_turns(2, ann, lee)
    in_step(ann, lee)
    from_the_menu(ann, "Finish this round and score…")
    answer(ann, "Finish this round")
    press(lee, "Agree")
    until(lambda: history_of(lee)[0] == history_of(ann)[0] == "Ann called the last round")
    told = history_of(ann)
    assert told[-len(before) - 1 :] == ["Lee took over from Easy bot", *before]
    assert "Lee placed a tile" in told

    replay = replay_to_the_end(lee)
    assert history_of(lee) == told
    times = {row.name: row.thinking for row in replay.players.rows}
    assert (set(times), times["Ann"] >= "5:00") == ({"Ann", "Lee"}, True)
    QTest.keyClick(replay.slider, Qt.Key.Key_Home)
    assert {row.name: row.thinking for row in replay.players.rows} == {"Ann": "", "Easy bot": ""}
    # A screen that opens now tells the same as the one that followed the game.
    click(replay.close_button)
    showing(lee, PlayScreen)
    assert history_of(lee) == told


def test_a_player_who_is_away_has_a_bots_moves_marked_and_can_still_answer(pair):
    ann, bo = pair
    while in_step(ann, bo) is not ann:
        take_turns(1, bo)
    take_turns(1, ann)
    take_turns(1, bo)
    in_step(ann, bo)
    from_the_menu(bo, "Let a bot play for me for now")
    until(lambda: statuses(ann)["Bo"] == "away")
    # It would undo a turn of Bo's own.
    click_once_there(lambda: ann.page.buttons.take_back)
    press(bo, "Agree")
    until(lambda: "took back" in history_of(ann)[0])
    take_turns(1, ann)
    until(lambda: tile_lines(ann)[-1] == "Bo placed a tile (played by a bot)")


def test_the_question_after_a_split_says_what_was_agreed_here_and_whether_it_is_saved():
    ours = BranchSide((), 2, 0, ("take-back", "last-round", "take-back"))
    question = BranchQuestion(("Bo",), 6, 2, ours, BranchSide(("Bo",), 8, 4))
    assert about_branches(question, saved=False).splitlines()[1:] == [
        "Here: moves: 2, by people: 0",
        "There: Bo · moves: 8, by people: 4",
        "Joining them undoes what was agreed here: 2 take-backs, the last round.",
        "The other game is ahead, so it is the one that goes on. Ours is not saved yet.",
    ]
