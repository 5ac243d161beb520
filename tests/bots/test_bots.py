import pytest

from carcanet.bots import LEVELS, choose
from carcanet.bots.selfplay import play_out, series_seed
from carcanet.engine.describe import describe
from carcanet.expansions import EXPANSIONS, make_setup, new_game
from tests.scene import Scene


def _easy(scene):
    return {str(choose("easy", scene.state, bytes([n]))) for n in range(6)}


def test_easy_completes_a_city_and_claims_it():
    scene = Scene().draw("CFFF")
    assert _easy(scene) == {"tile 0,-1 r2"}
    assert _easy(scene.do("tile 0,-1 r2")) == {"place follower 0,-1:0"}


def test_easy_does_not_complete_an_opponents_city():
    assert "tile 0,-1 r2" not in _easy(Scene(pieces="follower 0,0:0 p1; follower 0,0:1 p0").draw("CRFR"))


def test_easy_gives_up_its_cheapest_follower():
    scene = Scene("circles", "FRFR -1,0; FRFR 5,5", "follower 0,0:1 p0; follower 5,5:0 p0")
    assert _easy(scene.turn("circles/FRRR 1,0").do("circle remove")) == {"recall follower 5,5:0 p0"}


def test_easy_beats_random_from_either_seat():
    for number in range(4):
        levels = ["easy", "random"] if number % 2 else ["random", "easy"]
        game, _ = play_out(make_setup(), levels, series_seed(1, number))
        assert game.scores[levels.index("easy")] > game.scores[levels.index("random")]


@pytest.mark.parametrize("level", LEVELS)
def test_a_choice_repeats_and_leaves_the_state_alone(level):
    state = new_game(make_setup(["all"]), 2, b"seed").state
    before = describe(state)
    assert choose(level, state, b"a") == choose(level, state, b"a")
    assert describe(state) == before


@pytest.mark.parametrize(("without", "preset"), [("wheel", "house"), ("river", "published")])
def test_easy_plays_every_expansion(without, preset):
    setup = make_setup([name for name in EXPANSIONS if name != without], preset)
    game, _ = play_out(setup, ["easy", "random", "random", "random"], b"seed")
    assert game.decision is None
    assert game.scores[0] == max(game.scores)


def test_an_unknown_level_or_a_question_for_chance_is_refused():
    with pytest.raises(ValueError, match="'best' is no bot level"):
        choose("best", Scene().draw("CFFF").state, b"")
    with pytest.raises(ValueError, match="no player"):
        choose("easy", Scene().state, b"")
