import pytest

from carcanet.expansions import DESIGNS, abbot, gold, make_setup, new_state
from tests.scene import Scene, ring


def _deck(*names):
    return {design.id: count for design, count in new_state(make_setup(names), 2).deck.unseen.items()}


def test_each_garden_takes_the_place_of_a_tile_that_is_in_play():
    deck = _deck("abbot")
    assert (sum(deck.values()), deck["abbot/FFRR"], deck["base/FFRR"]) == (71, 1, 8)
    assert "abbot/FFWW" not in deck
    assert _deck("abbot", "river")["river/FFWW"] == 1
    assert _deck("abbot", "wheel") == _deck("wheel")


def test_only_the_abbot_stands_on_a_garden_and_he_on_nothing_else_of_its_tile():
    scene = Scene("abbot").lay("abbot/FRFR 1,0")
    assert scene.offers("place abbot") == ["place abbot 1,0:3"]
    assert "place follower 1,0:3" not in scene.moves


def test_a_garden_scores_nine_and_claims_gold_but_gets_nothing_from_a_vineyard():
    tiles = f"abbot/FFRR 5,5; FRFR 4,5; {ring(5, 5, skip=[(4, 5), (5, 6), (6, 6), (4, 4)])}; FRFR 5,6 r1"
    scene = Scene(
        "abbot gold sheep", f"{tiles}; sheep/CFFF 4,4", "abbot 5,5:3 p1", slots={gold.ON_BOARD: ((6, 4),)}
    )
    scene.turn("FFFF 6,6")
    assert (scene.scores, scene.pieces, scene.state[gold.HELD]) == ([0, 9], [], (1,))


def test_a_recall_pays_what_the_end_would_without_the_majority():
    scene = Scene("abbot inns", "FFFF 0,1", "abbot 0,1:0 p0; big 0,1:0 p1")
    scene.turn("FFFF 1,1", "recall abbot 0,1:0 p0")
    assert (scene.scores, scene.pieces) == ([3, 0], ["big 0,1:0 p1"])


def test_there_is_no_recall_from_what_the_new_tile_has_completed():
    scene = Scene("abbot", f"FFFF 5,5; {ring(5, 5, skip=[(6, 6)])}", "abbot 5,5:0 p0").lay("FFFF 6,6")
    assert scene.offers("recall") == []


def test_a_blank_beside_a_recalled_abbot_is_worth_nothing():
    tiles = f"FFFF 5,4; {ring(5, 5, skip=[(5, 4)])}"
    scene = Scene("abbot blank", tiles, "abbot 5,4:0 p1").do("blank 5,5")
    scene.turn("FFFF 0,1", "recall abbot 5,4:0 p1")
    assert scene.scores == [0, 5]


LATER = """inns/CCCC.2 inns/FRFR.2 traders/CRRC.2 traders/CRFC.1 dragon/CFFF.1 dragon/CFFC.3
tower/FFFF.1 tower/FFRR bridges/FRFC circus/FFFF circus/FRRF
river2/FFWW mayor/FFRF king/CFFR sheep/FFRR flier/FFFF.1 mage/CRRC.2"""


@pytest.mark.parametrize("name", LATER.split())
def test_one_copy_of_each_of_seventeen_later_tiles_has_a_garden_and_is_otherwise_the_same(name):
    box, plain, garden = name.partition("/")[0], DESIGNS[name], DESIGNS[f"{name}.garden"]
    deck, before = _deck("abbot", box), Scene(f"abbot {box}", revision=2).state.deck
    assert (deck[garden.id], deck.get(name, 0), sum(deck.values())) == (
        1,
        plain.count - 1,
        sum(_deck(box).values()),
    )
    assert (garden.segments[:-1], garden.sides, garden.marks) == (plain.segments, plain.sides, plain.marks)
    assert garden.segments[-1].kind == "garden"
    assert garden not in before.unseen
    assert garden.id not in {**_deck("abbot"), **_deck(box)}


def test_there_are_no_others():
    assert sorted(map(abbot.replaces, abbot.LATER_GARDENS)) == sorted(LATER.split())


def test_a_tile_with_a_garden_keeps_its_princess_its_acrobats_and_its_place_in_the_deck():
    scene = Scene("abbot dragon", "", "follower 0,0:0 p1")
    assert "draw dragon/CFFF.1.garden" not in scene.moves
    assert scene.lay("dragon/CFFC.3.garden 0,-1 r2").offers("princess") == ["princess follower 0,0:0 p1"]
    moves = Scene("abbot circus").lay("circus/FFFF.garden 0,1").moves
    assert {"place follower 0,1:1", "place abbot 0,1:2"} <= {*moves}
    assert "draw river2/FFWW.garden" in Scene("abbot river2").turn("river2/WWFW 1,0 r3").moves


def test_a_ringmaster_counts_a_circus_tile_with_a_garden():
    assert Scene("abbot circus", "circus/FFFF.garden 0,1", "ringmaster 0,0:1 p0").final == [3, 0]
