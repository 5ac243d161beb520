import pytest

from carcanet.engine.events import Discarded
from carcanet.expansions import circles, dragon
from carcanet.expansions.dragon import DRAGON
from carcanet.expansions.gold import ON_BOARD
from carcanet.expansions.wheel import CROWNED, PIG, SECTORS, Crowned
from tests.scene import Scene

# Away from the board: a city with two shields, a completed city with a field beside it, two monasteries.
LAND = "FCFC.1 9,0; FCFC.1 10,0; CFFF 9,3 r2; CFFF 9,4; FFFF 9,7; FFFF 12,7"
ONE = "wheel/FRFR.1"


def _spun(sector, pieces="", crowns=(), expansions="", **more):
    """Player 0 has drawn a 1, and the pig has stopped on this sector."""
    order = list(SECTORS)
    scene = Scene(
        f"wheel inns {expansions}", LAND, pieces, slots={PIG: order[order.index(sector) - 1]}, **more
    )
    _crown(scene, *crowns)
    return scene.draw(ONE)


def _crown(scene, *crowns):
    scene.state[CROWNED] = tuple(Crowned(sector, owner, "follower") for sector, owner in crowns)
    for _, owner in crowns:
        scene.state.supply[owner, "follower"] -= 1
    return scene


def test_its_tiles_and_board_replace_the_base_games():
    state = Scene("wheel").state
    assert (len(state.deck), {design.id.split("/")[0] for design in state.deck.unseen}) == (71, {"wheel"})
    assert sorted(state.board.tiles) == [(x, y) for x in range(4) for y in range(4)]
    assert state[PIG] == "fortune"


def test_the_boards_cells_count_as_tiles_in_a_city_and_around_a_monastery():
    assert Scene("wheel").turn("wheel/CFFF 0,-1 r2", "place follower 0,-1:0").scores == [4, 0]
    assert Scene("wheel").turn("wheel/FFFF 1,-1", "place follower 1,-1:0").final == [4, 0]


def test_dragon_fairy_and_gold_may_go_on_the_board():
    scene = Scene("wheel dragon gold", "FFFF 1,-1", slots={DRAGON: (1, -1)})
    assert "fairy 1,1" in scene.lay("dragon/CFFF.1 0,-1 r2").moves
    assert "dragon 1,0" in scene.do("pass").moves
    assert (1, 0) in Scene("wheel gold").lay("gold/CFFC 1,-1").do("gold 1,0").state[ON_BOARD]


def test_no_players_figure_reaches_the_board_by_portal():
    scene = Scene("wheel dragon").lay("dragon/FRRR.3 2,-1")
    assert {move.split()[2].split(":")[0] for move in scene.offers("place")} == {"2,-1"}


@pytest.mark.parametrize(
    ("revision", "roll", "landings"), [(3, 3, ["place follower 3,2:0"]), (3, 1, []), (2, 3, [])]
)
def test_a_flier_may_land_on_a_road_or_city_of_the_rim(revision, roll, landings):
    scene = Scene("wheel flier", revision=revision).turn(
        "flier/FFFF.2 3,-1 r3", "fly follower", f"roll {roll}"
    )
    assert scene.offers("place") == landings


def test_a_flier_does_not_land_on_the_rim_where_the_dragon_is():
    scene = Scene("wheel flier dragon", slots={dragon.DRAGON: (3, 2)})
    assert scene.turn("flier/FFFF.2 3,-1 r3", "fly follower", "roll 3").asks == "draw"


def test_a_crop_circle_adds_nobody_to_a_flier_on_the_rim():
    circle = next(tile.id for tile in circles.TILES if "circle-city" in tile.marks)
    scene = Scene("wheel flier circles", "", "follower 3,2:0 p0").draw(circle)
    assert scene.do(scene.moves[0], "pass", "circle add").asks == "draw"


@pytest.mark.parametrize(
    ("start", "tile", "sector"),
    [
        ("fortune", "wheel/FFFF", "fortune"),
        ("fortune", "wheel/FRFR.1", "tax"),
        ("fortune", "wheel/FRFR.2", "famine"),
        ("fortune", "wheel/FRFR.3", "storm"),
        ("storm", "wheel/FRFR.1", "inquisition"),
        ("storm", "wheel/FRFR.2", "plague"),
        ("plague", "wheel/FRFR.2", "tax"),
    ],
)
def test_a_drawn_number_moves_the_pig_before_the_tile_is_placed(start, tile, sector):
    scene = Scene("wheel", slots={PIG: start}).draw(tile)
    assert (scene.state[PIG], scene.asks) == (sector, "tile")


def test_a_number_acts_even_if_its_tile_is_then_discarded():
    closed = "FFRF 2,-1; FFRF -1,1 r3; FFRF 3,4 r2"
    scene = Scene("wheel", closed, slots={PIG: "plague"}).draw("wheel/RRRR.1")
    assert any(isinstance(event, Discarded) for event in scene.events)
    assert (scene.scores, scene.asks) == ([3, 0], "draw")


@pytest.mark.parametrize(
    ("sector", "pieces", "scores"),
    [
        ("fortune", "follower 9,0:0 p1", [3, 0]),
        (
            "tax",
            "follower 9,0:0 p0; big 10,0:0 p0; follower 9,0:0 p1; follower 9,7:0 p1",
            [2 * (2 + 2), 2 + 1],
        ),
        ("famine", "follower 9,3:1 p0; big 9,3:1 p0; follower 9,3:1 p1; follower 9,0:1 p1", [2, 1]),
        ("storm", "follower 9,0:0 p0; follower 9,7:0 p0; big 9,0:1 p0", [5, 8]),
        ("inquisition", "follower 9,7:0 p1; big 12,7:0 p1; follower 9,7:1 p0", [0, 4]),
    ],
)
def test_each_event_pays_every_player(sector, pieces, scores):
    scene = _spun(sector, pieces)
    assert (scene.scores, len(scene.pieces)) == (scores, pieces.count(";") + 1)


def test_in_a_plague_each_takes_a_follower_home_from_the_active_player_on():
    pieces = "follower 9,0:0 p0; follower 9,7:0 p1; big 12,7:0 p1"
    scene = Scene("wheel inns", LAND, pieces, players=3, slots={PIG: "inquisition"})
    scene.turn("wheel/FFFF 1,-1").draw(ONE)
    assert (scene.who, scene.moves) == (1, ["recall follower 9,7:0 p1", "recall big 12,7:0 p1"])
    assert scene.do("recall big 12,7:0 p1").who == 0
    assert (scene.do(*scene.moves).pieces, scene.asks) == (["follower 9,7:0 p1"], "tile")


def test_a_plague_strands_a_pig():
    scene = _spun("plague", "follower 9,3:1 p0; pig 9,3:1 p0", expansions="traders")
    assert scene.moves == ["recall follower 9,3:1 p0"]
    assert scene.do(*scene.moves).pieces == []


@pytest.mark.parametrize(
    ("sector", "owners", "scores"),
    [
        ("fortune", [1], [3, 3]),
        ("tax", [1], [0, 6]),
        ("tax", [0, 1], [3, 3]),
        ("tax", [1, 1], [0, 6]),
        ("famine", [1], [0, 3]),
        ("storm", [1], [8, 7 + 6]),
        ("inquisition", [0], [3, 0]),
        ("plague", [1], [0, 6]),
    ],
)
def test_crowns_pay_after_the_event_and_their_followers_go_home(sector, owners, scores):
    scene = _spun(sector, crowns=[(sector, owner) for owner in owners])
    assert (scene.scores, scene.state[CROWNED], scene.asks) == (scores, (), "tile")
    assert scene.state.supply[0, "follower"] == scene.state.supply[1, "follower"] == 7


def test_a_crown_that_the_pig_passes_pays_nothing_then_or_at_the_end():
    scene = _crown(Scene("wheel"), ("tax", 1)).draw("wheel/FRFR.2")
    assert (scene.final, len(scene.state[CROWNED])) == ([0, 0], 1)


def test_the_action_may_take_any_free_crown():
    scene = _crown(Scene("wheel"), ("famine", 1), ("storm", 1), ("tax", 0), ("tax", 1)).lay("wheel/FFFF 1,-1")
    assert scene.offers("crown") == [
        f"crown follower {s}" for s in ("fortune", "storm", "inquisition", "plague")
    ]
    scene.do("crown follower storm")
    assert (scene.state.supply[0, "follower"], scene.state.active) == (5, 1)


def test_a_crown_follower_is_out_of_reach_of_the_dragon():
    scene = _crown(Scene("wheel dragon", slots={DRAGON: (1, 0)}), *((sector, 1) for sector in SECTORS))
    scene.turn("dragon/CFFF.1 0,-1 r2").do(
        *(f"dragon {c}" for c in ("1,1", "2,1", "2,2", "1,2", "0,2", "0,1"))
    )
    assert (len(scene.state[CROWNED]), scene.state.supply[1, "follower"]) == (6, 1)


def test_a_crown_follower_is_out_of_reach_of_the_fairy():
    scene = _crown(Scene("wheel dragon", fairy="published"), ("tax", 0)).lay("wheel/FFFF 1,-1")
    assert not scene.offers("fairy")
    scene = _crown(Scene("wheel dragon"), *((sector, 1) for sector in SECTORS))
    assert scene.turn("wheel/FFFF 1,-1", "fairy 1,1").scores == [0, 0]


def test_a_crown_follower_is_out_of_reach_of_crop_circles_and_the_plague():
    scene = _crown(Scene("wheel circles"), ("tax", 0)).turn("circles/CFRF 2,-1")
    assert scene.asks == "draw"
    scene = _spun("plague", crowns=[("tax", 0)])
    assert (scene.asks, len(scene.state[CROWNED])) == ("tile", 1)


def test_a_wheel_event_and_its_crowns_are_one_step_for_messages():
    assert _spun("fortune", expansions="messages", scores=[2, 0]).asks == "read-message"
    assert _spun("fortune", crowns=[("fortune", 0)], expansions="messages", scores=[2, 0]).asks == "tile"
