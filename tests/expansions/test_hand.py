"""Each sentence of the rule for a hand of tiles."""

import pytest

from carcanet.engine.aids import about_to_lay, tiles_that_fit
from carcanet.engine.events import Discarded
from carcanet.engine.flow import HANDS, LAST_ROUND
from carcanet.expansions import dragon, make_setup, new_game, new_state, wheel
from carcanet.expansions.bridges_bazaars import WON
from tests.scene import Scene, design, ring

# With these, no road or city side is left for a tile to meet.
CLOSED = "CFFF 0,-1 r2; FFRF 1,0 r1; FFRF -1,0 r3"


def holding(*hands, expansions="", tiles="", pieces="", slots=None, **options):
    """At the start of the first player's turn."""
    held = tuple(tuple(design(name).id for name in hand.split()) for hand in hands)
    size = options.pop("hand", str(max(map(len, held))))
    return Scene(
        expansions,
        tiles,
        pieces,
        players=len(hands),
        slots={HANDS: held, **(slots or {})},
        hand=size,
        **options,
    )


def hands(state):
    return [" ".join(tile.id.removeprefix("base/") for tile in state.hand(p)) for p in range(state.players)]


def discarded(scene):
    return [event.design for event in scene.events if isinstance(event, Discarded)]


@pytest.mark.parametrize("size", [1, 2, 3])
def test_each_player_is_dealt_that_many_round_the_table(size):
    state, dealt = new_state(make_setup(switches={"hand": str(size)}), 3), []
    while state.decision.player is None:
        dealt.append(state.decision.about.player)
        state.apply(state.decision.moves[0])
    assert (dealt, state.tiles_left, state.decision.player) == ([0, 1, 2] * size, 71 - 3 * size, 0)


def test_hands_are_dealt_once_the_river_is_laid():
    scene = Scene("river", deck="river/FWFW river/FFFW FFFF CFFF", hand="1").turn("river/FWFW 1,0")
    assert (scene.asks, hands(scene.state)) == ("draw", ["", ""])
    scene.turn("river/FFFW 2,0").draw("FFFF").draw("CFFF")
    assert (scene.who, scene.state.drawn, hands(scene.state)) == (0, design("FFFF"), ["", "CFFF"])


def test_they_are_dealt_before_the_tile_that_the_last_lake_brings():
    scene = Scene("river2", deck="river2/FFFW FFFF CFFF FRFR", hand="1").lay("river2/FFFW 1,0")
    scene.draw("CFFF").draw("FFFF")
    assert (scene.who, scene.state.drawn, hands(scene.state)) == (0, design("FFFF"), ["", "CFFF"])


def test_one_is_laid_and_the_hand_is_drawn_up_as_the_turn_ends():
    scene = holding("CFFF FFFF CFFF", "FRFR FFRR RRRR")
    assert scene.moves == ["pick base/CFFF", "pick base/FFFF"]
    scene.do("pick base/FFFF", "tile 0,1 r0")
    assert (scene.asks, hands(scene.state)[0]) == ("action", "CFFF CFFF")
    scene.do("pass").draw("CCCC")
    assert (scene.who, hands(scene.state)) == (1, ["CFFF CFFF CCCC", "FRFR FFRR RRRR"])


def test_a_tile_that_does_not_fit_stays_in_the_hand_while_another_does():
    scene = holding("CCCC FFFF", "FFFF FFFF", tiles=CLOSED)
    assert (scene.asks, scene.state.drawn, hands(scene.state)[0]) == ("tile", design("FFFF"), "CCCC")


def test_if_none_fits_one_is_discarded_and_another_drawn():
    scene = holding("CCCC RRRR", "FFFF FFFF", tiles=CLOSED)
    assert scene.moves == ["drop base/CCCC", "drop base/RRRR"]
    scene.do("drop base/RRRR").draw("CRRR")
    assert (discarded(scene), scene.moves) == ([design("RRRR")], ["drop base/CCCC", "drop base/CRRR"])
    scene.do("drop base/CRRR").draw("FFFF")
    assert (scene.asks, scene.who, hands(scene.state)[0]) == ("tile", 0, "CCCC")


def test_a_hand_of_one_that_does_not_fit_is_replaced_unasked():
    scene = holding("CCCC", "FFFF", tiles=CLOSED).draw("FFFF")
    assert (discarded(scene), scene.asks, scene.who) == ([design("CCCC")], "tile", 0)


def test_with_no_deck_a_hand_that_does_not_fit_is_discarded_whole():
    scene = holding("CCCC RRRR", "FFFF", tiles=CLOSED, deck="").do("drop base/CCCC")
    assert (discarded(scene), scene.who) == ([design("CCCC"), design("RRRR")], 1)


BUILDING = {"expansions": "traders", "pieces": "follower 0,0:1 p0; builder 0,0:1 p0"}


def test_an_extra_tile_comes_from_the_hand_and_the_drawing_after_it():
    scene = holding("FRFR FFFF", "CFFF CFFF", **BUILDING).do("pick base/FRFR", "tile 1,0 r0", "pass")
    assert (scene.who, scene.state.drawn) == (0, design("FFFF"))
    scene.do("tile 0,1 r0", "pass").draw("RRRR").draw("CCCC")
    assert (scene.who, hands(scene.state)[0]) == (1, "RRRR CCCC")


def test_an_extra_tile_comes_from_the_deck_if_the_hand_is_empty():
    scene = holding("FRFR", "CFFF", **BUILDING).do("tile 1,0 r0", "pass").draw("FFFF")
    assert (scene.who, scene.state.drawn) == (0, design("FFFF"))


@pytest.mark.parametrize(("hand", "who"), [("FRFR FRFR", 0), ("FRFR", 1)])
def test_with_no_deck_an_extra_tile_lapses_only_if_the_hand_is_empty_too(hand, who):
    assert holding(hand, "CFFF", deck="", **BUILDING).do("tile 1,0 r0", "pass").who == who


def test_whoever_lays_an_extra_tile_in_anothers_turn_draws_up_with_them():
    scene = holding("FFFF", "CFFF")
    scene.state.extra_tiles = (1,)
    scene.do("tile 0,1 r0", "pass", "tile 0,-1 r2", "pass").draw("FRFR").draw("RRRR")
    assert (scene.who, scene.state.drawn, hands(scene.state)) == (1, design("FRFR"), ["RRRR", ""])


@pytest.mark.parametrize(("box", "moves"), [("blank", ["blank 5,5"]), ("mayor", ["abbey 5,5", "pass"])])
def test_a_blank_or_an_abbey_leaves_the_hand_alone(box, moves):
    scene = holding("FFFF CFFF", "FRFR FFRR", expansions=box, tiles=ring(5, 5)).do(*moves)
    assert (scene.who, hands(scene.state)[0]) == (1, "FFFF CFFF")


@pytest.mark.parametrize(("box", "asks"), [("blank", "tile"), ("mayor", "abbey")])
def test_with_no_deck_the_abbey_may_still_be_played_and_the_blank_not(box, asks):
    assert holding("FFFF", "FRFR", expansions=box, tiles=ring(5, 5), deck="").asks == asks


def test_a_tile_from_a_bazaar_leaves_the_hand_alone_even_if_it_does_not_fit():
    slots = {WON: ((0, "base/CCCC"), (1, "base/FFFF"))}
    scene = holding("FFFF CFFF", "FRFR FFRR", expansions="bridges", tiles=CLOSED, slots=slots).draw("FFRF")
    assert (scene.state.drawn, hands(scene.state)[0]) == (design("FFRF"), "FFFF CFFF")


@pytest.mark.parametrize(("other", "asks"), [("FFFF", "tile"), ("CCCC", "needs-bridge")])
def test_a_tile_that_needs_a_bridge_may_be_discarded_only_if_no_other_fits(other, asks):
    scene = holding(f"RRRR {other}", "FFFF FFFF", expansions="bridges", tiles=CLOSED)
    assert (scene.do("pick base/RRRR") if scene.asks == "hand" else scene).asks == asks


def test_a_wheel_number_acts_when_its_tile_is_chosen_and_not_when_it_is_drawn():
    scene = holding("wheel/FRFR.1 wheel/FFFF", "wheel/FFFF wheel/CCCC", expansions="wheel")
    assert scene.state[wheel.PIG] == "fortune"
    scene.do("pick wheel/FRFR.1")
    assert scene.state[wheel.PIG] == "tax"
    scene.do(scene.moves[0], "pass").draw("wheel/FRFR.2")
    assert scene.state[wheel.PIG] == "tax"


def test_the_game_ends_when_the_deck_and_all_hands_are_empty():
    scene = holding("FFFF FFFF", "FFFF", "FFFF FFFF", deck="")
    for y, who in enumerate([0, 1, 2, 0, 2], 1):
        assert scene.who == who
        scene.do(f"tile 0,{y} r0", "pass")
    assert scene.asks is None


def test_a_player_with_no_tile_left_has_no_turn_and_no_point_from_the_fairy():
    slots = {dragon.FAIRY: (0, 0)}
    scene = holding("FFFF FFFF", "", expansions="dragon", pieces="follower 0,0:1 p1", slots=slots, deck="")
    assert (scene.do("tile 0,1 r0", "pass").who, scene.scores) == (0, [0, 0])


def test_dragon_tiles_are_dealt_once_a_volcano_from_a_hand_is_laid():
    scene = holding("dragon/FFFF", "FFFF", expansions="dragon", deck="dragon/FRFR.1")
    assert scene.do("tile 0,1 r0", "pass").moves == ["draw dragon/FRFR.1"]


def test_the_last_round_leaves_the_hands_unplayed():
    scene = holding("FFFF FFFF", "CFFF CFFF", slots={LAST_ROUND: True})
    assert scene.do("tile 0,1 r0", "pass").draw("FFFF").do("tile 0,-1 r2", "pass").asks is None


def test_a_short_game_lays_as_many_tiles_as_it_draws():
    game = new_game(make_setup(switches={"hand": "3"}, tiles=5), 4, b"short")
    while game.decision:
        game.apply(game.decision.moves[0])
    assert len(game.state.board.tiles) == 1 + 5


def test_the_aids_count_the_tiles_in_hands():
    assert tiles_that_fit(holding("CFFF FFFF", "CCCC RRRR", deck="").state, (0, -1)) == 2


def test_a_waiting_player_can_try_a_tile_and_change_nothing():
    state = holding("FFFF", "CFFF").state
    before, plan = str(state), about_to_lay(state, 1, design("CFFF"))
    assert (plan.decision.kind, plan.decision.player, str(state)) == ("tile", 1, before)
    assert about_to_lay(holding("FFFF", "CCCC", tiles=CLOSED).state, 1, design("CCCC")) is None
