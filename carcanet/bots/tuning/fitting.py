"""Least-squares temporal-difference learning: weights under which a judgement drifts neither way in play.

A right judgement is the mean of those that follow it. So its change from one tile to the next, the surprise,
must be uncorrelated with each weight's slope in earlier judgements. That gives one equation for each weight,
and all are solved at once.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from carcanet.bots.weights import Table, Weight

# How much of a later surprise is put down to the judgement before.
_MEMORY = 0.65
# The noise in the evidence, as a multiple of the usual surprise. More noise favours the guesses. It is
# about 1 / sqrt((1 - _MEMORY) * h), where a share h of a feature's doubt is settled with each tile.
_NOISE = 4.5
# How much of a timed weight's spread is between one knot and the next.
_BEND = 0.5


class Judgement(NamedTuple):
    lead: int
    slopes: dict[int, float]


class Fit:
    """The evidence so far, and the numbers that suit it best, each weight's side by side in one list."""

    def __init__(self, weights: Iterable[Weight], table: Table, guesses: Table | None = None) -> None:
        """It starts from `table`. Where the games say little it leans to `guesses`, or the weights' own."""
        self._weights = sorted(weights, key=lambda weight: weight.name)
        self.places: dict[str, int] = {}
        self._numbers: list[int] = []
        self._expected: list[int] = []
        for weight in self._weights:
            self.places[weight.name] = len(self._numbers)
            guess = _in_shape((guesses or {}).get(weight.name, ()), weight.guess)
            self._expected += guess
            self._numbers += _in_shape(table.get(weight.name, ()), guess)
        size = len(self._numbers)
        self._columns = [[0.0] * size for _ in range(size)]
        self._sums = [0.0] * size

    @property
    def table(self) -> dict[str, list[int]]:
        return {w.name: self._numbers[self.places[w.name] :][: len(w.guess)] for w in self._weights}

    @property
    def evidenced(self) -> dict[str, list[int]]:
        """The table's weights that have had a slope in some game."""
        sloped = [any(column) for column in self._columns]
        return {name: row for name, row in self.table.items() if any(sloped[self.places[name] :][: len(row)])}

    def add_game(self, judgements: Sequence[Judgement], margin: int) -> None:
        """One player's lead time after time, as judged by the present table, and at the end."""
        trace, size = [0.0] * len(self._sums), range(len(self._sums))
        for now, then in zip(judgements, [*judgements[1:], Judgement(margin, {})], strict=True):
            for index in size:
                trace[index] *= _MEMORY
            falls = now.slopes.copy()
            for index, slope in now.slopes.items():
                trace[index] += slope
            for index, slope in then.slopes.items():
                falls[index] = falls.get(index, 0.0) - slope
            # As it would be if all weights were 0 and the slopes held, so that tables can be mixed.
            surprise = float(then.lead - now.lead)
            for index, fall in falls.items():
                surprise += fall * self._numbers[index]
                _add(self._columns[index], trace, fall)
            _add(self._sums, trace, surprise)

    def fade(self, share: float) -> None:
        """Keeps this share of the evidence."""
        for numbers in (*self._columns, self._sums):
            numbers[:] = [number * share for number in numbers]

    def solve(self, surprise: int) -> None:
        """`surprise` is how far a judgement usually is from the one before."""
        noise = _NOISE * surprise
        rows = [[*row, total] for *row, total in zip(*self._columns, self._sums, strict=True)]
        for weight in self._weights:
            first, pull = self.places[weight.name], noise * noise / weight.spread / weight.spread
            for index in range(first, first + len(weight.guess)):
                # Half of the pull is to where it is, since the slopes hold only nearby.
                rows[index][index] += 2 * pull / len(weight.guess)
                rows[index][-1] += pull * (self._expected[index] + self._numbers[index]) / len(weight.guess)
                for other in (index - 1, index + 1):
                    if first <= other < first + len(weight.guess):
                        stiffness = pull / _BEND / _BEND
                        rows[index][index] += stiffness
                        rows[index][other] -= stiffness
                        rows[index][-1] += stiffness * (self._expected[index] - self._expected[other])
        floors = {
            self.places[weight.name] + knot
            for weight in self._weights
            if not weight.signed
            for knot in range(len(weight.guess))
        }
        while True:
            found = solution(rows)
            # One that must not pass zero is held a part of the way there, and the others make up for it.
            held = [index for index in sorted(floors) if found[index] < self._numbers[index] // 2]
            if not held:
                break
            for index in held:
                floors.remove(index)
                rows[index] = [float(other == index) for other in range(len(found))]
                rows[index].append(float(self._numbers[index] // 2))
        self._numbers = [round(number) for number in found]


def _in_shape(numbers: Sequence[int], guess: Sequence[int]) -> Sequence[int]:
    """A weight may have become timed since its table was made, or ceased to be."""
    return numbers if len(numbers) == len(guess) else guess


def _add(sums: list[float], numbers: list[float], times: float) -> None:
    for index in range(len(sums)):
        sums[index] += numbers[index] * times


def solution(equations: list[list[float]]) -> list[float]:
    """Gaussian elimination. Each row has the factors of the unknowns, and then what they add up to."""
    rows, pivots = equations.copy(), []
    while rows:
        pivot = rows.pop(max(range(len(rows)), key=lambda index: abs(rows[index][0])))
        pivots.append(rest := [number / pivot[0] for number in pivot[1:]])
        rows = [_less(row[1:], rest, row[0]) for row in rows]
    found: list[float] = []
    for *factors, total in reversed(pivots):
        for factor, unknown in zip(factors, found, strict=True):
            total -= factor * unknown
        found.insert(0, total)
    return found


def _less(row: list[float], other: list[float], times: float) -> list[float]:
    return [one - two * times for one, two in zip(row, other, strict=True)] if times else row
