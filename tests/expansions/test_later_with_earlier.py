"""The later expansions with Messages, Robbers, the Wheel and the house switches."""

import pytest

from carcanet.engine.recall import ask_recall
from carcanet.expansions import circus, messages, wheel
from carcanet.expansions.bridges_bazaars import WON
from carcanet.expansions.bridges_castles import CASTLES
from carcanet.expansions.king import HOLDERS
from carcanet.expansions.robbers import ROBBERS, Robber
from carcanet.expansions.tower import PRISONERS, Prisoner
from tests.scene import Scene, design, piece, ring

ROBBER = {ROBBERS: (Robber(1, 0, "counter"),)}
FARM = "CFFF 5,5; CFFF 5,4 r2; FFFF 6,5; FFFF 5,6"
GARDEN = f"abbot/CFFF 5,5; CFFF 5,4 r2; {ring(5, 5, skip=[(5, 4), (6, 6)])}"
PYRAMID = "; ".join(["follower 5,5:1 p0"] * 3)
PRISONER = {PRISONERS: (Prisoner(1, 0, "follower"),)}


def with_castle(scene, spot="0,0:0"):
    scene.state.convert(scene.state.board.feature(piece(f"x {spot} p0").spot), "castle")
    scene.state[CASTLES] = ((piece(f"x {spot} p0").spot, 0),)
    return scene


def _garden(more, **options):
    return Scene(f"abbot {more}", GARDEN, "abbot 5,5:2 p0", **options).turn("FFFF 6,6")


def _recall(more, **options):
    scene = Scene(f"abbot {more}", "FFFF 0,1", "abbot 0,1:0 p0", **options)
    return scene.turn("FFFF 1,1", "recall abbot 0,1:0 p0")


def _pyramid(more, **options):
    return Scene(f"circus {more}", "circus/FFFF 5,5", PYRAMID, **options).turn("FFFF 0,1", "pyramid 5,5")


def _big_top(more, slots=None, **options):
    scene = Scene(
        f"circus {more}", "", "follower 0,0:1 p0", slots={**(slots or {}), circus.BIG_TOP: (0, 0)}, **options
    )
    return scene.turn("circus/CFFF 0,1 r2").do("animal 4")


def _barn(more, **options):
    return Scene(f"mayor {more}", FARM, "follower 5,5:1 p0", **options).turn("FFFF 6,6", "place barn 6,6:1")


def _castle(more, **options):
    scene = with_castle(
        Scene(f"bridges {more}", "CFFF 0,-1 r2; FFRF -1,0 r3", "follower 0,0:0 p0", **options)
    )
    return scene.turn("FFRF 1,0 r1", "pass", "pass")


def _ringmaster(more, **options):
    pieces = "ringmaster 0,0:0 p0; big 0,0:0 p1"
    scene = Scene(f"circus inns {more}", "circus/FFFF 0,1", pieces, **options)
    return scene.turn("CFFF 0,-1 r2")


OTHERS = [_recall, _pyramid, _big_top, _barn, _castle, _ringmaster]


@pytest.mark.parametrize("preset", ["house", "published"])
@pytest.mark.parametrize("play", [_garden, *OTHERS])
def test_under_the_house_switches_only_a_completed_garden_is_robbed_or_moves_the_messenger(play, preset):
    counts = preset == "published" or play is _garden
    robbed = play("robbers", slots=ROBBER, preset=preset)
    assert robbed.scores[0] > 0
    assert any(award.source == "robber" for award in robbed.awards) == counts
    scene = play("messages", preset=preset)
    assert ((scene.asks, scene.who) == ("counter", 0)) == counts


def test_a_pyramid_is_a_steps_awards_and_can_bring_a_message():
    assert _pyramid("messages").asks == "read-message"


def test_a_ransom_moves_the_main_counter_is_not_robbed_and_brings_no_message():
    slots = {**PRISONER, ROBBERS: (Robber(0, 1, "counter"),)}
    scene = Scene("tower messages robbers", slots=slots, scores=[3, 2], preset="published")
    scene.state.track[0, "messenger"] = 2
    state = scene.turn("FFFF 0,1", "ransom follower p1").state
    assert (scene.asks, scene.scores, state[ROBBERS]) == ("action", [0, 5], slots[ROBBERS])
    assert [state.position(0, counter) for counter in state.rules.counters] == [-2, 2]


def test_so_does_a_bid():
    scene = Scene("bridges messages robbers", slots=ROBBER, preset="published").lay("bridges/FFFF 0,1")
    scene.decline_until("lot").do(
        "lot base/CFFF", "lot base/FFFF", "auction base/CFFF", "bid 0", "bid 5", "buy"
    )
    assert (scene.asks, scene.scores, scene.state.track) == ("tile", [5, -5], {})
    assert scene.state[ROBBERS] == ROBBER[ROBBERS]


def _followers_everywhere(more="messages"):
    tiles = "CFFF 5,5; CFFF 5,4 r2; abbot/FRFR 7,7; tower/FFFF.1 9,9; circus/FFFF 11,11"
    pieces = "follower 5,5:0 p0; abbot 7,7:3 p0; follower 9,9:1 p0; follower 11,11:1 p0"
    scene = Scene(f"abbot tower circus bridges mayor {more}", tiles, pieces)
    return with_castle(scene, "5,5:0")


def test_knights_farmers_and_monks_are_those_in_cities_fields_and_monasteries():
    scene = _followers_everywhere("messages count")
    state = scene.state
    for quarter in range(4):
        state.put(piece(f"follower 0,0:{quarter} p0"))
    names = ("knights", "farmers", "shields", "smallest-monastery", "smallest-city")
    assert [messages.message_points(state, 0, name) for name in names] == [0] * 5
    assert state.rules.part(messages.Messages).returnable(state, 0) == [piece("abbot 7,7:3 p0")]
    state.put(piece("mayor -2,1:0 p0"))
    assert messages.message_points(state, 0, "knights") == 2


def test_another_tile_comes_from_the_deck_and_its_player_is_the_active_one():
    scene = Scene("bridges messages king", "", "follower 0,0:1 p1", scores=[0, 2], messenger="off")
    scene.state.board.lay((-1, 0), design("FFRF"), 3)
    scene.state[WON] = ((1, "base/FFFF"),)
    scene.turn("FFRF 1,0 r1", "pass", "pass", "read", "message another-tile")
    assert (scene.asks, scene.state.active, scene.state[WON]) == ("draw", 1, ((1, "base/FFFF"),))
    scene.turn("CFFF 0,-1 r2", "pass", "pass")
    assert (scene.state[HOLDERS["king"]], scene.state.drawn) == (1, design("FFFF"))


NUMBERED = {d.marks["wheel"]: d.id for d in wheel.TILES if "wheel" in d.marks}


def test_a_number_on_a_tile_from_a_bazaar_acts_when_it_is_played():
    scene = Scene("wheel bridges").lay("bridges/FFFF 1,-1").decline_until("lot")
    scene.do(f"lot {NUMBERED['2']}", "lot bridges/CCCC", f"auction {NUMBERED['2']}", "bid 0")
    assert (scene.state[wheel.PIG], scene.do("pass").state[wheel.PIG]) == ("fortune", "famine")


def test_crowns_take_the_followers_that_fields_do_and_the_phantom_as_a_second_figure():
    scene = Scene("wheel inns phantom circus abbot mayor tower", "tower/FFFF.1 1,-1")
    scene.lay("tower/FFFF.1.garden 3,-1")
    crowned = {move.split()[1] for move in scene.offers("crown")}
    assert crowned == {"follower", "big", "phantom", "ringmaster"}
    scene.do("crown follower tax", "crown phantom tax").turn("tower/FFFF.2 1,-2", "floor 1,-1")
    assert (len(scene.state[wheel.CROWNED]), scene.offers("capture")) == (2, [])


def test_a_storm_counts_every_kind_of_follower_but_no_prisoner():
    scene = Scene("wheel tower abbot mayor", slots=PRISONER)
    scene.state.supply[0, "follower"] -= 1
    assert scene.draw(NUMBERED["3"]).scores == [9, 10]


def test_the_plague_and_the_inquisition_pass_over_a_castle_and_a_garden():
    scene = _followers_everywhere("wheel")
    scene.state[wheel.PIG] = "storm"
    assert scene.draw(NUMBERED["1"]).scores == [0, 0]
    scene = _followers_everywhere("wheel")
    scene.state[wheel.PIG] = "storm"
    assert [move.split()[2] for move in scene.draw(NUMBERED["2"]).moves] == ["7,7:3", "9,9:1", "11,11:1"]


def test_no_rule_takes_a_follower_home_from_a_quarter():
    state = Scene("count", "", "follower 0,0:0 p0").state
    assert ask_recall(state, 0, "plague").moves == ()


def test_the_wheels_board_takes_no_bridge_or_wagon_and_a_barn_only_on_its_rim():
    assert "tile 1,-1 r0" not in Scene("wheel bridges").draw("bridges/RFRF.1").moves
    scene = Scene("wheel mayor").turn("mayor/CFFR 0,-1 r2", "place wagon 0,-1:0")
    assert scene.moves == ["pass", "place wagon 0,-1:1"]
    scene = Scene("wheel mayor", "flier/FFFF.1 -1,2").lay("mayor/FFRF -1,1 r3")
    assert scene.offers("place barn") == ["place barn 0,2:0"]


def test_the_house_fairy_keeps_out_of_the_walls_and_so_away_from_the_quarters():
    fairy = Scene("count dragon", "", "follower 0,0:0 p0").lay("FFFF 0,-2").offers("fairy")
    assert (len(fairy), {"fairy 0,0", "fairy -1,0"} & {*fairy}) == (11, set())


def test_the_house_wizards_do_not_go_to_a_castle():
    scene = with_castle(Scene("bridges mage", "CFFF 0,-1 r2", "follower 0,0:0 p0; follower 0,0:1 p1"))
    scene.lay("mage/CFCF 0,1 r1").decline_until("wizard")
    assert scene.moves == ["wizard mage 0,0:1", "wizard witch 0,0:1"]


def test_without_farmers_there_is_no_barn_and_no_market():
    assert Scene("mayor", FARM, farmers="off").lay("FFFF 6,6").offers("place barn") == []
    scene = Scene("count", "", "follower -2,1:0 p1", farmers="off").turn("CFFF -2,2")
    assert scene.offers("enter") == [f"enter follower 0,0:{quarter}" for quarter in (0, 2, 3)]
    assert scene.do("enter follower 0,0:0").offers("count") == ["count 0,0:2", "count 0,0:3"]


def test_a_payment_takes_along_the_robbers_on_the_space_that_it_leaves():
    slots = {**PRISONER, ROBBERS: (Robber(1, 2, "counter"),)}
    scene = Scene("tower robbers", slots=slots, scores=[4, 0, 4], players=3, preset="published")
    assert scene.turn("FFFF 0,1", "ransom follower p1").state[ROBBERS] == (Robber(1, 0, "counter"),)


def test_the_last_show_can_be_robbed():
    slots = {**ROBBER, circus.BIG_TOP: (0, 0)}
    scene = Scene("circus robbers", "", "follower 0,0:3 p0", slots=slots, deck="FFFF", preset="published")
    assert scene.turn("FFFF 0,1").do("animal 4").scores == [4, 2]


def test_score_and_return_pays_nothing_extra_for_a_ringmaster():
    state = Scene("circus messages", "circus/FFFF 0,1", "ringmaster 0,0:1 p0").state
    assert messages.message_points(state, 0, messages.SCORE_AND_RETURN) == 1


def test_the_first_auctioneer_follows_the_player_whose_turn_it_is():
    scene = Scene("bridges", players=3)
    scene.state.extra_tiles = (1,)
    scene.turn("FFFF 0,1", "pass", "pass").lay("bridges/FFFF 0,2").decline_until("lot")
    assert (scene.do(*["lot base/FRFR"] * 3).state.active, scene.who) == (1, 1)
