from carcanet.engine.events import Discarded
from tests.scene import Scene, design


def test_the_spring_replaces_the_start_tile_which_joins_the_deck():
    state = Scene("river").state
    assert state.board.tiles[0, 0].design is design("river/FWFF")
    assert (state.deck.unseen[design("CRFR")], len(state.deck)) == (4, 72 + 11)


def test_river_tiles_come_first_and_the_lake_last():
    scene = Scene("river", deck="river/FWFW river/FFFW FFFF")
    assert scene.moves == ["draw river/FWFW"]
    assert scene.turn("river/FWFW 1,0").moves == ["draw river/FFFW"]
    assert scene.turn("river/FFFW 2,0").moves == ["draw base/FFFF"]


def test_each_must_continue_the_river():
    assert Scene("river").draw("river/FWFW").moves == ["tile 1,0 r0", "tile 1,0 r2"]


def test_the_river_must_keep_room_ahead():
    scene = Scene("river").turn("river/FFWW 1,0").draw("river/FFWW")
    assert scene.moves == ["tile 1,1 r2"]


def test_the_river_divides_fields():
    scene = Scene("river", "river/FWFW 5,5", "follower 5,5:0 p1").lay("river/FWFW 6,5")
    assert scene.offers("place") == ["place follower 6,5:1"]


def test_a_river_tile_with_no_way_on_is_discarded_and_the_game_goes_on():
    scene = Scene("river", "FFFF 3,1", deck="river/FWFW river/FFFW FFFF").draw("river/FWFW")
    assert Discarded(0, design("river/FWFW")) in scene.events
    assert scene.turn("river/FFFW 1,0").turn("FFFF 0,1").asks is None
