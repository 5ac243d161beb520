"""What expansions do at the end of a game, when the table has called the last round."""

from carcanet.engine.flow import LAST_ROUND
from carcanet.engine.tiles import FIELD
from carcanet.expansions import circus, count
from tests.scene import Scene, ring

CALLED = {LAST_ROUND: True}
SHOW = {circus.BIG_TOP: (5, 5), **CALLED}


def test_the_big_top_has_its_last_show():
    scene = Scene("circus", "circus/CFFF 5,5", "follower 5,5:0 p0", slots=SHOW)
    assert scene.turn("FFFF 0,1").asks == "draw"
    assert (scene.turn("FFFF 0,2").do("animal 7").asks, scene.scores) == (None, [8, 0])


def test_a_last_abbey_does_not_start_another_round():
    tiles = f"circus/CFFF 5,5; {ring(9, 9)}; {ring(15, 15)}"
    scene = Scene("mayor circus", tiles, "follower 5,5:0 p0", slots=SHOW)
    scene.do("pass").turn("FFFF 0,1").do("pass").turn("FFFF 0,2")
    assert (scene.asks, scene.who) == ("last-abbey", 0)
    scene.do("abbey 9,9", "place follower 9,9:0")
    assert (scene.asks, scene.who) == ("last-abbey", 1)
    assert (scene.do("pass", "animal 3").asks, scene.scores) == (None, [13, 0])


def test_the_market_opens():
    scene = Scene("count", "", f"follower {count.QUARTERS[FIELD]} p0", slots=CALLED)
    while scene.asks in ("draw", "tile", "action"):
        scene.do(scene.moves[0])
    assert (scene.asks, scene.who, scene.state.turn_of) == ("market", 0, 1)
    assert scene.do("pass").asks is None


def test_no_bazaar_opens():
    scene = Scene("bridges", slots=CALLED).turn("bridges/FFFF 0,1", "pass", "pass")
    assert (scene.asks, scene.state.turn_of) == ("draw", 1)
    assert scene.turn("bridges/FFRF 0,2", "pass", "pass").asks is None
