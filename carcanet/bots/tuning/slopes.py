"""How a judgement changes with each weight, found by automatic differentiation of the judge itself."""

from collections.abc import Mapping
from typing import Any, cast

from carcanet.bots.features.sums import Sums, Tally
from carcanet.bots.weights import ONE, Table, Weight, Weights


class Tape:
    """Each number that was worked out, in order, with the one or two that it came from and their slopes."""

    def __init__(self) -> None:
        self.sources: list[int] = []
        self.slopes: list[float] = []

    def note(self, value: int, one: int, slope: float, other: int = -1, other_slope: float = 0.0) -> "Traced":
        self.sources.append(one)
        self.sources.append(other)
        self.slopes.append(slope)
        self.slopes.append(other_slope)
        return Traced(value, len(self.sources) // 2 - 1, self)

    def slopes_of(self, result: "Traced") -> list[float]:
        """By the place of each number, how much the result changes with it."""
        # The place -1, which stands for no number, is one beyond the rest.
        found, sources, slopes = [0.0] * (len(self.sources) // 2 + 1), self.sources, self.slopes
        found[result.place] = 1.0
        for place in range(result.place, -1, -1):
            if slope := found[place]:
                found[sources[2 * place]] += slope * slopes[2 * place]
                found[sources[2 * place + 1]] += slope * slopes[2 * place + 1]
        return found


class Traced:
    """Stands in for an int."""

    __slots__ = ("place", "tape", "value")

    def __init__(self, value: int, place: int, tape: Tape) -> None:
        self.value, self.place, self.tape = value, place, tape

    def __add__(self, other: "Traced | int") -> "Traced":
        if isinstance(other, Traced):
            return self.tape.note(self.value + other.value, self.place, 1.0, other.place, 1.0)
        return Traced(self.value + other, self.place, self.tape)

    def __sub__(self, other: "Traced | int") -> "Traced":
        if isinstance(other, Traced):
            return self.tape.note(self.value - other.value, self.place, 1.0, other.place, -1.0)
        return Traced(self.value - other, self.place, self.tape)

    def __rsub__(self, other: int) -> "Traced":
        return self.tape.note(other - self.value, self.place, -1.0)

    def __mul__(self, other: "Traced | int") -> "Traced":
        if isinstance(other, Traced):
            mine, theirs = self.value, other.value
            return self.tape.note(mine * theirs, self.place, float(theirs), other.place, float(mine))
        return self.tape.note(self.value * other, self.place, float(other))

    def __floordiv__(self, other: "Traced | int") -> "Traced":
        if isinstance(other, Traced):
            slope = 1.0 / other.value
            return self.tape.note(
                self.value // other.value, self.place, slope, other.place, -slope * slope * self.value
            )
        return self.tape.note(self.value // other, self.place, 1.0 / other)

    def __rfloordiv__(self, other: int) -> "Traced":
        return self.tape.note(other // self.value, self.place, -float(other) / self.value / self.value)

    def __neg__(self) -> "Traced":
        return 0 - self

    def __bool__(self) -> bool:
        return bool(self.value)

    def __lt__(self, other: "Traced | int") -> bool:
        return self.value < plain(other)

    def __gt__(self, other: "Traced | int") -> bool:
        return self.value > plain(other)

    def __le__(self, other: "Traced | int") -> bool:
        return not self > other

    def __ge__(self, other: "Traced | int") -> bool:
        return not self < other

    __radd__, __rmul__ = __add__, __mul__


def plain(number: Traced | int) -> int:
    return number.value if isinstance(number, Traced) else number


class Row:
    """Stands in for packed sums, and keeps them apart, since a traced number cannot be packed."""

    __slots__ = ("sums",)

    def __init__(self, sums: dict[int, Any]) -> None:
        self.sums = sums

    def __add__(self, other: "Row | int") -> "Row":
        """The only plain number that is added is 0."""
        sums = self.sums.copy()
        for place, amount in other.sums.items() if isinstance(other, Row) else ():
            sums[place] = sums[place] + amount if place in sums else amount
        return Row(sums)

    def __mul__(self, times: Traced | int) -> "Row":
        plain_zero = isinstance(times, int) and not times
        return Row({} if plain_zero else {place: amount * times for place, amount in self.sums.items()})

    def __sub__(self, other: "Row | int") -> "Row":
        return self + other * -1

    __radd__ = __add__


class TracedTally(Tally):
    def read(self, sums: Any) -> list[int]:
        return [sums.sums.get(place, 0) for place in range(self.places)]

    def unit(self, place: int) -> Sums:
        return cast(Sums, Row({place: 1}))


class TracedWeights(Weights):
    """Weights for one judgement, after which `slopes` says how it depends on them.

    Given `counts`, only the weights that it names are traced, and each one's slopes are multiplied by it.
    """

    def __init__(
        self,
        table: Table,
        turns: int = 0,
        first: "TracedWeights | None" = None,
        counts: Mapping[str, float] | None = None,
    ) -> None:
        super().__init__(table, turns, first)
        self._tape: Tape = Tape() if first is None else first._tape
        self._read: list[tuple[Weight, Weights, int]] = [] if first is None else first._read
        self._counts: Mapping[str, float] | None = counts if first is None else first._counts

    def look_up(self, weight: Weight) -> int:
        if self._counts is not None and weight.name not in self._counts:
            return super().look_up(weight)
        number = self._tape.note(super().look_up(weight), -1, 0.0)
        self._read.append((weight, self, number.place))
        return cast(int, number)

    def slopes(self, result: Any, places: dict[str, int]) -> dict[int, float]:
        """By the place of each number of the table, given where each weight's first is."""
        found: dict[int, float] = {}
        if not isinstance(result, Traced):
            return found
        slopes = self._tape.slopes_of(result)
        for weight, at, place in self._read:
            if slope := slopes[place] * (self._counts[weight.name] if self._counts else 1.0):
                index = places[weight.name]
                if len(weight.guess) > 1:
                    index += at.knot
                    found[index + 1] = found.get(index + 1, 0.0) + slope * at.past / ONE
                    slope = slope * (ONE - at.past) / ONE
                found[index] = found.get(index, 0.0) + slope
        return found
