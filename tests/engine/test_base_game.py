import pytest

from carcanet.engine import IllegalMove, parse_move
from carcanet.engine.events import Discarded
from tests.scene import Scene, design, ring


def test_a_game_opens_with_the_start_tile_71_to_draw_and_seven_followers_each():
    state = Scene(players=6).state
    assert {cell: tile.design.id for cell, tile in state.board.tiles.items()} == {(0, 0): "base/CRFR"}
    assert len(state.deck) == 71
    assert [state.supply[player, "follower"] for player in range(6)] == [7] * 6


def test_a_tile_must_touch_another_and_match_on_every_side():
    assert Scene().draw("CFFF").moves == ["tile 0,-1 r2", "tile 0,1 r1", "tile 0,1 r2", "tile 0,1 r3"]


def test_a_completed_road_pays_one_a_tile_and_frees_its_follower():
    scene = Scene(tiles="FFRF 1,0 r1", pieces="follower 0,0:1 p1").turn("FFRF -1,0 r3")
    assert scene.scores == [0, 3]
    assert scene.state.supply[1, "follower"] == 7


def test_a_loop_completes_a_road_and_a_tile_counts_once():
    scene = Scene(tiles="FRRR 5,5; FFRR 6,5; FFRR 6,6 r1", pieces="follower 6,5:0 p0").turn("FFRR 5,6 r2")
    assert scene.scores == [4, 0]


def test_a_follower_can_score_on_the_turn_it_is_placed_and_a_small_city_pays_four():
    scene = Scene().turn("CFFF 0,-1 r2", "place follower 0,-1:0")
    assert (scene.scores, scene.pieces) == ([4, 0], [])


def test_a_city_pays_two_a_tile_and_shield_or_one_if_unfinished():
    scene = Scene(tiles="FCFC.1 0,-1 r1", pieces="follower 0,0:0 p0")
    assert scene.final == [3, 0]
    scene.turn("CFFF 0,-2 r2")
    assert [str(award) for award in scene.awards] == ["8 for city at 0,-2:0 (tiles 3 x 2, shields 1 x 2)"]


def test_a_monastery_pays_nine_when_surrounded_and_else_one_a_tile():
    scene = Scene(tiles="FFFF 5,5; " + ring(5, 5, skip=[(6, 6)]), pieces="follower 5,5:0 p1")
    assert scene.final == [0, 8]
    assert scene.turn("FFFF 6,6").scores == [0, 9]


@pytest.mark.parametrize(("more", "scores"), [("", [4, 4]), ("follower 0,0:1 p0", [4, 0])])
def test_the_strongest_share_a_feature_in_full(more, scores):
    scene = Scene(
        tiles="FFRF -1,0 r3; FFRF 2,0 r1", pieces=f"follower -1,0:0 p0; follower 2,0:0 p1; {more}"
    ).turn("FRFR 1,0")
    assert (scene.scores, scene.pieces) == (scores, [])


def test_a_follower_cannot_join_an_occupied_feature():
    scene = Scene(pieces="follower 0,0:1 p0; follower 0,0:3 p1").lay("FRFR 1,0")
    assert scene.moves == ["pass", "place follower 1,0:1"]


def test_with_no_follower_left_the_action_is_skipped():
    scene = Scene(pieces="follower 0,0:3 p0;" * 7).lay("FRFR 1,0")
    assert (scene.asks, scene.state.active) == ("draw", 1)


def test_a_field_pays_three_once_for_each_completed_city_it_borders():
    tiles = "CFFF 0,-1 r2; CRFR 1,0; CFFF 1,-1 r2; CRFR 2,0"
    assert Scene(tiles=tiles, pieces="follower 0,0:2 p0; follower 0,0:3 p1").final == [6, 0]
    # Both halves of one city border this field, which runs round its eastern end.
    tiles = "CFFF 5,5 r2; CFFF 5,6; FFFF 6,5; FFFF 6,6"
    assert Scene(tiles=tiles, pieces="follower 6,6:1 p1").final == [0, 3]


@pytest.mark.parametrize(("farmers", "segments"), [("on", [0, 1, 2]), ("off", [0])])
def test_farmers_switch(farmers, segments):
    scene = Scene(farmers=farmers).lay("FRFR 1,0")
    assert scene.offers("place") == [f"place follower 1,0:{segment}" for segment in segments]


@pytest.mark.parametrize(("farmers", "final"), [("on", [3, 0]), ("off", [0, 0])])
def test_without_farmers_a_field_beside_a_city_cannot_be_claimed(farmers, final):
    scene = Scene(farmers=farmers).lay("CFFF 0,-1 r2")
    scene.do(*scene.offers("place follower 0,-1:1") or ["pass"])
    assert scene.final == final


def test_a_tile_that_fits_nowhere_is_discarded_and_the_same_player_draws_again():
    scene = Scene(tiles="CFFF 0,-1 r2").draw("CCCC")
    assert Discarded(0, design("CCCC")) in scene.events
    assert (scene.asks, scene.state.active, len(scene.state.deck)) == ("draw", 0, 70)


def test_the_game_ends_when_the_last_tile_fits_nowhere():
    scene = Scene(tiles="CFFF 0,-1 r2", pieces="follower 0,0:1 p1", deck="CCCC").draw("CCCC")
    assert (scene.asks, scene.scores) == (None, [0, 1])


def test_the_game_ends_after_the_turn_that_empties_the_deck():
    scene = Scene(deck="FRFR").turn("FRFR 1,0", "place follower 1,0:0")
    assert (scene.asks, scene.scores, scene.final) == (None, [2, 0], [2, 0])
    with pytest.raises(IllegalMove, match="after the end"):
        scene.do("pass")


def test_a_refusal_says_what_was_wanted():
    with pytest.raises(IllegalMove, match=r"'pass' is not among the 4 legal moves of this tile decision"):
        Scene().draw("CFFF").state.apply(parse_move("pass"))
