import pytest

from carcanet.engine.events import Discarded
from carcanet.expansions import make_setup
from scripts import rivers
from tests.scene import Scene, design

# From the spring, which flows east: right to the south, and straight on.
RIGHT_AND_ON = "river/FFWW 1,0; river/FWFW 1,1 r1"


@pytest.mark.parametrize(("revision", "copies"), [(2, 4), (3, 3)])
def test_the_spring_replaces_the_start_tile_which_stays_in_the_box(revision, copies):
    state = Scene("river", revision=revision).state
    assert state.board.tiles[0, 0].design is design("river/FWFF")
    assert (state.deck.unseen[design("CRFR")], len(state.deck)) == (copies, 68 + copies + 11)


def test_river_tiles_come_first_and_the_lake_last():
    scene = Scene("river", deck="river/FWFW river/FFFW FFFF")
    assert scene.moves == ["draw river/FWFW"]
    assert scene.turn("river/FWFW 1,0").moves == ["draw river/FFFW"]
    assert scene.turn("river/FFFW 2,0").moves == ["draw base/FFFF"]


def test_each_must_continue_the_river():
    assert Scene("river").draw("river/FWFW").moves == ["tile 1,0 r0", "tile 1,0 r2"]


@pytest.mark.parametrize("revision", [2, 3])
def test_it_may_not_bend_like_the_tile_just_before(revision):
    scene = Scene("river", revision=revision).turn("river/FFWW 1,0").draw("river/FFWW")
    assert scene.moves == ["tile 1,1 r2"]


def test_after_a_straight_tile_it_may_bend_the_same_way_again():
    assert Scene("river", RIGHT_AND_ON).draw("river/FFWW").moves == ["tile 1,2 r1", "tile 1,2 r2"]


def test_it_may_not_bend_the_same_way_a_third_time_however_far_on():
    west = "; ".join(f"river/FWFW {x},2" for x in range(0, -4, -1))
    scene = Scene("river", f"{RIGHT_AND_ON}; river/FFWW 1,2 r1; {west}")
    assert scene.draw("river/FFWW").moves == ["tile -4,2 r3"]


@pytest.mark.parametrize(("other", "fits"), [("2,0", False), ("2,1", False), ("3,0", False), ("3,1", True)])
def test_the_cell_beyond_its_end_must_be_empty_and_touch_no_other_tile(other, fits):
    assert (Scene("river", f"FFFF {other}").draw("river/FWFW").asks == "tile") == fits


def test_the_river_divides_fields():
    board = Scene("river", "river/FWFW 5,5; river/FWFW 6,5").state.board
    assert [len(field.spots) for field in board.features_on((6, 5))] == [2, 2]


def test_before_revision_three_a_tile_further_off_made_it_discard_one():
    scene = Scene("river", "FFFF 3,1", deck="river/FWFW river/FFFW FFFF", revision=2).draw("river/FWFW")
    assert Discarded(0, design("river/FWFW")) in scene.events
    assert scene.turn("river/FFFW 1,0").turn("FFFF 0,1").asks is None


@pytest.mark.parametrize("names", rivers.RIVERS, ids=",".join)
def test_a_river_laid_at_random_is_finished(names):
    lost, unfinished = rivers.count_faults(make_setup(names), 40)
    assert (unfinished, lost if names == ["river"] else 0) == (0, 0)
