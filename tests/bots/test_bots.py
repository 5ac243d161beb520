import random
from collections import Counter

import pytest

from carcanet.bots import LEVELS, choose, play_out
from carcanet.bots.selfplay import series_seed
from carcanet.engine.chance import Generator
from carcanet.engine.describe import describe
from carcanet.engine.events import Drew
from carcanet.expansions import make_setup, new_game
from carcanet.expansions.catalogue import ALL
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


def test_medium_beats_easy_from_either_seat():
    for number in range(2):
        levels = ["medium", "easy"] if number % 2 else ["easy", "medium"]
        game, _ = play_out(make_setup(), levels, series_seed(1, number))
        assert game.scores[levels.index("medium")] > game.scores[levels.index("easy")]


def test_a_seed_gives_the_same_game_everywhere():
    """If a bot is changed on purpose, measure docs/bots.md again and renew this."""
    game, _ = play_out(make_setup(), ["hard", "medium", "easy", "random"], b"pinned")
    assert (game.scores, game.digest().hex()[:16]) == ([81, 78, 72, 3], "5cfa72f762901070")


def test_so_it_does_with_a_second_opinion():
    game, _ = play_out(make_setup(["inns", "dragon"], tiles=14), ["expert", "medium"], b"pinned")
    assert (game.scores, game.digest().hex()[:16]) == ([11, 17], "013e426c9d3976f0")


def _draws_to_come(game):
    game, draws = game.copy(), []
    while game.decision is not None:
        draws += [event.design for event in game.apply(game.decision.moves[0]) if isinstance(event, Drew)]
    return draws


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("expansions", "moves"), [([], 20), ([], 21), ([], 82), (["all"], 80)])
def test_a_choice_does_not_change_when_the_unseen_deck_is_reordered(level, expansions, moves):
    game, generator = new_game(make_setup(expansions), 2, b"one order"), Generator(moves)
    for _ in range(moves):
        game.apply(generator.choice(game.decision.moves))
    # The order of the draws comes from the game's generator, so the twin gets another.
    twin = new_game(game.setup, 2, b"another order")
    twin.state = game.state.copy()
    assert _draws_to_come(twin) != _draws_to_come(game)
    # The order in which the deck happens to be stored must not matter either.
    deck, order = twin.state.deck, list(twin.state.deck.unseen)
    random.Random(moves).shuffle(order)
    for name in ("unseen", "_draws"):
        setattr(deck, name, {design: getattr(deck, name)[design] for design in order})
    assert choose(level, twin.state, b"whim") == choose(level, game.state, b"whim")


@pytest.mark.parametrize(
    ("names", "preset", "players", "kinds"),
    [
        (["all"], "house", 3, {"read-message", "circle-add"}),
        ([*(name for name in ALL if name != "river"), "wheel"], "published", 5, {"seal", "plague"}),
    ],
)
def test_every_level_answers_every_kind_of_decision_and_leaves_the_state_alone(names, preset, players, kinds):
    setup = make_setup(names, preset)
    game, generator, seen = new_game(setup, players, b"seed"), Generator(3), Counter()
    while (decision := game.decision) is not None:
        seen[decision.kind] += 1
        if seen[decision.kind] in (1, 3, 20, 70) or len(game.state.deck) < 3:
            before = describe(game.state)
            # The levels between easy and medium choose as medium does, and the expert takes long.
            for level in ("random", "easy", "medium", "hard", *["expert"] * (seen[decision.kind] == 1)):
                assert choose(level, game.state, b"a") in decision.moves
            assert describe(game.state) == before
        game.apply(generator.choice(decision.moves))
    assert set(seen) >= {
        "action",
        "blank",
        "counter",
        "dragon",
        "ferry",
        "flock",
        "gold",
        "robber",
        "wizard",
        *kinds,
    }


def test_an_unknown_level_or_a_question_for_chance_is_refused():
    with pytest.raises(ValueError, match="'best' is no bot level"):
        choose("best", Scene().draw("CFFF").state, b"")
    with pytest.raises(ValueError, match="no player"):
        choose("easy", Scene().state, b"")
