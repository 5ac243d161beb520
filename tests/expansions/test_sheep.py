import pytest

from carcanet.expansions.dragon import DRAGON
from carcanet.expansions.sheep import FLOCKS
from tests.scene import Scene, ring

TWO_SHEPHERDS = "shepherd 0,0:3 p0; shepherd 0,0:3 p1"


def _extended(pieces=TWO_SHEPHERDS):
    return Scene("sheep", pieces=pieces, slots={FLOCKS: ((0, 4), (1, 3))}).turn("FFFF 0,1")


def test_a_shepherd_ignores_farmers_but_not_shepherds_and_draws_at_once():
    scene = Scene("sheep", pieces="follower 0,0:2 p1; shepherd 0,0:3 p1").lay("FRFR 1,0")
    assert scene.offers("place shepherd") == ["place shepherd 1,0:1"]
    assert scene.offers("place follower") == ["place follower 1,0:0", "place follower 1,0:2"]
    scene.do("place shepherd 1,0:1")
    assert dict(zip(scene.moves, scene.state.decision.weights, strict=True)) == {
        "token 1": 4,
        "token 2": 5,
        "token 3": 5,
        "token 4": 2,
        "token wolf": 2,
    }


def test_stabling_pays_every_shepherd_all_the_sheep():
    scene = _extended().do("stable")
    assert (scene.scores, scene.pieces, scene.state[FLOCKS]) == ([7, 7], [], ())


def test_growing_draws_from_what_is_left_in_the_bag_and_sheep_are_worth_nothing_at_the_end():
    scene = _extended().do("grow")
    assert scene.state.decision.weights == (4, 5, 4, 1, 2)
    assert (scene.do("token 2").state[FLOCKS], scene.final) == (((0, 2), (0, 4), (1, 3)), [0, 0])


def test_a_wolf_sends_all_home_with_nothing():
    scene = _extended().do("grow", "token wolf")
    assert (scene.scores, scene.pieces, scene.state[FLOCKS]) == ([0, 0], [], ())


def test_extending_anothers_field_asks_nothing():
    assert _extended("shepherd 0,0:2 p0; shepherd 0,0:3 p1").asks == "draw"


def test_a_closed_field_is_stabled_at_once():
    scene = Scene(
        "sheep", "FFRR 5,5 r3; FFRR 6,5; FFRR 6,6 r1", "shepherd 5,5:2 p1", slots={FLOCKS: ((1, 2),)}
    )
    assert scene.turn("FFRR 5,6 r2").scores == [0, 2]


def test_an_eaten_shepherds_tokens_return():
    slots = {FLOCKS: ((1, 2),), DRAGON: (0, 1)}
    scene = Scene("sheep dragon", "FFFF 0,1", "shepherd 0,0:2 p1", slots=slots).turn("dragon/FRFR.1 1,0")
    assert scene.do("dragon 0,0").state[FLOCKS] == ()


def test_a_hill_takes_a_tile_from_the_deck_without_telling_which():
    scene = Scene("sheep", deck="sheep/FFRR FRFR FFFF").turn("sheep/FFRR 1,0")
    assert (len(scene.state.deck), scene.moves) == (1, ["draw base/FFFF", "draw base/FRFR"])
    assert scene.turn("FFFF 0,1").asks is None


@pytest.mark.parametrize(("more", "final"), [("", [0, 2]), ("follower 0,0:1 p0", [2, 0])])
def test_a_hill_breaks_a_tie_and_only_a_tie(more, final):
    assert Scene("sheep", "sheep/CFRR 1,0", f"follower 0,0:1 p0; follower 1,0:1 p1; {more}").final == final


def test_a_vineyard_adds_three_to_a_completed_monastery_only():
    tiles = f"FFFF 5,5; sheep/CFFF 5,4; {ring(5, 5, skip=[(5, 4), (6, 6)])}"
    scene = Scene("sheep", tiles, "follower 5,5:0 p0")
    assert scene.final == [8, 0]
    assert scene.turn("FFFF 6,6").scores == [12, 0]


def test_two_cities_that_share_a_side_are_joined_by_the_tile_beyond_and_count_once():
    tiles = "sheep/CCFC 5,5; CFFF 4,5 r1; CFFF 6,5 r3"
    scene = Scene("sheep", tiles, "follower 5,5:0 p0; follower 5,5:1 p1")
    assert scene.final == [2, 2]
    assert scene.turn("CFFF 5,4 r2").scores == [8, 8]
