import pytest

from carcanet.expansions.dragon import DRAGON, FAIRY, FAVOURITE
from tests.scene import Scene, piece

ROW = "; ".join(f"FRFR {x},0" for x in range(1, 8))


def test_a_volcano_calls_the_dragon_and_takes_no_figure_but_the_fairy_may_move():
    scene = Scene("dragon").lay("dragon/FFFF 0,1")
    assert (scene.state[DRAGON], scene.moves) == ((0, 1), ["pass", "fairy 0,0"])


def test_dragon_tiles_wait_for_the_first_volcano():
    scene = Scene("dragon")
    assert not scene.offers("draw dragon/FRFR.1")
    assert scene.turn("dragon/FFFF 0,1").offers("draw dragon/FRFR.1")


def test_the_game_ends_when_only_dragon_tiles_are_left_and_no_volcano_came():
    assert Scene("dragon", deck="FRFR dragon/FRFR.1").turn("FRFR 1,0").asks is None


def test_the_game_ends_when_the_last_volcano_is_under_a_hill():
    scene = Scene("dragon sheep", deck="sheep/FFRR dragon/FFFF dragon/FRFR.1").turn("sheep/FFRR 1,0")
    assert scene.asks is None


def test_the_players_take_turns_to_move_the_dragon_six_steps_and_it_eats_every_figure():
    pieces = "follower 1,0:0 p0; big 6,0:1 p1; shepherd 6,0:2 p2; follower 7,0:2 p0"
    scene = Scene("dragon inns sheep", ROW, pieces, players=3, slots={DRAGON: (0, 0)})
    scene.turn("dragon/FRFR.1 8,0")
    deciders = []
    for x in range(1, 7):
        deciders.append(scene.who)
        assert scene.moves == [f"dragon {x},0"]
        scene.do(f"dragon {x},0")
    assert (deciders, scene.asks, scene.pieces) == ([0, 1, 2, 0, 1, 2], "draw", ["follower 7,0:2 p0"])


def test_the_dragon_stops_in_a_dead_end():
    scene = Scene("dragon", ROW, slots={DRAGON: (1, 0)}).turn("dragon/FRFR.1 8,0")
    assert scene.moves == ["dragon 0,0", "dragon 2,0"]
    assert (scene.do("dragon 0,0").asks, scene.state.active) == ("draw", 1)


def test_the_dragon_boxed_in_by_the_fairy_stays():
    scene = Scene("dragon", ROW, slots={DRAGON: (0, 0), FAIRY: (1, 0)}).turn("dragon/FRFR.1 8,0")
    assert (scene.asks, scene.state[DRAGON]) == ("draw", (0, 0))


def test_the_dragon_hunts_before_scoring():
    scene = Scene("dragon", "FFFF 0,1", "follower 0,0:0 p0", slots={DRAGON: (0, 1)})
    assert scene.turn("dragon/CFFF.1 0,-1 r2").do("dragon 0,0", "dragon 0,-1").scores == [0, 0]


@pytest.mark.parametrize(
    ("fairy", "moves"),
    [("house", ["fairy 0,0", "fairy 1,0", "fairy 2,0"]), ("published", ["fairy follower 0,0:0 p0"])],
)
def test_where_the_fairy_may_go(fairy, moves):
    pieces = "follower 0,0:0 p0; follower 1,0:1 p1"
    scene = Scene("dragon", "FRFR 1,0; FFFF 0,1", pieces, slots={DRAGON: (0, 1)}, fairy=fairy)
    assert scene.lay("FRFR 2,0").offers("fairy") == moves


def _with_fairy(fairy, pieces, tiles="", expansions="dragon"):
    """She is at 0,0; under the published rule, beside the first of the pieces."""
    beside = piece(pieces.split(";")[0]) if fairy == "published" else None
    return Scene(expansions, tiles, pieces, slots={FAIRY: (0, 0), FAVOURITE: beside}, fairy=fairy)


@pytest.mark.parametrize(("fairy", "scores"), [("house", [1, 1]), ("published", [1, 0])])
def test_a_point_a_turn_for_each_player_beside_the_fairy(fairy, scores):
    scene = _with_fairy(fairy, "follower 0,0:0 p0; follower 0,0:3 p0; follower 0,0:1 p1")
    assert scene.turn("FRFR 1,0").scores == scores


@pytest.mark.parametrize(("fairy", "scores"), [("house", [1 + 3, 4 + 3]), ("published", [1 + 3, 4])])
def test_three_points_a_scored_feature_with_or_without_the_majority(fairy, scores):
    scene = _with_fairy(fairy, "follower 0,0:0 p0; follower 0,0:0 p1; follower 0,0:0 p1")
    assert scene.turn("CFFF 0,-1 r2").scores == scores
    assert scene.state[FAIRY] == (0, 0)


@pytest.mark.parametrize(("fairy", "final"), [("house", [0, 8]), ("published", [0, 5])])
def test_the_fairy_pays_at_the_end_too(fairy, final):
    assert _with_fairy(fairy, "follower 0,0:0 p1; follower 0,0:1 p1").final == final


def test_no_fairy_point_on_an_extra_tile():
    scene = _with_fairy("house", "follower 0,0:1 p0; builder 0,0:1 p0", expansions="dragon traders")
    assert (scene.turn("FRFR 1,0").scores, scene.state.active) == ([1, 0], 0)


def test_the_published_fairy_stays_on_the_tile_but_not_with_a_newcomer():
    scene = _with_fairy("published", "follower 0,0:0 p1")
    scene.turn("dragon/CFFC.3 0,-1 r2", "princess follower 0,0:0 p1")
    scene.turn("dragon/FRRR.3 1,0", "place follower 0,0:0").turn("FFFF 0,1")
    assert (scene.state[FAIRY], scene.scores) == ((0, 0), [0, 0])


def test_a_portal_reaches_what_is_unoccupied_and_unfinished_but_not_the_dragon():
    scene = Scene("dragon", "CFFF 0,-1 r2; FFFF 0,1", "follower 0,0:1 p1", slots={DRAGON: (0, 1)})
    elsewhere = [m for m in scene.lay("dragon/FRRR.3 1,0").offers("place") if " 1,0:" not in m]
    assert elsewhere == ["place follower 0,-1:1", "place follower 0,0:2", "place follower 0,0:3"]


def test_the_princess_may_send_any_knight_of_her_city_home():
    scene = Scene("dragon", pieces="follower 0,0:0 p0; follower 0,0:0 p1; follower 0,0:1 p1")
    scene.lay("dragon/CFFC.3 0,-1 r2")
    assert scene.offers("princess") == ["princess follower 0,0:0 p0", "princess follower 0,0:0 p1"]
    assert scene.do("princess follower 0,0:0 p1").pieces == ["follower 0,0:0 p0", "follower 0,0:1 p1"]


@pytest.mark.parametrize(("rule", "may_pass"), [("may", True), ("must", False)])
def test_a_compulsory_princess_leaves_no_other_action(rule, may_pass):
    scene = Scene("dragon", "", "follower 0,0:0 p0", princess=rule).lay("dragon/CFFC.3 0,-1 r2")
    assert (scene.moves != ["princess follower 0,0:0 p0"], "pass" in scene.moves) == (may_pass, may_pass)


def test_a_compulsory_princess_in_an_empty_city_leaves_every_action():
    assert "pass" in Scene("dragon", princess="must").lay("dragon/CFFC.3 0,-1 r2").moves


@pytest.mark.parametrize(("when", "points"), [("before", 0), ("after", 4)])
def test_a_dragon_that_moves_after_scoring_comes_too_late_for_a_completed_city(when, points):
    scene = Scene("dragon", "FFFF 0,1", "follower 0,0:0 p1", slots={DRAGON: (0, 1)}, dragon_moves=when)
    scene.turn("dragon/CFFF.1 0,-1 r2").do("dragon 0,0", "dragon 0,-1")
    assert (scene.asks, scene.scores) == ("draw", [0, points])
