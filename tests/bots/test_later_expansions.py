"""The bots use the later expansions' figures, and keep their heads at an auction."""

import pytest

from carcanet.bots import choose, hint
from carcanet.bots.judging.chances import chances_from, expectations
from carcanet.bots.judging.judge import Judge
from carcanet.bots.weights import ONE
from carcanet.engine import Generator
from carcanet.engine.aids import about_to_lay
from carcanet.engine.describe import describe
from carcanet.expansions import count, make_setup, new_game, tower
from tests.scene import Scene, ring

THINKING = ["easy", "medium"]
# The other levels choose as medium does.
ANSWERING = ["random", *THINKING, "hard", "expert"]
# A completed city of two tiles on each of four tiles in a row, all along one field.
RICH_FIELD = "; ".join(f"CFFF {x},5; CFFF {x},4 r2" for x in range(5, 9))


def _choice(level, scene):
    return str(choose(level, scene.state, b""))


@pytest.mark.parametrize(
    ("names", "kinds"),
    [
        ("tower phantom abbot circus", {"capture", "ransom", "phantom"}),
        (
            "bridges mayor count cult river2",
            {"bridge", "auction", "opening-bid", "bid", "buy-or-sell", "abbey"},
        ),
    ],
)
def test_every_level_and_the_hint_answer_each_new_kind_and_leave_the_state_alone(names, kinds):
    game, generator, seen = new_game(make_setup(names.split()), 3, b"1"), Generator(1), set()
    while (decision := game.decision) is not None:
        if decision.kind not in seen or not game.state.deck:
            seen.add(decision.kind)
            before = describe(game.state)
            assert {choose(level, game.state, b"a") for level in ANSWERING} <= set(decision.moves)
            assert (hint(game.state).moves[0] in decision.moves, describe(game.state)) == (True, before)
        game.apply(generator.choice(decision.moves))
    assert seen >= kinds


@pytest.mark.parametrize("level", THINKING)
def test_a_floor_is_built_to_capture_a_rivals_farmer(level):
    scene = Scene("tower", f"{RICH_FIELD}; tower/FFFF.1 5,6", "follower 5,5:1 p1").lay("FRFR 1,0")
    assert _choice(level, scene) == "floor 5,6"
    assert _choice(level, scene.do("floor 5,6")) == "capture follower 5,5:1 p1"


@pytest.mark.parametrize("level", THINKING)
def test_the_last_follower_is_ransomed(level):
    scene = Scene("tower", slots={tower.PRISONERS: (tower.Prisoner(1, 0, "follower"),) * 7}, scores=[9, 0])
    scene.state.supply[0, "follower"] = 0
    assert _choice(level, scene.lay("FFFF 0,1")) == "ransom follower p1"


@pytest.mark.parametrize("level", THINKING)
def test_the_barn_goes_in_a_rich_field(level):
    assert _choice(level, Scene("mayor", f"{RICH_FIELD}; FFFF 5,6").lay("FFRF 6,6")).startswith("place barn")


@pytest.mark.parametrize(("pieces", "scores"), [("", [12, 12]), ("barn 6,6:1 p1", [3, 28])])
def test_the_last_tile_is_expected_to_bring_a_farmer_only_to_a_field_without_a_barn(pieces, scores):
    # The farmer has the field on the cities' other side.
    scene = Scene("mayor", f"{RICH_FIELD}; FFFF 5,6; FFFF 6,6", f"follower 5,4:1 p1; {pieces}", deck="FRFR")
    expected, _ = expectations(Judge(scene.draw("FRFR").state))
    assert expected == pytest.approx([ONE * score for score in scores], abs=ONE)


def test_a_barn_one_tile_from_a_rich_farm_is_good_for_its_owner_and_bad_for_the_farmer():
    def values(cell):
        tiles = f"{RICH_FIELD}; FFFF 5,6; FFFF 6,6; FFFF {cell}"
        return Judge(Scene("mayor", tiles, f"follower 6,6:1 p0; barn {cell}:1 p1").state).present.values

    farmer, barn = (near - far for near, far in zip(values("6,8"), values("6,12"), strict=True))
    # The join would leave the farmer 4 points for 12, and bring the barn 16.
    assert -12 * ONE < farmer < -2 * ONE
    assert 4 * ONE < barn < 20 * ONE


def test_farmers_are_expected_to_be_paid_in_full_between_a_new_barn_and_its_scoring():
    scene = Scene("mayor phantom", f"{RICH_FIELD}; FFFF 5,6", "follower 5,5:1 p1").lay("FFRF 6,6")
    scene.do(scene.offers("place barn")[0])
    expected = Judge(scene.state).present.values[1]
    assert (scene.scores[1], scene.do("pass").scores[1]) == (0, 12)
    assert expected == pytest.approx(Judge(scene.state).present.values[1], abs=2 * ONE)


def test_a_lead_is_less_safe_beside_a_barns_rich_field():
    def chance(pieces):
        scene = Scene("mayor", f"{RICH_FIELD}; FFFF 5,6; FFFF 6,6", pieces)
        judge = Judge(scene.state)
        return chances_from(judge, [20 * ONE, 0], judge.present.stake)[0]

    assert 500 < chance("barn 6,6:1 p1") < chance("barn 0,0:3 p1") < chance("")


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_a_farmer_is_joined_to_a_rich_barns_field_and_comes_home(level):
    tiles = f"{RICH_FIELD}; FFFF 5,6; FFFF 6,6; FFFF 6,8"
    state = Scene("mayor", tiles, "barn 6,6:1 p1; follower 6,8:1 p0").state
    state = about_to_lay(state, 0, state.rules.designs["base/FFFF"])
    assert choose(level, state, b"").cell == (6, 7)


@pytest.mark.parametrize(
    ("tiles", "farmers", "points"),
    [
        (RICH_FIELD, "", 12),
        (RICH_FIELD, "follower 5,5:1 p1; follower 5,4:1 p1", 12),
        (RICH_FIELD, "follower 5,5:1 p0; follower 5,4:1 p1; follower 6,4:1 p1", 3),
        ("", "", 3),
    ],
)
def test_a_follower_in_the_market_is_worth_the_best_field_that_it_could_share(tiles, farmers, points):
    def lead(quarter):
        pieces = f"follower 0,0:1 p0; {farmers}"
        state = Scene("count", tiles, pieces, slots={count.COUNT: quarter}, deck="FFFF").state
        return Judge(state).lead(state, 0) / ONE

    # Nobody leaves the count's quarter. At worst there is Carcassonne itself.
    assert lead("road") - lead("field") == pytest.approx(points, abs=1.5)


@pytest.mark.parametrize("level", THINKING)
def test_the_abbot_takes_a_garden_that_is_nearly_surrounded(level):
    scene = Scene("abbot", ring(5, 5, skip=[(5, 4), (4, 4)])).lay("abbot/CFFF 5,5")
    assert _choice(level, scene) == "place abbot 5,5:2"


@pytest.mark.parametrize("level", THINKING)
def test_the_phantom_takes_a_city_that_is_scored_at_once(level):
    scene = Scene("phantom").turn("CRFR 0,-1 r2", "place follower 0,-1:1")
    assert _choice(level, scene) == "place phantom 0,-1:0"


@pytest.mark.parametrize("level", THINKING)
def test_followers_ride_out_to_a_large_city_and_to_the_best_field(level):
    tiles = "; ".join(f"FCFC.1 -2,{y} r1" for y in (2, 3, 4))
    scene = Scene("count", tiles, "follower 0,0:0 p1; follower -2,1:0 p0", slots={count.COUNT: "road"})
    assert _choice(level, scene.turn("CFFF -2,5")).startswith("leave")
    scene = Scene("count", RICH_FIELD, "follower 0,0:1 p1", deck="FFFF").turn("FFFF 0,-2")
    assert scene.do(_choice(level, scene)).scores == [0, 12]


def test_a_pyramid_of_ones_own_is_scored_to_free_its_acrobats():
    scene = Scene("circus", "circus/FFFF 5,5", "; ".join(["follower 5,5:1 p0"] * 3))
    scene.state.supply[0, "follower"] = scene.state.supply[0, "ringmaster"] = 0
    assert _choice("medium", scene.lay("FRFR 1,0")) == "pyramid 5,5"


@pytest.mark.parametrize("level", [*THINKING, "hard"])
def test_a_needed_tile_is_bid_for_but_never_at_any_price(level):
    # Only the city's cap would complete the first player's large city.
    tiles = "; ".join(f"FCFC.1 0,{y} r1" for y in (-1, -2, -3))

    def auction(*moves):
        scene = Scene("bridges", tiles, "follower 0,0:0 p0").lay("bridges/FFFF 0,1").decline_until("lot")
        return scene.do("lot base/CFFF", "lot base/FRFR", *moves)

    verb, bid = _choice(level, auction("auction base/CFFF", "bid 0")).split()
    assert (verb, 1 <= int(bid) <= 8) == ("bid", True)
    assert _choice(level, auction("auction base/CFFF", "bid 20")) == "pass"
    assert _choice(level, auction("auction base/FRFR", "bid 0")) == "pass"
    assert _choice(level, auction("auction base/CFFF", "bid 0", "bid 20")) == "sell"
