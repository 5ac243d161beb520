import pytest

from carcanet.expansions.dragon import FAIRY
from carcanet.expansions.messages import MESSAGES, USED
from carcanet.expansions.sheep import FLOCKS
from tests.scene import Scene

CLOSE = "CFFF 0,-1 r2"
# Unfinished, away from the start tile: cities worth 4 and 2, roads worth 2 and 1, monasteries worth 2 and 1,
# and an inn.
LAND = (
    "FCFC.1 5,0; FCFC.1 6,0; FCFC.1 5,3; FRFR 5,6; FRFR 6,6; FRFR 5,9; "
    "FFFF 9,0; flier/FFFF.1 9,1; FFFF 9,4; inns/FRFR.2 9,9"
)


def _landed(pieces="", player=0, expansions="", tiles="", **more):
    """Player 0 closes a city of 4 points, which takes a player's counter from 1 to 5."""
    scores = [int(p == player) for p in range(more.get("players", 2))]
    pieces = f"follower 0,0:0 p{player}; {pieces}"
    scene = Scene(f"messages {expansions}", f"{LAND}; {tiles}", pieces, scores=scores, **more).turn(CLOSE)
    return scene.do("advance counter") if scene.asks == "counter" else scene


def _read(message, pieces="", **more):
    scene = _landed(pieces, messenger="off", **more)
    return scene.do(*["read"] * (scene.asks == "read-message"), f"message {message}")


def _positions(scene, player):
    return [scene.state.position(player, counter) for counter in ("counter", "messenger")]


def test_the_receiver_chooses_a_counter_and_the_score_is_the_sum():
    scene = Scene("messages", pieces="follower 0,0:0 p1", scores=[0, 2]).turn(CLOSE)
    assert (scene.who, scene.moves) == (1, ["advance counter", "advance messenger"])
    assert (_positions(scene.do("advance messenger"), 1), scene.scores) == ([2, 4], [0, 6])


@pytest.mark.parametrize(
    ("messenger", "asks", "scores"), [("on", "counter", [0, 0]), ("off", "draw", [4, 0])]
)
def test_messenger_switch(messenger, asks, scores):
    scene = Scene("messages", pieces="follower 0,0:0 p0", messenger=messenger).turn(CLOSE)
    assert (scene.asks, scene.scores) == (asks, scores)


def test_awards_are_paid_from_the_active_player_on_each_by_the_lowest_spot():
    pieces = "follower 0,0:1 p0; follower 0,0:1 p1; follower 1,-1:0 p1"
    scene = Scene("messages", "FFRF -1,0 r3; CFFF 1,-1 r2", pieces).turn("FFFF 0,1").turn("CRRR 1,0")
    scene.do("advance counter", "advance messenger", "advance counter")
    assert [(a.player, a.source, a.points) for a in scene.awards] == [
        (1, "road", 3),
        (1, "city", 4),
        (0, "road", 3),
    ]


@pytest.mark.parametrize(
    ("start", "counters", "messages"),
    [(2, ["counter", "counter"], 0), (3, ["counter", "counter"], 1), (2, ["counter", "messenger"], 1)],
)
def test_only_where_the_step_leaves_a_counter_matters(start, counters, messages):
    pieces = "follower 0,0:1 p0; follower 1,-1:0 p0"
    scene = Scene("messages", "FFRF -1,0 r3; CFFF 1,-1 r2", pieces, scores=[start, 0]).turn("CRRR 1,0")
    scene.do(*(f"advance {counter}" for counter in counters))
    assert scene.asks == ("read-message" if messages else "draw")


def test_two_counters_on_multiples_of_five_draw_one_message():
    pieces = "follower 0,0:1 p0; follower 1,-1:0 p0"
    tiles = "FRFR -1,0; FRFR -2,0; FFRF -3,0 r3; CFFF 1,-1 r2"
    scene = Scene("messages", tiles, pieces, scores=[1, 0]).turn("CRRR 1,0")
    scene.do("advance messenger", "advance counter", "read", "message farmers")
    assert (_positions(scene, 0), scene.asks) == ([5, 5], "draw")


def test_a_counter_that_was_not_moved_draws_nothing():
    scene = Scene("messages", pieces="follower 0,0:0 p0", scores=[5, 0]).turn(CLOSE)
    assert scene.do("advance messenger").asks == "draw"


def test_the_final_scoring_has_no_choice_and_no_message():
    scene = Scene("messages", pieces="follower 0,0:1 p0", scores=[3, 0], deck="FRFR").turn("FRFR 1,0")
    assert (scene.asks, scene.scores) == (None, [5, 0])


@pytest.mark.parametrize(
    ("message", "pieces", "points"),
    [
        ("shields", "follower 5,0:0 p0; follower 6,0:0 p0; follower 5,3:0 p1", 4),
        ("shields", "follower 5,0:0 p0; follower 6,0:0 p1; follower 6,0:0 p1; follower 5,3:0 p0", 6),
        ("knights", "follower 5,0:0 p0; big 5,3:0 p0; follower 5,6:0 p0; follower 6,0:0 p1", 4),
        ("farmers", "follower 5,0:1 p0; follower 5,0:2 p0; big 5,6:1 p0; follower 5,6:0 p0", 6),
        ("smallest-road", "follower 5,6:0 p0; follower 5,9:0 p0", 1),
        ("smallest-road", "follower 5,6:0 p0; big 5,6:0 p1", 2),
        ("smallest-road", "follower 5,6:0 p0; follower 9,9:0 p0", 0),
        ("smallest-city", "follower 5,0:0 p0; follower 5,3:0 p0", 2),
        ("smallest-monastery", "follower 9,0:0 p0", 2),
        ("smallest-monastery", "follower 9,0:0 p0; follower 9,4:0 p0", 1),
    ],
)
def test_what_a_message_pays_and_the_followers_stay(message, pieces, points):
    scene = _read(message, pieces, expansions="inns")
    assert (scene.scores, len(scene.pieces), scene.asks) == ([5 + points, 0], pieces.count(";") + 1, "draw")


@pytest.mark.parametrize("message", [name for name in MESSAGES if name != "another-tile"])
def test_a_message_with_nothing_to_act_on_moves_nothing_and_draws_no_other(message):
    scene = _landed().do("read", f"message {message}")
    assert (scene.scores, scene.asks, scene.state.active) == ([5, 0], "draw", 1)


def test_a_message_that_scores_onto_a_multiple_of_five_chains():
    scene = _read("knights", "follower 5,0:0 p0;" * 5)
    assert (scene.scores, scene.asks) == ([15, 0], "read-message")
    assert scene.do("read", "message shields").scores == [19, 0]


def test_the_stack_is_shuffled_once_and_a_used_message_goes_under_it():
    scene = _landed(slots={USED: ("knights", "shields")}).do("read")
    assert scene.moves == [f"message {name}" for name in MESSAGES[2:]]
    assert set(scene.state.decision.weights) == {1}
    order = MESSAGES[::-1]
    scene = _landed(slots={USED: order}).do("read")
    assert scene.moves == [f"message {order[0]}"]
    assert scene.do(*scene.moves).state[USED] == (*order[1:], order[0])


@pytest.mark.parametrize(
    ("rival", "scores"), [("", [9, 0]), ("follower 6,0:0 p1", [9, 0]), ("big 6,0:0 p1", [5, 0])]
)
def test_score_and_return_pays_the_majority_alone_and_that_follower_goes_home(rival, scores):
    scene = _read("score-and-return", f"follower 5,0:0 p0; {rival}", expansions="inns")
    scene.do("recall follower 5,0:0 p0")
    assert (scene.scores, scene.pieces) == (scores, [rival] if rival else [])


@pytest.mark.parametrize(("messages", "spots"), [("house", ["5,0:0", "5,6:0"]), ("published", ["5,6:0"])])
def test_the_published_score_and_return_needs_the_majority(messages, spots):
    pieces = "follower 5,0:0 p0; follower 6,0:0 p1; follower 6,0:0 p1; follower 5,6:0 p0"
    assert _read("score-and-return", pieces, messages=messages).moves == [
        f"recall follower {s} p0" for s in spots
    ]


def test_another_tile_is_played_before_the_next_player():
    scene = _read("another-tile")
    assert scene.state.active == 0
    assert scene.turn("FRFR 1,0").state.active == 1


def test_another_tile_drawn_on_someone_elses_turn_leaves_the_order_of_turns_alone():
    scene = _read("another-tile", player=2, players=3)
    assert (scene.lay("FRFR 1,0").who, scene.do("pass").state.active) == (2, 1)


def test_another_tile_comes_after_the_builders():
    scene = _read(
        "another-tile", "follower 0,0:0 p0; builder 0,0:0 p0", player=2, players=3, expansions="traders"
    )
    actives = [scene.state.active, scene.turn("FRFR 1,0").state.active, scene.turn("FRFR 2,0").state.active]
    assert actives == [0, 2, 1]


def test_a_builder_works_on_a_messages_tile_once_a_turn():
    scene = _read("another-tile", "follower 0,0:1 p0; builder 0,0:1 p0", expansions="traders")
    assert [scene.turn("FRFR 1,0").state.active, scene.turn("FRFR 2,0").state.active] == [0, 1]


def test_another_tile_lapses_on_an_empty_deck():
    scene = _read("another-tile", deck="CFFF")
    assert (scene.asks, scene.scores) == (None, [5, 0])


@pytest.mark.parametrize(("messages", "asks"), [("house", "draw"), ("published", "counter")])
def test_only_the_published_messenger_moves_for_other_awards(messages, asks):
    scene = Scene("messages dragon", pieces="follower 0,0:0 p0", slots={FAIRY: (0, 0)}, messages=messages)
    assert scene.asks == asks


def test_the_fairys_point_is_a_step_of_its_own():
    scene = Scene("messages dragon", pieces="follower 0,0:0 p0", slots={FAIRY: (0, 0)}, scores=[4, 0])
    assert scene.do("read", "message knights").scores == [7, 0]


def test_a_flock_is_a_step_of_its_own():
    scene = Scene("messages sheep", pieces="shepherd 0,0:3 p0", slots={FLOCKS: ((0, 2), (0, 3))})
    assert scene.turn("FFFF 0,1").do("stable").asks == "read-message"


@pytest.mark.parametrize(("messages", "scores"), [("house", [0, 7]), ("published", [0, 5])])
def test_only_the_house_rule_lets_others_than_the_active_player_draw(messages, scores):
    scene = _landed("follower 5,0:0 p1", player=1, messages=messages)
    if scene.asks == "read-message":
        scene.do("read", "message knights")
    assert (scene.asks, scene.scores) == ("draw", scores)


def test_house_players_draw_or_decline_in_order_from_the_active_one():
    pieces = "follower 0,0:0 p0; follower 0,0:0 p1; follower 0,0:0 p2"
    scene = Scene("messages", pieces=pieces, players=3, scores=[1, 1, 1], messenger="off")
    scene.turn("FRFR 1,0").turn(CLOSE)
    assert [scene.who, scene.do("pass").who, scene.do("pass").who, scene.do("pass").asks] == [1, 2, 0, "draw"]


def test_the_published_active_player_must_draw():
    assert _landed(messages="published").asks == "message"


@pytest.mark.parametrize(("seal", "scores"), [("on", [7, 0]), ("off", [5, 0])])
def test_the_seal_pays_two_instead(seal, scores):
    scene = _read("knights", message_seal=seal)
    assert scene.do(*scene.offers("seal")).scores == scores


def test_with_the_seal_a_message_may_still_be_carried_out():
    assert _read("shields", "follower 5,0:0 p0", message_seal="on").do("obey").scores == [9, 0]
