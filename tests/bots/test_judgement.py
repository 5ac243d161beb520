"""What the bots that judge understand, each on a few tiles."""

import pytest

from carcanet.bots import choose
from carcanet.bots.features.odds import NEVER, ONE, Odds, to_be_drawn
from carcanet.bots.features.surroundings import AS_NUMBER
from carcanet.bots.judging.judge import Judge
from carcanet.expansions import dragon, gold, make_setup, new_state, sheep
from tests.scene import Scene

both = pytest.mark.parametrize("level", ["medium", "hard", "expert"])
# A city of four tiles and two shields, open only to the north of 0,-3.
LONG_CITY = "FCFC.1 0,-1 r1; FCFC.1 0,-2 r1; FCFC.2 0,-3 r1"


def _choices(level, scene):
    return {str(choose(level, scene.state, bytes([n]))) for n in range(3)}


def _lead(scene):
    return Judge(scene.state).lead(scene.state, 0)


def test_a_gap_is_likelier_to_close_the_more_tiles_would_close_it():
    def gap(deck, players=2):
        return Odds(Scene(deck=deck, players=players).state).gaps["city", AS_NUMBER["..C."], 1 << 2]

    assert gap("FRFR FFRR")[:3] == (0, 0, NEVER)
    assert 0 < gap("FCFC.1 FFRR").closes < gap("CFFF FFRR").closes < gap("CFFF CFFF").closes < ONE
    assert gap("CFFF CFFF", players=4).closes < gap("CFFF CFFF").closes


def test_a_short_game_expects_only_its_share_of_the_gold():
    def expected(tiles):
        return to_be_drawn(new_state(make_setup(["gold"], tiles=tiles), 2), gold.TILES)

    # The box has 8 of the 79 tiles.
    assert (expected(None), expected(20)) == (8 * ONE, 8 * ONE * 20 // 79)


def test_a_city_that_no_tile_can_close_is_worth_less():
    def lead(deck):
        return _lead(Scene(tiles=LONG_CITY, pieces="follower 0,0:0 p0", deck=deck))

    assert lead("FRFR FRFR FRFR FRFR") < lead("CFFF CFFF CFFF CFFF")


def test_a_farmer_who_could_still_be_joined_is_worth_less():
    # The two fields both reach 0,1, where a tile of plain field would join them.
    def lead(deck):
        tiles = "CFFF 0,2 r2; CFFF 0,3"
        return _lead(Scene(tiles=tiles, pieces="follower 0,2:1 p0; follower 0,0:3 p1", deck=deck))

    assert lead("FFFF FFFF") < lead("CCCC CRRR")


@both
def test_a_follower_is_saved_early_and_spent_on_the_last_tile(level):
    pieces = "; ".join(["follower 0,0:3 p0"] * 6)

    def action(deck):
        scene = Scene(tiles="CFFF 0,-1 r2", pieces=pieces, deck=deck)
        return _choices(level, scene.lay("CCFC.1 0,-2 r0"))

    assert action(None) <= {"pass", "place follower 0,-2:0"}
    assert action("CCFC.1") == {"place follower 0,-2:1"}


@both
def test_it_joins_an_opponents_big_city(level):
    # No later tile would join them, and CFFC.3 would close both apart.
    pieces, deck = "follower 0,0:0 p1; follower 1,-4:0 p0", "CFFC.1 CFFC.3 CFFF CFFF FRFR FRFR FFRR FFRR"
    scene = Scene(tiles=f"{LONG_CITY}; CFFF 1,-4 r3", pieces=pieces, deck=deck)
    assert _choices(level, scene.draw("CFFC.1")) == {"tile 0,-4 r2"}


def test_hard_blocks_the_tiles_that_would_close_an_opponents_city():
    scene = Scene(
        tiles=f"{LONG_CITY}; FFFF 1,-3", pieces="follower 0,0:0 p1", deck="FRFR CFFF CFFF CFFF CFFF"
    )
    assert _choices("hard", scene.draw("FRFR")) <= {"tile 1,-4 r0", "tile 1,-4 r2"}


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_it_sees_what_the_last_tile_would_give_the_next_player(level):
    # Its tile would make a fine city for a follower that it does not have, and the opponent does.
    pieces = "; ".join(["follower 0,0:3 p0"] * 7)
    scene = Scene(pieces=pieces, deck="FCFC.1 CFFF").draw("FCFC.1")
    assert any(move.startswith("tile 0,-1") for move in scene.moves)
    assert not any(str(choose(level, scene.state, bytes([n]))).startswith("tile 0,-1") for n in range(12))


@both
def test_it_sends_the_dragon_to_the_opponent(level):
    pieces = "follower 0,-1:0 p1; follower 1,0:0 p0"
    scene = Scene("dragon", f"{LONG_CITY}; FRFR 1,0", pieces, slots={dragon.DRAGON: (0, 0)})
    assert _choices(level, scene.turn("dragon/FRFR.1 -1,0")) == {"dragon 0,-1"}


@both
@pytest.mark.parametrize(("tokens", "choice"), [((1,), "grow"), ((4, 4, 3, 3), "stable")])
def test_it_grows_a_small_flock_and_stables_a_big_one(level, tokens, choice):
    scene = Scene("sheep", pieces="shepherd 0,0:3 p0", slots={sheep.FLOCKS: tuple((0, n) for n in tokens)})
    assert _choices(level, scene.turn("FFFF 0,1")) == {choice}


@both
def test_the_witch_goes_to_the_opponent(level):
    scene = Scene("mage", LONG_CITY, "follower 0,0:0 p1").turn("mage/CRRR.1 1,0 r2")
    assert {move.split()[1] for move in _choices(level, scene)} == {"witch"}
