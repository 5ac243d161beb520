import pytest

from carcanet.expansions import dragon
from tests.scene import Scene


def test_the_fork_comes_first_and_either_branch_may_go_on():
    scene = Scene("river2")
    assert scene.moves == ["draw river2/WWFW"]
    scene.turn("river2/WWFW 1,0 r3").draw("river2/FWFW")
    assert {move.split()[1] for move in scene.moves} == {"1,-1", "1,1"}


def test_both_rivers_run_as_one():
    state = Scene("river river2").state
    rivers = {design.id: count for design, count in state.deck.unseen.items() if design.river}
    assert (sum(rivers.values()), state.board.tiles[0, 0].design.id) == (21, "river2/FWFF")
    assert rivers.keys().isdisjoint({"river/FWFF", "river/FFFW"})


def test_the_volcano_counts_only_with_the_dragon():
    for expansions, lair in (("river2", None), ("river2 dragon", (1, 0))):
        scene = Scene(expansions, deck="river2/FFFW FFFF").lay("river2/FFFW 1,0")
        assert scene.state[dragon.DRAGON] == lair


def test_the_herd_adds_one_a_city_on_top_of_a_pig():
    tiles = "CFFF 5,5; CFFF 5,4 r2; river2/WFFW 4,5"
    assert Scene("river2 traders", tiles, "follower 5,5:1 p0; pig 5,5:1 p0").final == [5, 0]


def test_the_forks_sideways_arms_count_as_bends():
    scene = Scene("river2").turn("river2/WWFW 1,0 r3").draw("river2/FFWW")
    assert scene.moves == ["tile 1,-1 r3", "tile 1,1 r2"]


def test_one_branch_keeps_clear_of_the_cell_beyond_the_other():
    # The branches end at 3,0 and 1,2, and then the first turns south.
    tiles = "river2/WWFW 1,0 r2; river2/FWFW 2,0; river2/FWFW 1,1 r1"
    assert "tile 1,2 r2" in Scene("river2", tiles, deck="river2/FFWW").draw("river2/FFWW").moves
    nearer = f"{tiles}; river2/FFWW 3,0; river2/FWFW 3,1 r1"
    moves = Scene("river2", nearer, deck="river2/FFWW").draw("river2/FFWW").moves
    assert moves == ["tile 1,2 r1", "tile 3,2 r2"]


@pytest.mark.parametrize("more", ["", "dragon blank phantom"])
def test_the_volcanos_lake_gives_no_action_and_brings_another_tile(more):
    scene = Scene(f"river2 {more}", deck="river2/FFFW FFFF FFFF").lay("river2/FFFW 1,0")
    assert (scene.asks, scene.state.active, scene.state.turn_of) == ("draw", 0, 0)
    assert scene.turn("FFFF 0,1").state.active == 1


def test_before_revision_three_the_lake_was_a_tile_like_any():
    scene = Scene("river2", deck="river2/FFFW FFFF", revision=2).lay("river2/FFFW 1,0")
    assert scene.do("place follower 1,0:0").state.active == 1


def test_no_portal_leads_to_the_lake_although_no_dragon_is_there():
    scene = Scene("river2 dragon", "river2/FFFW 1,0", deck="dragon/FRRR.3", slots={dragon.DRAGON: None})
    cells = {move.split()[2].partition(":")[0] for move in scene.lay("dragon/FRRR.3 0,1").offers("place")}
    assert cells == {"0,0", "0,1"}
