import pytest

from carcanet.expansions import circus, dragon
from tests.scene import Scene

SPACE = "circus/FFFF 0,1"
PYRAMID = "follower 0,1:1 p0; follower 0,1:1 p1; follower 0,1:1 p1"


def test_the_big_top_is_scored_as_it_moves_on_and_once_more_at_the_end():
    scene = Scene(
        "circus", "FFFF 0,3", "follower 0,0:1 p1; follower 0,3:0 p0", deck="circus/FFRF.2 circus/CFFF"
    )
    scene.turn("circus/FFRF.2 0,1 r1").turn("circus/CFFF 0,4 r2").do("animal 7")
    assert (scene.scores, scene.state[circus.BIG_TOP], "animal 7" in scene.moves) == ([0, 7], (0, 4), False)
    assert [award.points for award in scene.do("animal 3").awards if award.source == "big-top"] == [7, 3]


def test_only_an_ordinary_follower_joins_the_acrobats_and_only_nearby():
    scene = Scene("circus", f"{SPACE}; circus/FFFF 5,5").lay("FRFR 1,0")
    assert [move for move in scene.moves if " 1,0" not in move] == ["pass", "place follower 0,1:1"]


def test_anyone_may_score_a_pyramid_and_nobody_join_it():
    scene = Scene("circus", SPACE, PYRAMID).lay("FRFR 1,0")
    assert (scene.final, "place follower 0,1:1" in scene.moves) == ([5, 10], False)
    assert (scene.do("pyramid 0,1").scores, scene.pieces) == ([5, 10], [])


def test_a_space_on_the_dragons_tile_takes_no_acrobat():
    scene = Scene("circus dragon", SPACE, slots={dragon.DRAGON: (0, 1)}).lay("FRFR 1,0")
    assert "place follower 0,1:1" not in scene.moves


def test_acrobats_and_bridges_exclude_each_other():
    assert "tile 1,1 r0" in Scene("circus bridges", SPACE).draw("FRFR").moves
    assert "tile 1,1 r0" not in Scene("circus bridges", SPACE, "follower 0,1:1 p0").draw("FRFR").moves
    assert "place follower 0,1:1" not in Scene("circus bridges").turn(SPACE, "bridge EW 0,1").moves


def test_the_published_fairy_pays_for_each_acrobat_on_her_space_and_never_three():
    scene = Scene("circus dragon", SPACE, PYRAMID, preset="published")
    assert scene.turn("FRFR 1,0", "fairy follower 0,1:1 p0").scores == [0, 2]
    assert scene.turn("FRFR 2,0", "pyramid 0,1").scores == [5, 12]


def test_the_ringmaster_earns_without_the_majority():
    scene = Scene("circus inns", SPACE, "ringmaster 0,0:0 p0; big 0,0:0 p1")
    assert scene.turn("circus/CFFF 0,-1 r2").scores == [4, 4]


@pytest.mark.parametrize(
    ("revision", "top", "seats"), [(3, (0, -2), 1), (3, (1, 0), 1), (3, (0, -3), 0), (2, (0, -2), 0)]
)
def test_a_follower_in_a_castle_watches_once_from_either_of_its_tiles(revision, top, seats):
    scene = Scene("circus bridges", "", "follower 0,0:0 p0", slots={circus.BIG_TOP: top}, revision=revision)
    scene.lay("CFFF 0,-1 r2").decline_until("castle").do("castle 0,-1:0")
    assert circus.audience(scene.state)[0] == seats
