"""A game as it is played: a state, and the seeded generator that answers its chance."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from carcanet.engine.chance import Generator
from carcanet.engine.describe import describe
from carcanet.engine.events import Event
from carcanet.engine.flow import LAST_ROUND, Decision
from carcanet.engine.moves import Move
from carcanet.engine.printing import summary
from carcanet.engine.rules import Ruleset
from carcanet.engine.setup import Setup
from carcanet.engine.state import State

# Given a decision of chance and what the generator gives for it, returns the answer that counts.
Dictate = Callable[[Decision, Move], Move]


class Game:
    """Its set-up, its seed and the players' moves determine all of it.

    A *sealed* game has no seed, and so holds no future. It stops at each chance, for `apply` to answer.
    """

    __slots__ = ("_generator", "opening", "state")

    def __init__(
        self, rules: Ruleset, players: int, seed: bytes | None, dictate: Dictate | None = None
    ) -> None:
        self.state = State(rules, players)
        self._generator = None if seed is None else Generator.from_seed(seed)
        self.opening = self._roll(self.state.events, dictate)
        """What happened before the first move."""

    @property
    def setup(self) -> Setup:
        return self.state.rules.setup

    @property
    def decision(self) -> Decision | None:
        """What must be decided now, or None when the game is over. Only in a sealed game can it be chance."""
        return self.state.decision

    @property
    def scores(self) -> list[int]:
        return self.state.scores.copy()

    def apply(self, move: Move, dictate: Dictate | None = None) -> list[Event]:
        """Plays a move and any chance that follows. An illegal one raises IllegalMove and changes nothing."""
        if dictate is None:
            return self.state.apply(move, self._generator)
        return self._roll(self.state.apply(move), dictate)

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin.state = self.state.copy()
        twin._generator = self._generator and Generator(self._generator.state)
        twin.opening = self.opening
        return twin

    def __copy__(self) -> "Game":
        return self.copy()

    def __repr__(self) -> str:
        return f"<Game {summary(self.state)}>"

    def __str__(self) -> str:
        return str(self.state)

    def reshuffle(self, seed: bytes) -> None:
        """Takes all chance still to come from a new seed. The position stays as it is."""
        self._generator = Generator.from_seed(seed)
        self._roll([], None)

    def call_last_round(self) -> None:
        """The game ends once the last seat has had its turn."""
        self.state[LAST_ROUND] = True

    def describe(self) -> dict[str, Any]:
        """All that can affect the future, as data fit for JSON."""
        if self._generator is None:
            return describe(self.state)
        return {**describe(self.state), "generator": f"{self._generator.state:016x}"}

    def digest(self) -> bytes:
        text = json.dumps(self.describe(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).digest()

    def _roll(self, events: list[Event], dictate: Dictate | None) -> list[Event]:
        state = self.state
        while self._generator and (decision := state.decision) and decision.player is None:
            if dictate is None:
                events += state.roll(self._generator)
            else:
                events += state.apply(
                    dictate(decision, self._generator.weighted(decision.moves, decision.weights))
                )
        return events
