"""Going through a game: a quick look at every turn, and then a long one at those that seem costliest."""

from collections.abc import Generator, Iterator, Sequence, Set
from contextlib import closing
from dataclasses import replace

from carcanet.bots.weights import ONE
from carcanet.coach.examiners import Examiners
from carcanet.coach.looks import ONE_POINT, Examiner, Look
from carcanet.coach.results import Review
from carcanet.records import GamePosition

MISTAKES_EACH = 3
# How many of each player's turns get the long look, at most.
_SUSPECTS = 6
# The first chart has about so many moments. The others wait until the first player's turns are known.
_FIRST_MOMENTS = 40
# Roughly how long each piece of work takes.
_MOMENT_WORK, _QUICK_WORK, _LONG_WORK = 1, 4, 24
# A mistake is a puzzle if both looks find that it lost so many points.
_PUZZLE_POINTS = 3 * ONE


def review(position: GamePosition, effort: int = 100, by_others: Set[int] = frozenset()) -> Review:
    """The game up to `position`. `effort` is a percentage of the usual search. It repeats everywhere.

    Nobody is judged by a turn that has one of the moves `by_others`, as in `Record.moves_by_others`.
    """
    *_, whole = review_in_steps(position, effort, by_others=by_others)
    return whole


def review_in_steps(
    position: GamePosition,
    effort: int = 100,
    first: int = 0,
    processes: int = 0,
    by_others: Set[int] = frozenset(),
) -> Generator[Review, None, None]:
    """The review so far, after each small piece of work: the chances, then each player from `first`.

    The result is the same with any number of `processes`.
    """
    with closing(Examiners(position, effort, processes)) as examiners:
        yield from _Reviewer(examiners, by_others).steps(first)


class _Reviewer:
    def __init__(self, examiners: Examiners, by_others: Set[int]) -> None:
        self._ask = examiners.ask
        ((self._moments, self._turns, left_out),) = self._ask(Examiner.outline, [by_others])
        players = len(self._turns)
        self._so_far = Review((), ((),) * players, points_lost=(None,) * players, left_out=tuple(left_out))
        self._done, self._work = 0, _MOMENT_WORK * len(self._moments) + _LONG_WORK * _SUSPECTS * players
        self._work += _QUICK_WORK * sum(map(len, self._turns))

    def steps(self, first: int) -> Iterator[Review]:
        moments, players = self._moments, len(self._turns)
        early = {*moments[:: max(1, len(moments) // _FIRST_MOMENTS)], moments[-1]}
        # There is nothing to show until these are known.
        *_, so_far = self._add_moments(sorted(early))
        yield so_far
        yield from self._add_player(first)
        yield from self._add_moments([move for move in moments if move not in early])
        for later in range(1, players):
            yield from self._add_player((first + later) % players)

    def _after(self, work: int) -> Review:
        self._done += work
        return replace(self._so_far, percent=100 * self._done // self._work)

    def _add_moments(self, moves: Sequence[int]) -> Iterator[Review]:
        found = list(self._so_far.moments)
        for moment in self._ask(Examiner.moment, moves):
            found.append(moment)
            yield self._after(_MOMENT_WORK)
        self._so_far = replace(self._so_far, moments=tuple(sorted(found)))
        yield self._after(0)

    def _add_player(self, player: int) -> Iterator[Review]:
        quick: dict[int, Look] = {}
        for found in self._ask(Examiner.quick_look, self._turns[player]):
            quick |= {found.move: found} if found else {}
            yield self._after(_QUICK_WORK)
        long: dict[int, Look] = {}
        for look in self._ask(Examiner.long_look, _suspects(list(quick.values()))):
            long[look.move] = look
            yield self._after(_LONG_WORK)
        looks, so_far = list((quick | long).values()), self._so_far
        mistakes = [look.mistake for look in _costliest(looks) if look.mistake]
        puzzles = [
            m
            for m in mistakes
            if quick[m.move].lays_tile and min(m.points, quick[m.move].points) >= _PUZZLE_POINTS
        ]
        tiles = sum(look.lays_tile for look in looks)
        lost = sum(look.points for look in looks) // tiles if tiles else None
        self._so_far = replace(
            so_far,
            mistakes=(
                *so_far.mistakes[:player],
                tuple(mistakes[:MISTAKES_EACH]),
                *so_far.mistakes[player + 1 :],
            ),
            points_lost=(*so_far.points_lost[:player], lost, *so_far.points_lost[player + 1 :]),
            reviewed=(*so_far.reviewed, player),
            puzzles=tuple(sorted((*so_far.puzzles, *puzzles), key=lambda puzzle: puzzle.move)),
        )
        yield self._after(_LONG_WORK * (_SUSPECTS - len(long)))


def _costliest(looks: Sequence[Look]) -> list[Look]:
    return sorted(looks, key=lambda look: -look.cost)


def _suspects(looks: Sequence[Look]) -> list[int]:
    """The turns that could be among the costliest, if a quick look is wrong by half."""
    worst = _costliest(looks)[:_SUSPECTS]
    least = max([ONE_POINT, *(look.cost // 2 for look in worst[MISTAKES_EACH - 1 : MISTAKES_EACH])])
    return [look.move for look in worst if look.cost >= least]
