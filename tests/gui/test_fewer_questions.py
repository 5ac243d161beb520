"""What the window does not ask again, and hints that are whole turns."""

import pytest

from carcanet.bots import hint
from carcanet.engine import parse_move
from carcanet.engine.chance import Generator
from carcanet.engine.moves import PASS
from carcanet.expansions import EXPANSIONS
from carcanet.expansions.robbers import ROBBERS, Robber
from carcanet.expansions.tower import PRISONERS, Prisoner
from gui.turn.answers import StandingAnswers
from gui.turn.composer import Composer
from gui.window.play.screen import PlayScreen
from tests.gui.hands import PLAYERS, click, local_table, showing, until
from tests.scene import Scene, piece, ring


def composing(scene, standing=None):
    sent = []
    return Composer(scene.state, PLAYERS, lambda: None, sent.extend, standing), sent


def press(composer, text):
    assert composer.select(next(choice.id for choice in composer.choices if choice.label == text))


@pytest.mark.parametrize("expansion", ["blank", "mayor"])
def test_a_hole_is_offered_once_and_again_only_for_a_reason(qapp, expansion):
    def scene(tiles="", **more):
        return Scene(f"{expansion} flier", f"{ring(0, 2)}; {tiles}", **more)

    standing = StandingAnswers()
    assert standing.answer(scene().state) is None
    composing(scene(), standing)[0].handle("confirm")
    assert standing.answer(scene().state) == PASS
    assert standing.answer(scene(ring(0, 5)).state) is None
    # With three left, a rival's builder could take both of the others.
    for left, answer in ((2, None), (3, None), (5, PASS)):
        assert standing.answer(scene(deck="FRFR " * left).state) == answer
    standing.reminders.add(0)
    assert standing.answer(scene().state) is None


def test_a_hole_that_has_come_to_score_is_offered_again(qapp):
    scene, standing = Scene("blank flier", f"{ring(0, 2, [(1, 2)])}; CFFF 1,2 r3"), StandingAnswers()
    composing(scene, standing)[0].handle("confirm")
    assert standing.answer(scene.state) == PASS
    scene.state.put(piece("follower 1,2:0 p0"))
    assert standing.answer(scene.state) is None


def test_so_is_one_where_a_monk_would_now_score_at_once(qapp):
    standing = StandingAnswers()
    composing(Scene("mayor flier", ring(0, 2, [(1, 3)])), standing)[0].handle("confirm")
    assert standing.answer(Scene("mayor flier", ring(0, 2, [(1, 3)])).state) == PASS
    assert standing.answer(Scene("mayor flier", ring(0, 2)).state) is None


def test_only_a_hole_is_said_to_be_offered_once(qapp):
    hole, bridge = Scene("blank flier", ring(0, 2)), Scene("bridges").lay("FFFF 0,1")
    assert bridge.asks == "bridge"
    assert ["hole" in composing(scene)[0].words[1] for scene in (hole, bridge)] == [True, False]


def test_the_window_draws_for_a_player_who_has_declined_until_reminded(open_window):
    window = open_window(table=local_table(["blank"]))
    page, table = showing(window, PlayScreen), window.table
    game, luck, moves = table.game.copy(), Generator(1), []
    while game.decision.kind != "blank":
        board = game.state.board
        # Crowding the start tile soon leaves a hole.
        tries = [luck.choice(game.decision.moves) for _ in range(3)]
        moves.append(min(tries, key=lambda m: m.cell is not None and max(map(abs, m.cell))))
        game.apply(moves[-1])
    table.play(moves)
    until(lambda: len(table.history) == len(moves) and page.viewer.composer)
    holes, asked = board.holes(), []

    def turn():
        composer = until(lambda: page.viewer.composer)
        asked.append(composer.draft.question.kind)
        if asked[-1] == "blank":
            composer.handle("confirm")
            until(lambda: page.viewer.composer and page.viewer.composer.draft.begins_with("tile"))
        if len(asked) == 3:
            click(page.bar.reminder)
        far = max(page.viewer.composer.draft.question.moves, key=lambda move: move.cell)
        page.viewer.composer.suggest([far])
        page.viewer.composer.handle("confirm")
        until(lambda: far.cell in table.game.state.board.tiles and page.viewer.composer)

    for _ in range(7):
        turn()
    assert table.game.state.board.holes() == holes
    assert asked == ["blank", "blank", "tile", "tile", "blank", "tile", "tile"]


@pytest.mark.parametrize(
    ("text", "answer"), [("Counter 6 → 10 · earns a message", "read"), ("Counter · No message", "pass")]
)
def test_the_choice_of_a_counter_answers_for_its_message(qapp, text, answer):
    scene = Scene("messages", pieces="follower 0,0:0 p1", scores=[0, 6]).turn("CFFF 0,-1 r2")
    composer, sent = composing(scene)
    press(composer, text)
    assert list(map(str, sent)) == ["advance counter", answer]


def test_a_message_that_the_button_did_not_promise_is_asked_for(qapp):
    pieces, robbers = "follower 0,0:0 p0; follower 0,0:0 p1", {ROBBERS: (Robber(0, 1, "counter"),)}
    scene = Scene("messages robbers", pieces=pieces, slots=robbers, scores=[4, 0]).turn("CFFF 0,-1 r2")
    standing = StandingAnswers()
    composer, sent = composing(scene, standing)
    press(composer, "Counter 4 → 8")
    scene.do(*map(str, sent), "advance counter")
    assert (scene.asks, scene.who, standing.answer(scene.state)) == ("read-message", 0, None)


def test_that_answer_waits_while_another_player_chooses(qapp):
    scene = Scene("messages", pieces="follower 0,0:0 p0; follower 0,0:0 p1", scores=[6, 0]).turn(
        "CFFF 0,-1 r2"
    )
    standing = StandingAnswers()
    composer, sent = composing(scene, standing)
    composer.select(composer.choices[0].id)
    assert standing.answer(scene.do(*map(str, sent)).state) is None
    assert standing.answer(scene.do("advance counter").state) == parse_move("read")


@pytest.mark.parametrize(
    ("expansion", "kind", "more"),
    [
        ("tower", "ransom", {"slots": {PRISONERS: (Prisoner(1, 0, "follower"),)}, "scores": [5, 0]}),
        ("bridges", "bridge", {}),
    ],
)
def test_an_offer_that_comes_with_every_tile_is_a_button_and_no_question(qapp, expansion, kind, more):
    composer, sent = composing(Scene(expansion, **more).draw("FFFF"))
    draft = composer.draft
    composer.suggest([parse_move("tile 0,1 r0")])
    assert draft.question.kind == "action"
    assert composer.select(f"aside {kind}")
    assert draft.question.kind == kind
    composer.handle("back")
    assert draft.question.kind == "action"
    composer.handle("back")
    assert draft.moves == []
    composer.suggest([parse_move("tile 0,1 r0")])
    composer.handle("confirm")
    assert list(map(str, sent)) == ["tile 0,1 r0", "pass", "pass"]


@pytest.mark.parametrize("expansion", ["ferries", "mage", "gold", "tower phantom"])
def test_a_hint_is_a_whole_turn_that_ends_at_confirm(qapp, expansion):
    lengths = []
    for design in EXPANSIONS[expansion.split()[0]].tiles[:4]:
        # With a road for the mage to go to.
        scene = Scene(expansion, "FRFR 1,0; FRFR 2,0", "follower 1,0:0 p1")
        composer, sent = composing(scene.draw(design.id))
        moves = hint(scene.state).moves
        composer.suggest(moves)
        assert composer.draft.question is None
        composer.handle("confirm")
        assert tuple(sent) == moves
        lengths.append(len(moves))
    assert max(lengths) > 2
