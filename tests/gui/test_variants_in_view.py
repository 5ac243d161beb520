"""Hands, plans, a purist's table and help for some seats, as any screen gets them."""

import pytest
import trio

from carcanet.engine import PASS
from carcanet.expansions import make_setup
from carcanet.languages import language
from carcanet.table import Table
from gui.board.places import Pointer, corner_of
from gui.turn.viewer import Viewer


async def until(condition):
    with trio.fail_after(60):
        while not condition():
            await trio.sleep(0.001)


@pytest.fixture
def sit_down(nursery):
    async def two_viewers(expansions=(), clock=None, tiles=None, **switches):
        """The table, and a viewer for each player in order of play."""
        table = Table.local("Ann", setup=make_setup(expansions, switches=switches, tiles=tiles), seed=b"seed")
        table.lobby.add_seat("Bo")
        table.lobby.set_clock(clock)
        table.lobby.start()
        nursery.start_soon(table.run)
        await until(lambda: table.my_turn)
        viewers = [Viewer(table, language("en"), [seat.id], spawn=nursery.start_soon) for seat in table.seats]
        for viewer in viewers:
            viewer.update()
        return table, *viewers

    return two_viewers


def cells(viewer):
    return [target for target in viewer.view().scene.targets if target.move.verb == "tile"]


def spots(viewer):
    return [target for target in viewer.view().scene.targets if target.move.verb == "place"]


async def confirm(table, mover, *others):
    moves = len(table.history)
    assert mover.choose("confirm")
    await until(lambda: len(table.history) > moves and table.my_turn)
    for viewer in (mover, *others):
        viewer.update()


async def test_each_tile_of_a_hand_can_be_tried_and_only_the_confirmed_one_is_sent(sit_down):
    table, first, second = await sit_down(hand="3")
    hands = first.view().hands
    assert hands == second.view().hands == tuple(table.game.state.hand(player) for player in (0, 1))
    picks = first.view().choices
    assert [choice.picture for choice in picks] == [design.id for design in hands[0]]
    for pick in picks:
        assert first.choose(pick.id)
        assert first.view().tile[0].id == pick.picture
        assert first.choose((cell := cells(first)[0]).id)
    assert not table.history
    await confirm(table, first)
    assert [str(turn.move) for turn in table.history[:2]] == [f"pick {pick.picture}", str(cell.move)]


async def test_a_hint_chooses_from_the_hand_and_comes_through_the_view_alone(sit_down):
    table, first, _ = await sit_down(hand="3")
    assert first.choose(first.view().hint.id)
    assert first.view().prompt.detail == "Thinking…"
    await until(lambda: first.view().hinted)
    hinted = first.view().hinted
    await confirm(table, first)
    assert tuple(turn.move for turn in table.history[: len(hinted)]) == hinted
    assert [move.verb for move in hinted[:2]] == ["pick", "tile"]


@pytest.mark.parametrize("hand", ["1", "3"])
@pytest.mark.parametrize("is_spoilt", [False, True])
async def test_a_plan_is_put_on_trial_if_it_still_fits_and_is_never_sent(sit_down, hand, is_spoilt):
    table, first, second = await sit_down(hand=hand)
    plan = second.view().choices[-1]
    assert (cells(second), second.choose(plan.id), second.view().planning) == ([], True, True)
    theirs = {target.move.cell: target for target in cells(first)}
    cell = next(target for target in cells(second) if target.move.cell in theirs)
    second.choose(cell.id)
    second.choose((spot := spots(second)[0]).id)
    assert not second.choose("confirm")
    assert first.view().scene.trial_cell is None
    first.choose(next(t for at, t in theirs.items() if (at == cell.move.cell) == is_spoilt).id)
    await confirm(table, first, second)
    view = second.view()
    assert (view.moving, view.tile[0].id, table.game.decision.player) == (True, plan.picture, 1)
    if is_spoilt:
        assert (view.scene.trial_cell, "no longer fits" in view.prompt.detail) == (None, True)
    else:
        assert (view.scene.trial_cell, view.scene.chosen.move) == (cell.move.cell, spot.move)
        assert "planned" in view.prompt.detail


async def test_without_a_hand_there_is_nothing_to_plan(sit_down):
    _, _, second = await sit_down()
    assert (second.view().choices, second.view().hands) == ((), ())


async def test_a_purist_is_shown_no_cell_and_told_why_a_try_fails(sit_down):
    table, first, second = await sit_down(aids="purist")
    state, laid = table.game.state, set()
    assert (first.view().scene.marks_cells, set(second.view().scene.fits)) == (False, set())
    assert first.view().tip.startswith("Turn the tile with Rotate, and click the cell where you think")
    for turns in range(4):
        assert first.view().tile[1] == turns
        assert {target.move.cell for target in cells(first)} == state.board.frontier.keys()
        for target in cells(first):
            assert first.choose(target.id)
            if first.view().scene.trial_cell:
                laid.add(target.move)
                first.choose("back")
            else:
                assert first.view().prompt.detail.startswith("It does not fit this way: to the ")
        first.choose("rotate")
    assert laid == set(state.decision.moves)


async def test_aids_and_hints_go_by_seat(sit_down):
    table, *viewers = await sit_down(aids="off", hints="off", **{"aids.blue": "on", "hints.blue": "on"})
    for viewer, seat in zip(viewers, table.seats, strict=True):
        helped = seat.colour == "blue"
        assert (viewer.view().scene.aids, viewer.view().hint is not None) == (helped, helped)
        assert viewer.choose("hint") == helped
        viewer.choose(cells(viewer)[0].id)
        await confirm(table, viewer, *viewers)
    watcher = Viewer(table, language("en"), ())
    assert not watcher.aids


@pytest.mark.parametrize("hand", ["off", "3"])
@pytest.mark.parametrize("with_figure", [False, True])
async def test_when_time_is_up_the_trial_is_played_and_that_is_said(sit_down, hand, with_figure):
    table, first, second = await sit_down(clock=300, hand=hand)
    first.choose((cell := cells(first)[-1]).id)
    tried = [cell.move, PASS]
    if with_figure:
        first.choose((spot := spots(first)[-1]).id)
        tried[1] = spot.move
    table._peer.sync.timer._spent += 300
    await until(lambda: table.game.decision.player == 1)
    played = [(n, turn.move) for n, turn in enumerate(table.history) if turn.move.verb != "pick"]
    assert [move for _, move in played[: len(tried)]] == tried
    assert [table.evening.credit(n).chooser == "clock" for n, _ in played] == [False, False]
    assert first.update().notice.startswith("Time was up. Your move on trial was played")
    assert (first.update().notice, second.update().notice) == ("", "")


async def test_a_move_confirmed_as_the_time_runs_out_is_played_whole(sit_down):
    table, first, _ = await sit_down(clock=300)
    first.choose((cell := cells(first)[0]).id)
    first.choose("confirm")
    table._peer.sync.timer._spent += 300
    await until(lambda: table.game.decision.player == 1)
    assert [str(turn.move) for turn in table.history] == [str(cell.move), "pass"]
    assert table.evening.credit(1).chooser != "clock"


async def test_with_nothing_on_trial_a_bot_plays_and_that_is_said(sit_down):
    table, first, _ = await sit_down(clock=300)
    first.choose(cells(first)[0].id)
    first.choose("back")
    table._peer.sync.timer._spent += 300
    await until(lambda: table.game.decision.player == 1)
    assert table.evening.credit(0).chooser == "clock"
    assert first.update().notice == "Time was up, so a bot played for you."


async def test_a_short_game_does_not_call_more_tiles_left_than_it_has(sit_down):
    _, first, _ = await sit_down(tiles=14)
    text = first.caption(first.view().scene, Pointer(corner_of((0, 1)) + 50 + 50j)).text
    assert text.startswith("Tiles not yet laid that fit here: ")
    assert text.endswith("of the 70 unseen, only 13 will be drawn.")


async def test_a_bot_goes_by_its_levels_name_in_each_viewers_language(nursery):
    table = Table.local("Easy bot 9", seed=b"seed")
    for name in ("", "", "Leichter Bot", "Robin"):
        table.lobby.add_bot("easy", name)
    table.lobby.start()
    nursery.start_soon(table.run)
    await until(lambda: table.game)
    viewer = Viewer(table, language("zh_TW"))
    easy = language("zh_TW").say("Easy bot", {})
    names = {seat.name for seat in viewer.seats}
    assert (len(names), {name for name in names if not name.startswith(easy)}) == (5, {"Easy bot 9", "Robin"})
