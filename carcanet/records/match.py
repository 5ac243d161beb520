"""Carcassonne as the protocol sees it."""

from collections import deque
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache
from typing import Any

from carcanet import __version__
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, DecisionKind, Game, Generator, Move, parse_move
from carcanet.engine.base_game import LAY_TILE
from carcanet.engine.events import Event, Laid
from carcanet.engine.setup import COLOURS as COLOURS
from carcanet.engine.setup import ON
from carcanet.engine.teams import teams_of
from carcanet.expansions import fingerprint, setup_fingerprint, setup_from_data
from carcanet.expansions.catalogue import TAKE_BACKS, rules_for
from carcanet.expansions.seats import check_seats, partners, seated
from carcanet.records.dictation import Dictation, from_seed
from protocol.chance import SEALED
from protocol.rules import Rules

# States kept for a desync report: more moves than peers make while a notice is on its way.
_KEPT_STATES = 32


@dataclass(frozen=True)
class Turn:
    """One move, the seat that made it (counted from 0 in order of play), and what came of it."""

    seat: int
    move: Move
    events: tuple[Event, ...]


class Match:
    def __init__(self, setup: dict[str, Any], seats: int, seed: bytes, *, lists_chance: bool = False) -> None:
        """Without `lists_chance`, which is slower, a seeded game's `chance` has only what was dictated."""
        first_seed, dictated = from_seed(seed)
        # What chance has given since the last move.
        self.chance = Dictation(dictated)
        own_seed = None if seed == SEALED else first_seed or b""
        self.game = Game(rules_for(setup_from_data(setup)), seats, own_seed, self.chance)
        # The last one gains the events of its draw, once that is made.
        self.history: list[Turn] = []
        # The move at which to go wrong on purpose, by giving the first seat a point.
        self.desync_at: int | None = None
        self._lists_chance = lists_chance
        # For the chance that follows the next move.
        self._dictated: list[str] = []
        self._recent: deque[Game] = deque(maxlen=_KEPT_STATES)
        # Whether the tile to be laid was picked, as from a hand, so that its turn has begun.
        self._picked = False

    def decider(self) -> int | None:
        decision = self.game.decision
        return None if decision is None else decision.player

    def apply(self, move: str) -> None:
        seat, parsed, chance = self.decider(), parse_move(move), Dictation(self._dictated)
        asked = self._asked()
        events = self.game.apply(parsed, chance if self._dictated or self._lists_chance else None)
        assert asked is not None
        self._picked = asked.picks_tile or (self._picked and not asked.lays_tile)
        self.chance, self._dictated = chance, []
        assert seat is not None
        self.history.append(Turn(seat, parsed, tuple(events)))
        if len(self.history) == self.desync_at:
            self.game.state.scores[0] += 1
        self._recent.appendleft(self.game.copy())

    def pending_chance(self) -> str | None:
        """By the verb of its outcomes, so that a tile is one kind whatever it is drawn for."""
        decision = self.game.decision
        return decision.moves[0].verb if decision and decision.player is None else None

    def draw(self, seed: bytes) -> None:
        decision = self.game.decision
        assert decision
        drawn = Generator.from_seed(seed).weighted(decision.moves, decision.weights)
        outcome = Dictation(from_seed(seed)[1]).answer(decision) or drawn
        self.chance.outcomes.append(outcome)
        events = self.game.apply(outcome)
        if self.history:
            last = self.history[-1]
            self.history[-1] = Turn(last.seat, last.move, (*last.events, *events))
        else:
            self.game.opening = [*self.game.opening, *events]
        self._recent.appendleft(self.game.copy())

    def copy(self) -> "Match":
        twin = copy(self)
        twin.game, twin.history = self.game.copy(), self.history.copy()
        twin.chance, twin._recent = Dictation(), deque(maxlen=_KEPT_STATES)
        return twin

    def reshuffle(self, seed: bytes) -> None:
        new_seed, self._dictated = from_seed(seed)
        if new_seed is not None:
            self.game.reshuffle(new_seed)

    def call_last_round(self) -> None:
        self.game.call_last_round()

    def starts_turn(self) -> bool:
        asked = self._asked()
        return asked is not None and (asked.picks_tile or asked is LAY_TILE) and not self._picked

    def before_tile(self, number: int) -> int:
        """How many moves were made before the tile that move `number` lays was picked, or else laid."""
        picks, before = self.game.state.rules.picking_verbs, number - 1
        for made in reversed(range(before)):
            turn = self.history[made]
            if any(isinstance(event, Laid) for event in turn.events):
                break
            before = made if turn.move.verb in picks else before
        return before

    def _asked(self) -> DecisionKind | None:
        decision = self.game.decision
        return None if decision is None else self.game.state.rules.decisions[decision.kind]

    def recent_game(self, digest: bytes) -> Game | None:
        """The game as it stood after one of the latest moves or draws."""
        return next((game for game in self._recent if game.digest() == digest), None)

    def describe(self) -> dict[str, Any]:
        return self.game.describe()

    def digest(self) -> bytes:
        return self.game.digest()


def _opposite(data: dict[str, Any], colours: Sequence[str]) -> tuple[tuple[str, str], ...]:
    check_seats(setup := setup_from_data(data), colours)
    return partners(setup)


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
        pending_chance=Match.pending_chance,
        draw=Match.draw,
        copy=Match.copy,
        allows_take_backs=lambda setup: setup_from_data(setup).value(TAKE_BACKS) == ON,
        seated=lambda setup, colours: dict(seated(setup_from_data(setup), colours).to_data()),
        opposite=_opposite,
        teams=lambda setup, seats: teams_of(setup_from_data(setup), seats),
    )
