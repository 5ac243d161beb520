"""Whole games between bots, each determined by its seed."""

import hashlib
from collections.abc import Sequence

from carcanet.bots.levels import choose
from carcanet.engine import Game, Move, Setup
from carcanet.expansions import new_game


def series_seed(series: int, game: int) -> bytes:
    """The seed of one game of a numbered series."""
    return hashlib.sha256(f"carcanet selfplay {series} {game}".encode()).digest()


def play_out(setup: Setup, levels: Sequence[str], seed: bytes) -> tuple[Game, list[Move]]:
    """A finished game and its moves, with a bot of the given level in each seat."""
    game = new_game(setup, len(levels), seed)
    # Hashed, so that a bot is not handed the seed.
    entropy = hashlib.sha256(b"carcanet bots" + seed).digest()
    moves: list[Move] = []
    state = game.state
    while (decision := state.decision) is not None:
        assert decision.player is not None
        moves.append(choose(levels[decision.player], state, entropy + len(moves).to_bytes(4, "big")))
        game.apply(moves[-1])
    return game, moves
