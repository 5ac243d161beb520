"""The ten later expansions in the window."""

import pytest

from carcanet.engine import PASS, Generator
from carcanet.engine.tiles import SITES
from carcanet.expansions import EXPANSIONS, make_setup, tower
from gui.art.places import locate, pointer_at, spot_point
from gui.board.places import Pointer
from gui.expansions import look_of
from gui.story.lines import event_lines
from gui.turn.composer import Composer
from gui.turn.layout import tokens
from gui.turn.prompts import about_tile
from gui.turn.scene import Scene as BoardScene
from gui.turn.targets import tool_of
from gui.turn.view import stage_of
from gui.window.board.board_view import BoardView
from gui.window.board.camera import cell_rect
from gui.window.board.stage import StagePanel
from gui.window.lobby.setup import SetupPanel
from gui.window.panels.players import PlayersPanel
from gui.window.play.screen import PlayScreen
from tests.gui.hands import PLAYERS, Keyboard, Mouse, click, local_table, settle, showing, until
from tests.gui.tour import turn_to_the_rules
from tests.reference import CLASSIC
from tests.scene import Scene, design, piece

LATER = [name for name in EXPANSIONS if name not in CLASSIC]
WANTED = {
    *(kind.name for name in LATER for kind in EXPANSIONS[name].decisions),
    *(f"place {figure.name}" for name in LATER for figure in EXPANSIONS[name].figures),
    *("floor", "recall", "pyramid", "place on tower", "place on acrobats", "buy", "sell", "no bid"),
} - {"lot", "animal", "free-lot"}
# Between them, these games meet it all.
GAMES = [
    ("abbot mayor", "7", b"0"),
    ("tower inns phantom", "7", b"4"),
    ("circus", "7", b"1"),
    ("bridges", "7", b"1"),
    ("count", "14", b"30"),
    ("bridges", "7", b"1498"),
]


def news(state, move):
    """What a move would show that a hand can do."""
    kind = state.decision.kind
    if move == PASS:
        return {f"no {kind}"} & WANTED
    found = {kind, move.verb if kind in ("action", "buy-or-sell") else ""}
    if move.verb == "place" and kind == "action":
        ground = state.board.segment(move.spot).kind
        found.add(f"place on {ground}" if ground in SITES else f"place {move.what}")
    return found & WANTED


def script(game, seed, met):
    """A game's moves, each with whether it is news."""
    game, generator, moves = game.copy(), Generator.from_seed(seed), []
    while decision := game.decision:
        # The abbeys are kept for the end once one has been played.
        choices = [PASS] if decision.kind == "abbey" and "abbey" in met else decision.moves
        fresh = [move for move in choices if decision.kind != "tile" and news(game.state, move) - met]
        tool = generator.choice(list(dict.fromkeys(map(tool_of, fresh or choices))))
        move = generator.choice([move for move in fresh or choices if tool_of(move) == tool])
        moves.append((move, bool(fresh)))
        met |= news(game.state, move)
        game.apply(move)
    return moves


@pytest.mark.parametrize("hand_of", [Mouse, Keyboard])
def test_every_new_kind_of_decision_can_be_made(open_window, hand_of):
    met = set()
    for expansions, followers, seed in GAMES:
        table = local_table(expansions.split(), others=("Bo", "Cy"), seed=seed, followers=followers)
        window = open_window(table=table)
        showing(window, PlayScreen)
        hand = hand_of(window)
        hand.takes_up = lambda kind: True
        moves = script(table.game, seed, met)
        for number in (number for number, (_, is_news) in enumerate(moves) if is_news):
            if number < len(table.history):
                continue
            if between := [move for move, _ in moves[len(table.history) : number]]:
                table.play(between)
            until(
                lambda n=number, t=table, h=hand: (
                    len(t.history) == n == h.page.viewer.moves_told and h.must_move
                )
            )
            hand.pick = lambda state, decision, rest=iter(moves[number:]): next(rest)[0]  # noqa: B008
            hand.take_turn()
        window.close()
    assert WANTED - met == set()


def _composer(state):
    return Composer(state, PLAYERS, lambda: None, lambda moves: None)


def test_a_cell_that_needs_a_bridge_says_so_and_a_free_way_comes_first(qapp):
    state = Scene("bridges").draw("FFRF").state
    composer = _composer(state)
    targets = {target.move.cell: target for target in composer.dress(BoardScene(state, PLAYERS)).targets}
    assert (targets[1, 0].move.turns, targets[1, 0].price) == (1, "")
    state = Scene("bridges").draw("FFFF").state
    composer = _composer(state)
    targets = {target.move.cell: target for target in composer.dress(BoardScene(state, PLAYERS)).targets}
    assert {cell: target.price for cell, target in targets.items()} == {
        (-1, 0): "bridge",
        (0, 1): "",
        (1, 0): "bridge",
    }
    composer.choose(targets[1, 0])
    assert composer.words[1] == "Laid this way, the tile uses up a bridge."


def test_an_auction_has_a_stage_whose_tiles_can_be_clicked(qtbot):
    scene = Scene("bridges").lay("bridges/FFFF 0,1").decline_until("lot").do("lot base/CFFF", "lot base/FFFF")
    board, picked = BoardView(), []
    qtbot.addWidget(board)
    board.resize(600, 400)
    board.show()
    stage = StagePanel(board)
    stage.chosen.connect(picked.append)
    stage.show_stage(stage_of(scene.state, PLAYERS), PLAYERS)
    click(stage.tiles[1])
    stage.show_stage(stage_of(scene.do(str(picked[0]), "bid 2", "bid 4").state, PLAYERS), PLAYERS)
    assert [(e.design.id, e.caption, e.lit) for e in stage.stage.exhibits] == [
        ("base/CFFF", "Lot 1", False),
        ("base/FFFF", "4", True),
    ]
    assert [choice.label for choice in _composer(scene.state).choices] == [
        "Buy: pay Ann 4",
        "Sell: Ann pays you 4",
    ]
    stage.show_stage(stage_of(scene.do("buy").state, PLAYERS), PLAYERS)
    assert not stage.isVisible()
    assert "Bo paid 4 · Bazaar" in [line.text for line in event_lines(scene.events, PLAYERS)]


def test_a_tower_shows_the_reach_of_its_next_floor_and_then_of_the_one_built(qapp):
    scene, look = Scene("tower", "tower/FFFF.1 5,5; FFFF 6,5", "follower 6,5:0 p1"), look_of("tower")
    cross = {(5, 5), (4, 5), (6, 5), (5, 4), (5, 6)}
    assert (
        set(
            look.reach(
                scene.state, pointer_at(scene.state, spot_point(scene.state, piece("x 5,5:1 p0").spot))
            )
        )
        == cross
    )
    assert set(look.reach(scene.state, Pointer(0j))) == set()
    assert set(look.reach(scene.turn("FFFF 0,1", "floor 5,5").state, None)) == cross


def test_a_barn_stands_on_its_corner(qapp):
    (barn,) = tokens(Scene("mayor", "FFFF 6,6", "barn 6,6:1 p0").state, ["red", "blue"])
    assert locate(barn.place) == cell_rect((6, 6)).topLeft()


def test_each_player_sees_their_prisoners_and_stock_however_much_it_is(qtbot):
    panel = PlayersPanel(2)
    qtbot.addWidget(panel)
    panel.setFixedWidth(320)
    panel.show()
    panel.show_state(Scene().state, PLAYERS, aids=False)
    settle()
    row, low = panel.rows[0], panel.rows[0].height()
    state = Scene("grand", slots={tower.PRISONERS: (tower.Prisoner(0, 1, "mayor"),)}).state
    panel.show_state(state, PLAYERS, aids=False)
    panel.grab()
    for words in ("Floors × 10", "Bridge × 3", "Castle × 3", "Abbey × 1", "Prisoner: Mayor (Blue)"):
        assert words in row.accessibleDescription()
    assert row.height() > low
    assert all(row.rect().contains(thing.box) for thing in row.supply())


def test_a_mark_is_explained_only_where_it_counts(qapp):
    tile = design("bridges/FFRF")
    assert about_tile(Scene("bridges inns").state, tile).startswith("Inn:")
    assert about_tile(Scene("bridges").state, tile).startswith("Bazaar:")
    assert about_tile(Scene("bridges", **{"bridges.bazaar": "off"}).state, tile) == ""
    assert about_tile(Scene("bridges inns").state, design("inns/CFFF")).endswith("takes no castle.")


@pytest.fixture
def setup_panel(qtbot):
    panel = SetupPanel(editable=True)
    qtbot.addWidget(panel)
    panel.show()
    panel.chosen = []
    panel.changed.connect(panel.chosen.append)
    return panel


def test_the_lobby_gives_the_reason_for_a_refused_pair(setup_panel):
    for name in ("blank", "mayor"):
        click(setup_panel.boxes[name])
    assert setup_panel.refusal.text().endswith("fill the same holes.")
    assert setup_panel.chosen == [make_setup(["blank"])]


def test_variants_stay_out_of_the_way_until_asked_for_or_chosen(setup_panel):
    click(setup_panel.boxes["traders"])
    turn_to_the_rules(setup_panel)
    goods = setup_panel.parts["traders"].boxes["goods"]
    assert not goods.isVisible()
    for box in (setup_panel.variants, goods, setup_panel.variants):
        click(box)
    assert setup_panel.chosen[-1] == make_setup(["traders"], switches={"traders.goods": "off"})
    assert (goods.isVisible(), setup_panel.switches["followers"].isVisible()) == (True, False)
