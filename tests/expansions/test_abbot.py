from carcanet.expansions import gold, make_setup, new_state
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
