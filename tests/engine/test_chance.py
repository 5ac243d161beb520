from collections import Counter
from fractions import Fraction

import pytest

from carcanet.engine.chance import Generator
from carcanet.engine.deck import Deck
from tests.scene import design


def test_the_generator_gives_the_published_splitmix64_numbers():
    generator = Generator(1234567)
    assert [generator.next() for _ in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_seeding_and_drawing_are_pinned():
    generator = Generator.from_seed(b"carcanet")
    assert [generator.below(100) for _ in range(6)] == [31, 52, 51, 11, 74, 49]


def test_weights_are_honoured():
    generator = Generator(1)
    drawn = Counter(generator.weighted("abc", (1, 0, 3)) for _ in range(4000))
    assert drawn["b"] == 0
    assert 900 < drawn["a"] < 1100


def test_a_large_bound_is_not_biased_towards_small_numbers():
    generator = Generator(2)
    # A plain remainder would put half of these in the first third.
    assert 900 < sum(generator.below(3 << 62) < 1 << 62 for _ in range(3000)) < 1100


@pytest.mark.parametrize("bound", [0, -1, (1 << 64) + 1])
def test_an_impossible_bound_is_refused(bound):
    with pytest.raises(ValueError, match="no number"):
        Generator(0).below(bound)


def test_a_buried_tile_leaves_the_odds_as_if_it_had_been_picked():
    a, b, held = design("CFFF"), design("FFFF"), design("FRFR")
    deck = Deck({a: 1, b: 2, held: 2}, {a: "main", b: "main", held: "held"})
    deck.bury(["main"])
    draws, weights = deck.odds(deck.piles())
    # Four tiles are left, and a main tile is among them two times in three.
    assert {draw.what: Fraction(w, sum(weights)) for draw, w in zip(draws, weights, strict=True)} == {
        a.id: Fraction(1, 6),
        b.id: Fraction(2, 6),
        held.id: Fraction(3, 6),
    }
    deck.take(b)
    deck.take(b)
    assert (len(deck), deck.piles()) == (2, ["held"])
    assert [draw.what for draw in deck.odds(deck.piles())[0]] == [held.id]
