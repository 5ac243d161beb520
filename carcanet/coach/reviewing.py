"""Going through a game: a quick look at every turn, and then a long one at those that seem costliest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from carcanet.bots.judging.chances import winning_chances
from carcanet.bots.search.ranked_turns import Turn, rank_turns
from carcanet.bots.weights import ONE
from carcanet.coach.reasons import explain
from carcanet.coach.turns import decider, moves_of, states_of
from carcanet.coach.words import Why
from carcanet.engine import Move, State
from carcanet.engine.base_game import LAY_TILE
from carcanet.records import GamePosition

MISTAKES_EACH = 3
# How many of each player's turns get the long look.
_SUSPECTS = 6
# The efforts of the two looks, in the bots' steps.
_QUICK_STEPS, _LONG_STEPS = 250, 2500
# The quick look's share of the time.
_QUICK_PERCENT = 60
# A turn is a mistake if it costs both the chance and the points of any one pair. Both are in thousandths.
_MISTAKES = ((0, 5 * ONE), (20, 2 * ONE), (150, ONE // 2))
# Chances hardly move once a game is decided, so in ranking turns a point counts as this many thousandths.
_CHANCE_PER_POINT = 5
# A turn that seems to cost less than a point, or as much in chance, gets no long look.
_LEAST_SUSPICION = _CHANCE_PER_POINT * ONE


class Moment(NamedTuple):
    move: int
    """How many moves had been made."""
    tile: int
    """Which of the game's tiles was being played, counted from 1."""
    chances: tuple[int, ...]
    """Each player's chance of winning, in thousandths."""


class Mistake(NamedTuple):
    player: int
    move: int
    """How many moves had been made before it."""
    tile: int
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    chance: int
    """The player's chance of winning after what was played, in thousandths."""
    better_chance: int
    points: int
    """What it cost against the other players, in thousandths of a point."""
    why: Why


@dataclass(frozen=True)
class Review:
    moments: tuple[Moment, ...]
    """As each tile is about to be laid, and at the last move."""
    mistakes: tuple[tuple[Mistake, ...], ...]
    """For each player, the costliest first."""
    reviewed: tuple[int, ...] = ()
    """The players whose mistakes have been looked for so far."""
    percent: int = 0
    """How much of the work is done."""

    @property
    def complete(self) -> bool:
        return len(self.reviewed) == len(self.mistakes)


class _Look(NamedTuple):
    """A turn as it was played, beside the best that was found."""

    player: int
    move: int
    state: State
    played: Turn
    best: Turn

    @property
    def points(self) -> int:
        return self.best.lead - self.played.lead

    def cost(self) -> int:
        return _merit(self.best) - _merit(self.played)

    def is_mistake(self) -> bool:
        lost = self.best.chance - self.played.chance
        return any(lost >= chance and self.points >= points for chance, points in _MISTAKES)


def review(position: GamePosition, effort: int = 100) -> Review:
    """The game up to `position`. `effort` is a percentage of the usual search. It repeats everywhere."""
    *_, whole = review_in_steps(position, effort)
    return whole


def review_in_steps(position: GamePosition, effort: int = 100, first: int = 0) -> Iterator[Review]:
    """The review so far, after each small piece of work: the chances, then each player from `first`."""
    states, moves = states_of(position), moves_of(position)
    players = states[0].players
    so_far = Review(moments_in(states), ((),) * players)
    yield so_far
    for done in range(players):
        player, found = (first + done) % players, list[Mistake]()
        for share in _find_mistakes(states, moves, player, effort, found):
            yield replace(so_far, percent=(100 * done + share) // players)
        mistakes = (*so_far.mistakes[:player], tuple(found), *so_far.mistakes[player + 1 :])
        so_far = Review(so_far.moments, mistakes, (*so_far.reviewed, player), 100 * (done + 1) // players)
        yield so_far


def moments_in(states: Sequence[State]) -> tuple[Moment, ...]:
    return tuple(
        Moment(move, _tile_number(state), tuple(winning_chances(state)))
        for move, state in enumerate(states)
        if move in (0, len(states) - 1) or (state.decision and state.decision.kind == LAY_TILE.name)
    )


def percent(chance: int) -> int:
    """Only what is certain is shown as 0 or 100."""
    return chance // 10 if chance in (0, ONE) else min(max((chance + 5) // 10, 1), 99)


def whole_points(points: int) -> int:
    return (points + ONE // 2) // ONE


def _tile_number(state: State) -> int:
    laid = len(state.board.tiles) - len(state.rules.start_tiles)
    return laid + (state.decision is not None and state.new_cell is None)


def _find_mistakes(
    states: Sequence[State], moves: Sequence[Move], player: int, effort: int, found: list[Mistake]
) -> Iterator[int]:
    """Adds a player's costliest turns to `found`, giving the percentage done as it goes."""
    suspects: list[_Look] = []
    move = 0
    while move < len(moves):
        if decider(states[move]) != player:
            move += 1
            continue
        look = _look(states[move], move, moves, _QUICK_STEPS * effort // 100)
        move += len(look.played.moves)
        # A game may break off in the middle of a turn.
        if move <= len(moves) and look.cost() >= _LEAST_SUSPICION:
            suspects.append(look)
        yield _QUICK_PERCENT * look.move // len(moves)
    suspects = sorted(suspects, key=_Look.cost, reverse=True)[:_SUSPECTS]
    worst: list[_Look] = []
    for number, suspect in enumerate(suspects):
        if len(worst) == MISTAKES_EACH and 2 * suspect.cost() < worst[-1].cost():
            break
        yield _QUICK_PERCENT + (100 - _QUICK_PERCENT) * number // len(suspects)
        look = _look(suspect.state, suspect.move, moves, _LONG_STEPS * effort // 100)
        worst = sorted(filter(_Look.is_mistake, [*worst, look]), key=_Look.cost, reverse=True)[:MISTAKES_EACH]
    found += map(_explained, worst)


def _look(state: State, move: int, moves: Sequence[Move], steps: int) -> _Look:
    turns, played = rank_turns(state, steps, moves[move:])
    assert played is not None
    return _Look(decider(state), move, state, played, max(turns, key=_merit))


def _merit(turn: Turn) -> int:
    return ONE * turn.chance + _CHANCE_PER_POINT * turn.lead


def _explained(look: _Look) -> Mistake:
    played, best = look.played, look.best
    why = explain(look.state, played.moves, best.moves, look.points)
    tile = _tile_number(look.state)
    return Mistake(
        look.player, look.move, tile, played.moves, best.moves, played.chance, best.chance, look.points, why
    )
