"""Looking at one turn or one moment of a game. No look depends on another, so any process can take it."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from carcanet.bots.judging.chances import winning_chances
from carcanet.bots.search.ranked_turns import Turn, own_part, rank_turns
from carcanet.bots.weights import ONE
from carcanet.coach.reasons import explain
from carcanet.coach.results import Mistake, Moment
from carcanet.coach.turns import decider, moves_of, states_of
from carcanet.engine import Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.records import GamePosition

# The efforts of the two looks, in the bots' steps.
_QUICK_STEPS, _LONG_STEPS = 250, 2500
# A turn is a mistake if it costs both the chance and the points of any one pair. Both are in thousandths.
_MISTAKES = ((0, 5 * ONE), (20, 2 * ONE), (150, ONE // 2))
# Chances hardly move once a game is decided, so in ranking turns a point counts as this many thousandths.
_CHANCE_PER_POINT = 5
# The `cost` of a turn that loses a point and no chance.
ONE_POINT = _CHANCE_PER_POINT * ONE


class Look(NamedTuple):
    """A turn as it was played, beside the best that was found."""

    move: int
    lays_tile: bool
    points: int
    """What it lost against the turn that gains most."""
    cost: int
    """The chance and the points together, for ranking turns."""
    mistake: Mistake | None = None
    """Only a long look finds one."""


class Outline(NamedTuple):
    """Where to look. All numbers say how many moves had been made."""

    moments: list[int]
    turns: list[list[int]]
    """For each player."""
    left_out: list[int]
    """How many of each player's tiles are in none of those turns, since somebody else played them."""


class Examiner:
    def __init__(self, position: GamePosition, effort: int = 100) -> None:
        self._states, self._moves, self._effort = states_of(position), moves_of(position), effort

    def outline(self, by_others: Set[int] = frozenset()) -> Outline:
        states, moves = self._states, self._moves
        turns: list[list[int]] = [[] for _ in range(states[0].players)]
        left_out, move = [0] * len(turns), 0
        while move < len(moves):
            player, end = decider(states[move]), move + len(own_part(states[move], moves[move:])[0])
            if by_others.isdisjoint(range(move, end)):
                turns[player].append(move)
            else:
                left_out[player] += _lays_tile(moves[move:end])
            move = end
        # A tile's moment is its first, which is before it is picked from a hand.
        moments: dict[int, int] = {}
        for move, state in enumerate(states):
            kind = state.decision and state.rules.decisions[state.decision.kind]
            if kind and (kind is LAY_TILE or kind.picks_tile):
                moments.setdefault(_tile_number(state), move)
        return Outline(sorted({0, *moments.values(), len(moves)}), turns, left_out)

    def moment(self, move: int) -> Moment:
        state = self._states[move]
        return Moment(move, _tile_number(state), tuple(winning_chances(state)))

    def quick_look(self, move: int) -> Look | None:
        """None if the game broke off in the middle of the turn."""
        look, played, _ = self._look(move, _QUICK_STEPS)
        return look if move + len(played.moves) <= len(self._moves) else None

    def long_look(self, move: int) -> Look:
        state, (look, played, best) = self._states[move], self._look(move, _LONG_STEPS)
        lost, points = best.chance - played.chance, best.lead - played.lead
        if not any(lost >= chance and points >= least for chance, least in _MISTAKES):
            return look
        why = explain(state, played.moves, best.moves, points)
        where = decider(state), move, _tile_number(state)
        return look._replace(
            mistake=Mistake(*where, played.moves, best.moves, played.chance, best.chance, points, why)
        )

    def _look(self, move: int, steps: int) -> tuple[Look, Turn, Turn]:
        turns, played = rank_turns(self._states[move], steps * self._effort // 100, self._moves[move:])
        assert played is not None
        best, lays_tile = max(turns, key=_merit), _lays_tile(played.moves)
        points = max(turn.lead for turn in turns) - played.lead
        return Look(move, lays_tile, points, _merit(best) - _merit(played)), played, best


def shortfall(state: State, moves: Sequence[Move], better: Sequence[Move]) -> int:
    """By how many thousandths of a point a turn is worse than a `better` one, judged as in a long look."""
    tried, known = (rank_turns(state, _LONG_STEPS, turn).played for turn in (moves, better))
    assert tried is not None
    assert known is not None
    return known.lead - tried.lead


def _lays_tile(moves: Sequence[Move]) -> bool:
    return any(move.verb == "tile" for move in moves)


def _merit(turn: Turn) -> int:
    return ONE * turn.chance + _CHANCE_PER_POINT * turn.lead


def _tile_number(state: State) -> int:
    laid = len(state.board.tiles) - len(state.rules.start_tiles)
    return laid + (state.decision is not None and state.new_cell is None)
