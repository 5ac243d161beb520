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
