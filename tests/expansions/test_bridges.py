import pytest

from carcanet.engine.events import Discarded
from carcanet.expansions import bridges, dragon, gold, mage
from carcanet.expansions.bridges_bazaars import WON
from carcanet.expansions.bridges_castles import CASTLE
from tests.scene import Scene, design, piece, ring


def with_castle(expansions="", tiles="", pieces="", figure="follower", **options):
    """The first player has a castle on 0,0 and 0,-1, and the second is to move."""
    scene = Scene(f"bridges {expansions}", tiles, f"{figure} 0,0:0 p0; {pieces}", **options)
    return scene.lay("CFFF 0,-1 r2").decline_until("castle").do("castle 0,-1:0")


def auction(players=2, **options):
    scene = Scene("bridges", players=players, **options).lay("bridges/FFFF 0,1").decline_until("lot")
    return scene.do(*(f"lot base/{name}" for name in ("CFFF", "FFFF", "FRFR", "FFRR")[:players]))


def test_a_bridge_on_the_new_tile_continues_a_road_and_divides_no_field():
    scene = Scene("bridges", "", "follower 0,0:1 p0").lay("FFFF 1,0")
    board = scene.state.board
    assert scene.state[bridges.BRIDGES] == (((1, 0), "EW", 0),)
    assert (scene.asks, board.frontier[2, 0], scene.final) == ("action", "...R", [2, 0])
    assert board.feature(piece("x 0,0:2 p0").spot) is board.feature(piece("x 0,0:3 p0").spot)


def test_a_bridge_on_a_neighbour_carries_the_new_tiles_road_to_an_empty_cell():
    scene = Scene("bridges", "FFFF 0,1").turn("FRFR 1,1", "place follower 1,1:0")
    assert scene.state[bridges.BRIDGES] == (((0, 1), "EW", 0),)
    assert (scene.state.board.frontier[-1, 1], scene.final) == (".R..", [2, 0])


def test_a_bridge_by_choice_needs_both_ends_free_and_a_bridge_in_stock():
    assert Scene("bridges").lay("FFFF 0,1").moves == ["pass", "bridge EW 0,1"]
    spent = {bridges.BRIDGES: tuple(((9, y), "EW", 0) for y in range(2))}
    assert Scene("bridges", slots=spent, players=5).lay("FFFF 0,1").asks == "action"


def test_a_tile_that_fits_only_with_a_bridge_may_be_discarded():
    scene = Scene("bridges", "FFRF 1,0 r1; FFRF -1,0 r3").draw("RRRR")
    assert scene.moves == ["keep", "discard"]
    assert (scene.do("discard").asks, scene.events[-1]) == ("draw", Discarded(0, design("RRRR")))


def test_a_castle_scores_the_next_feature_in_its_fief_and_claims_the_gold_there():
    scene = with_castle("gold", "FFRF -1,0 r3", slots={gold.ON_BOARD: ((0, -1),)})
    assert (scene.scores, scene.final, scene.pieces) == ([0, 0], [0, 0], ["follower 0,0:0 p0"])
    scene.lay("FFRF 1,0 r1").decline_until("draw")
    assert (scene.scores, scene.pieces, scene.state[gold.HELD]) == ([3, 0], [], (0,))


def test_a_mayor_has_no_strength_in_a_castle_and_a_wagon_does_not_drive_on_from_one():
    for figure, points in (("mayor", 0), ("wagon", 3)):
        scene = with_castle("mayor", "FFRF -1,0 r3", figure=figure).turn("FFRF 1,0 r1", "pass", "pass")
        assert (scene.asks, scene.scores, scene.pieces) == ("draw", [points, 0], [])


def test_a_castle_pays_a_farmer_four():
    assert with_castle(pieces="follower 0,0:2 p1").final == [0, 4]


def test_a_castle_sends_the_mage_off_and_shelters_from_the_dragon():
    slots = {mage.WIZARDS["mage"]: piece("x 0,0:0 p0").spot, dragon.DRAGON: (0, -1)}
    scene = with_castle("mage dragon", slots=slots).lay("dragon/FRFR.1 1,0").decline_until("dragon")
    assert (scene.do("dragon 0,0").pieces, scene.state[mage.WIZARDS["mage"]]) == (["follower 0,0:0 p0"], None)


def test_a_castle_is_offered_after_another_player_has_declined_one():
    scene = Scene("bridges", "CFFF 0,-2 r2", "follower 0,0:0 p0; follower 0,-2:0 p1")
    scene.lay("CFCF 0,-1").decline_until("castle")
    assert (scene.who, scene.do("pass").who, scene.moves) == (0, 1, ["pass", "castle 0,-1:0"])
    assert (scene.do("castle 0,-1:0").scores, scene.state.followers(kind=CASTLE)) == (
        [4, 0],
        [piece("follower 0,-2:0 p1")],
    )


@pytest.mark.parametrize("tile", ["inns/CFFF 0,-1 r2", "mayor/FFFC 0,-1 r3"])
def test_some_small_cities_take_no_castle(tile):
    scene = Scene("bridges inns mayor", "", "follower 0,0:0 p0").turn(tile, "pass", "pass")
    assert scene.scores[0] >= 4


def test_a_blank_beside_a_castle_sets_it_off_only_by_completing_something():
    walls = "FFFF 1,-1; FFFF 2,0; FFFF 1,1"
    for west, scores in (("FFRF -1,0 r3", [2, 0]), ("", [0, 0])):
        scene = Scene("bridges blank", f"{walls}; {west}", "follower 0,0:0 p0")
        scene.do("pass").lay("CFFF 0,-1 r2").decline_until("castle").do("castle 0,-1:0", "blank 1,0")
        assert scene.scores == scores


@pytest.mark.parametrize(
    ("moves", "scores", "winner"),
    [(["pass"], [0, -2], 1), (["bid 5", "buy"], [5, -5], 1), (["bid 5", "sell"], [-5, 5], 0)],
)
def test_an_auction_ends_in_a_loss_a_purchase_or_a_sale(moves, scores, winner):
    scene = auction().do("auction base/CFFF", "bid 2", *moves)
    assert (scene.scores, scene.state.drawn) == (scores, design("CFFF" if winner else "FFFF"))


@pytest.mark.parametrize(
    ("bids", "next_auctioneer"),
    [
        (["pass", "pass", "pass"], 2),
        (["pass", "bid 1", "pass", "buy"], 2),
        (["pass", "bid 1", "pass", "sell"], 2),
        (["bid 1", "pass", "pass", "sell"], 3),
    ],
)
def test_the_next_auctioneer_is_the_first_player_without_a_tile_after_the_last_one(bids, next_auctioneer):
    scene = auction(4)
    assert (scene.asks, scene.who) == ("auction", 1)
    scene.do("auction base/CFFF", "bid 0", *bids)
    assert (scene.asks, scene.who) == ("auction", next_auctioneer)


def test_nobody_is_asked_to_outbid_ninety_nine():
    scene = auction(3).do("auction base/CFFF", "bid 98")
    assert (scene.who, scene.moves, scene.do("bid 99").asks) == (2, ["pass", "bid 99"], "buy-or-sell")


def test_the_game_goes_on_until_the_tiles_won_are_played():
    scene = auction(deck="bridges/FFFF CFFF FFFF").do("auction base/CFFF", "bid 0", "pass")
    scene.do("tile 0,-1 r2").decline_until("tile").do("tile 1,1 r0").decline_until(None)
    assert (len(scene.state.board.tiles), scene.state[WON]) == (4, ())


def test_there_is_no_auction_with_too_few_tiles_or_from_a_tile_won():
    assert Scene("bridges", deck="bridges/FFFF CFFF").turn("bridges/FFFF 0,1", "pass", "pass").asks == "draw"
    won = Scene("bridges", ring(5, 5), slots={WON: ((0, "bridges/FFFF"),)})
    assert won.do("tile 0,1 r0", "pass", "pass").asks == "draw"


@pytest.mark.parametrize(("revision", "beside"), [(2, []), (3, ["bridge EW 0,1"])])
def test_a_bridge_by_choice_may_go_on_a_neighbour(revision, beside):
    scene = Scene("bridges", "FFFF 0,1", revision=revision).lay("FFFF 0,2")
    assert scene.moves == ["pass", "bridge EW 0,2", *beside]


def test_a_bridge_on_a_neighbour_is_a_road_there_but_takes_no_follower_this_turn():
    scene = Scene("bridges", "FFFF 0,1").turn("FFFF 0,2", "bridge EW 0,1")
    assert (scene.state.board.frontier[1, 1], scene.offers("place follower 0,1")) == ("...R", [])


def test_a_blank_brings_no_bridge():
    scene = Scene("bridges blank", "FFFF 5,4; FFFF 4,5; FFFF 6,5; FFFF 5,6")
    assert scene.do("blank 5,5").asks == "draw"


@pytest.mark.parametrize(
    ("figures", "stays"),
    [
        ("follower p0; follower p0", "follower 0,0:0 p0"),
        ("follower p0; big p0; follower p1", "big 0,0:0 p0"),
        ("phantom p1; follower p1; follower p0", "follower 0,0:0 p1"),
    ],
)
def test_the_sole_owner_of_a_crowded_city_may_make_it_a_castle_for_the_strongest(figures, stays):
    scene = Scene(
        "bridges flier inns phantom", "", figures.replace(" p0", " 0,0:0 p0").replace(" p1", " 0,0:0 p1")
    )
    scene.lay("CFFF 0,-1 r2").decline_until("castle")
    assert scene.who == int(stays[-1])
    assert (scene.do("castle 0,-1:0").pieces, scene.scores) == ([stays], [0, 0])


@pytest.mark.parametrize(("revision", "other", "scores"), [(3, 1, [4, 4]), (2, 0, [4, 0])])
def test_a_shared_city_takes_no_castle_nor_did_a_crowded_one(revision, other, scores):
    scene = Scene("bridges flier", "", f"follower 0,0:0 p0; follower 0,0:0 p{other}", revision=revision)
    assert (scene.turn("CFFF 0,-1 r2", "pass", "pass").asks, scene.scores) == ("draw", scores)


def test_without_bidding_each_in_turn_picks_a_tile_and_plays_it_at_once_for_nothing():
    scene = auction(3, bidding="off", deck="bridges/FFFF CFFF FFFF FRFR")
    assert (scene.who, scene.moves) == (1, ["pick base/CFFF", "pick base/FFFF", "pick base/FRFR"])
    scene.do("pick base/FRFR", "tile 1,0 r0").decline_until("free-lot")
    assert (scene.who, len(scene.moves)) == (2, 2)
    scene.do("pick base/FFFF", "tile 0,2 r0").decline_until("tile")
    assert (scene.who, scene.state.drawn) == (0, design("CFFF"))
    assert scene.do("tile 0,-1 r2").decline_until(None).scores == [0, 0, 0]


def test_without_bidding_a_picked_bazaar_brings_no_other():
    scene = Scene("bridges", bidding="off").lay("bridges/FFFF 0,1").decline_until("lot")
    scene.do("lot bridges/CFRF", "lot base/FFFF", "pick bridges/CFRF", "tile 0,-1 r2").decline_until("tile")
    assert scene.do("tile 0,2 r0").decline_until("draw").state.active == 1
