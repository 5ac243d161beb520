"""Carcassonne as the protocol sees it."""

from collections import deque
from dataclasses import dataclass
from functools import cache
from typing import Any

from carcanet import __version__
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Game, Move, parse_move
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.events import Event
from carcanet.engine.setup import ON
from carcanet.expansions import fingerprint, setup_fingerprint, setup_from_data
from carcanet.expansions.catalogue import TAKE_BACKS, rules_for
from carcanet.records.dictation import Dictation, from_seed
from protocol.rules import Rules

COLOURS = ("red", "blue", "green", "yellow", "black", "purple")
# States kept for a desync report: more moves than peers make while a notice is on its way.
_KEPT_STATES = 16


@dataclass(frozen=True)
class Turn:
    """One move, the seat that made it (counted from 0 in order of play), and what came of it."""

    seat: int
    move: Move
    events: tuple[Event, ...]


class Match:
    def __init__(self, setup: dict[str, Any], seats: int, seed: bytes) -> None:
        first_seed, dictated = from_seed(seed)
        self.game = Game(rules_for(setup_from_data(setup)), seats, first_seed or b"", Dictation(dictated))
        # For the chance that follows the next move.
        self._dictated: list[str] = []
        self.history: list[Turn] = []
        # The move at which to go wrong on purpose, by giving the first seat a point.
        self.desync_at: int | None = None
        self._recent: deque[Game] = deque(maxlen=_KEPT_STATES)

    def decider(self) -> int | None:
        decision = self.game.decision
        return None if decision is None else decision.player

    def apply(self, move: str) -> None:
        seat, parsed = self.decider(), parse_move(move)
        events = self.game.apply(parsed, Dictation(self._dictated) if self._dictated else None)
        self._dictated = []
        assert seat is not None
        self.history.append(Turn(seat, parsed, tuple(events)))
        if len(self.history) == self.desync_at:
            self.game.state.scores[0] += 1
        self._recent.appendleft(self.game.copy())

    def reshuffle(self, seed: bytes) -> None:
        new_seed, self._dictated = from_seed(seed)
        if new_seed is not None:
            self.game.reshuffle(new_seed)

    def call_last_round(self) -> None:
        self.game.call_last_round()

    def starts_turn(self) -> bool:
        decision = self.game.decision
        return decision is not None and decision.kind == LAY_TILE.name

    def game_after(self, move: int) -> Game | None:
        """The game as it stood after one of the latest moves."""
        back = len(self.history) - move
        return self._recent[back] if 0 <= back < len(self._recent) else None

    def describe(self) -> dict[str, Any]:
        return self.game.describe()

    def digest(self) -> bytes:
        return self.game.digest()


@cache
def rules() -> Rules[Match]:
    return Rules(
        name="carcanet",
        release=__version__,
        fingerprint=fingerprint(),
        min_seats=MIN_PLAYERS,
        max_seats=MAX_PLAYERS,
        colours=COLOURS,
        check_setup=setup_from_data,
        new_match=Match,
        setup_fingerprint=lambda setup: setup_fingerprint(setup_from_data(setup)),
        reshuffle=Match.reshuffle,
        call_last_round=Match.call_last_round,
        starts_turn=Match.starts_turn,
        allows_take_backs=lambda setup: setup_from_data(setup).value(TAKE_BACKS) == ON,
    )
