import pytest

from carcanet.expansions import count, dragon
from tests.scene import Scene, design, piece, ring

# A tile that completes the small city at Carcassonne's south-west corner.
CAP = "CFFF -2,2"
AWAY = {count.COUNT: "monastery"}


@pytest.mark.parametrize("river", ["river", "river2", "river river2"])
def test_a_river_springs_beside_it(river):
    state = Scene(f"count {river}").state
    assert (len(state.board.tiles), "spring" in state.board.tiles[2, -1].design.marks) == (13, True)
    assert state.deck.unseen[state.rules.designs["base/CRFR"]] == 3


@pytest.mark.parametrize(("revision", "copies"), [(2, 4), (3, 3)])
def test_the_start_tile_stays_in_the_box(revision, copies):
    assert Scene("count", revision=revision).state.deck.unseen[design("CRFR")] == copies


@pytest.mark.parametrize(("owner", "asks"), [(1, "enter"), (0, "draw")])
def test_one_enters_only_after_scoring_for_others_alone(owner, asks):
    assert Scene("count", "", f"follower -2,1:0 p{owner}").turn(CAP).asks == asks


def test_each_follower_enters_only_its_own_kinds_of_quarter_and_then_the_count_may_move():
    scene = Scene("count mayor abbot", "", "follower -2,1:0 p1").turn(CAP)
    assert scene.offers("enter mayor") == ["enter mayor 0,0:0"]
    assert scene.do("enter follower 0,0:0", "count 0,0:2").state[count.COUNT] == "road"


def test_followers_leave_from_the_next_player_on_unless_the_count_is_there():
    pieces = "follower 0,0:0 p0; follower 0,0:0 p1; follower 0,0:0 p1"
    assert Scene("count", "", pieces).turn(CAP).asks == "draw"
    scene = Scene("count", "", pieces, slots=AWAY).turn(CAP)
    assert scene.do("leave follower -2,1:0", "leave follower -2,2:0").who == 0
    assert scene.do("leave follower -2,1:0").scores == [0, 4]


def test_the_fairy_stays_behind_when_her_follower_leaves():
    slots = {**AWAY, dragon.FAIRY: (0, 0), dragon.FAVOURITE: piece("follower 0,0:0 p1")}
    scene = Scene("count dragon", "", "follower 0,0:0 p1", slots=slots, preset="published")
    state = scene.turn(CAP, "pass", "leave follower -2,1:0").state
    assert (scene.scores, state[dragon.FAIRY], state[dragon.FAVOURITE]) == ([0, 4], (0, 0), None)


def test_a_follower_may_leave_for_a_road_that_only_a_turned_ferry_completes():
    scene = Scene("count ferries", "ferries/FRRR 5,5; FFRF 4,5 r3", "follower 0,0:2 p1")
    scene.state.board.link((5, 5), 2, 0)
    scene.turn("FRFR 6,5", "pass", "ferry ES 5,5")
    assert scene.moves == ["pass", "leave follower 4,5:0", "leave follower 5,5:0"]
    assert scene.do("leave follower 4,5:0").scores == [0, 2]


def test_the_market_goes_round_until_each_declines_and_carcassonne_is_a_city_to_its_fields():
    pieces = "; ".join(f"follower 0,0:1 p{owner}" for owner in (0, 0, 1, 1))
    scene = Scene("count", "", pieces, deck="FFFF").turn("FFFF 0,-2")
    assert (scene.asks, scene.who, scene.do("pass").who) == ("market", 1, 0)
    assert (scene.do("leave follower 0,-1:0").who, scene.do("pass").asks, scene.scores) == (0, None, [3, 0])


def test_the_dragon_keeps_out_of_the_walls():
    scene = Scene("count dragon", slots={dragon.DRAGON: (0, -1)}).turn("dragon/CFFF.1 0,-2")
    assert scene.moves == ["dragon -1,-1", "dragon 0,-2", "dragon 1,-1"]


@pytest.mark.parametrize(("revision", "offers"), [(2, []), (3, ["enter abbot 0,0:3"])])
def test_the_abbot_may_enter_the_cathedral(revision, offers):
    assert (
        Scene("count abbot", "", "follower -2,1:0 p1", revision=revision).turn(CAP).offers("enter abbot")
        == offers
    )


def test_an_abbot_in_the_cathedral_cannot_be_recalled_and_leaves_for_a_monastery():
    tiles = f"FFFF 5,5; {ring(5, 5, skip=[(6, 6)])}"
    scene = Scene("count abbot", tiles, "abbot 0,0:3 p0").lay("FFFF 6,6")
    assert scene.offers("recall") == []
    assert scene.do("pass", "leave abbot 5,5:0").scores == [9, 0]


@pytest.mark.parametrize(
    ("revision", "first", "asks"),
    [
        (2, ["enter follower 0,0:0", "pass"], "enter"),
        (3, ["enter follower 0,0:0", "pass"], "draw"),
        (3, ["pass"], "enter"),
    ],
)
def test_only_one_follower_enters_in_a_double_turn(revision, first, asks):
    scene = Scene("count", "", "follower -2,1:0 p1; follower 1,1:0 p1", revision=revision)
    scene.state.extra_tiles = (0,)
    assert scene.turn(CAP).do(*first).turn("CFFF 2,1 r3").asks == asks


def test_the_next_turn_lets_another_follower_in():
    scene = Scene("count", "", "follower -2,1:0 p1; follower 1,1:0 p0").turn(CAP)
    assert scene.do("enter follower 0,0:2", "pass").turn("CFFF 2,1 r3").asks == "enter"
