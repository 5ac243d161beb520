"""The engine's quick ways give what the plain ones do."""

import pytest

from carcanet.engine.chance import Generator
from carcanet.engine.moves import PASS, Move, is_among
from carcanet.expansions import make_setup, new_game


@pytest.mark.parametrize("expansions", [["dragon", "sheep"], ["river", "dragon", "sheep", "flier"]])
@pytest.mark.parametrize("seed", range(3))
def test_a_tile_drawn_at_once_is_the_one_that_its_odds_would_give(expansions, seed):
    quick, plain = (new_game(make_setup(expansions), 2, bytes([seed])) for _ in range(2))
    players = Generator(seed)
    while quick.decision:
        move = players.choice(quick.decision.moves)
        assert quick.apply(move) == plain.apply(move, lambda decision, drawn: drawn)
        cell = quick.state.new_cell or (0, 0)
        assert quick.state.pieces_on(cell) == [p for p in quick.state.pieces if p.spot.cell == cell]
    assert quick.digest() == plain.digest()


def test_a_tile_that_has_run_out_is_refused_and_no_other_is_taken():
    deck = new_game(make_setup(), 2, b"1").state.deck
    first = next(iter(deck.unseen))
    for _ in range(deck.unseen[first]):
        deck.take(first)
    left = dict(deck.unseen)
    with pytest.raises(KeyError):
        deck.take(first)
    assert deck.unseen == left


def test_a_move_is_found_among_moves_in_any_order_and_of_any_shape():
    moves = [PASS, *(Move("fairy", cell=(x, 0)) for x in (3, 1, 2)), Move("place", "big", (0, 0), 1)]
    assert all(is_among(move, moves) for move in moves)
    for stranger in (Move("fairy"), Move("fairy", cell=(4, 0)), Move("zebra"), "pass", None):
        assert not is_among(stranger, moves)
