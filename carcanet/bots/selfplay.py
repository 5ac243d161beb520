"""Whole games between bots, each determined by its seed."""

import hashlib
from collections.abc import Sequence

from carcanet.bots.levels import Bot, bot_for
from carcanet.bots.own import is_own, own_bot
from carcanet.engine import Game, Move, Setup
from carcanet.engine.chance import Generator
from carcanet.expansions import new_game


def series_seed(series: int, game: int) -> bytes:
    """The seed of one game of a numbered series."""
    return hashlib.sha256(f"carcanet selfplay {series} {game}".encode()).digest()


def _seated(bot: Bot | str) -> Bot:
    if isinstance(bot, str):
        return own_bot(bot) if is_own(bot) else bot_for(bot)
    # A copy, so that nothing but its move can change the game.
    return lambda state, generator: bot(state.copy(), generator)


class BotGame:
    """A game that bots play move by move, with a bot, a level or a MODULE:FUNCTION for each seat."""

    def __init__(self, setup: Setup, bots: Sequence[Bot | str], seed: bytes) -> None:
        self.game = new_game(setup, len(bots), seed)
        self.moves: list[Move] = []
        # Not the game's generator, and hashed, so that it tells a bot nothing of the draws to come.
        self.generator = Generator.from_seed(hashlib.sha256(b"carcanet bots" + seed).digest())
        self._seats = [_seated(bot) for bot in bots]

    def choose(self) -> Move:
        state = self.game.state
        assert state.decision is not None
        assert state.decision.player is not None
        return self._seats[state.decision.player](state, self.generator)

    def play(self, move: Move) -> None:
        self.game.apply(move)
        self.moves.append(move)


def play_out(setup: Setup, bots: Sequence[Bot | str], seed: bytes) -> tuple[Game, list[Move]]:
    """A finished game and its moves, with a bot, a level or a MODULE:FUNCTION for each seat."""
    table = BotGame(setup, bots, seed)
    while table.game.decision is not None:
        table.play(table.choose())
    return table.game, table.moves
