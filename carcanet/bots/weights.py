"""The numbers that the judge reckons with. Each is declared with a guess where it is used, and then fitted.

`weights.json` holds what the tuner has found: a table for the base game between two players, one for a crowd
of four or more, and one for large games with expansions. What suits one loses another by many points, so
games in between get a blend.
"""

import json
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from carcanet.engine.rules import Ruleset

# Bots reckon in thousandths, of a point or of certainty, because floats differ between computers.
ONE = 1000
FITTED = Path(__file__).with_name("weights.json")
BASE, CROWD, EXPANSIONS = TABLES = ("base", "crowd", "expansions")
_BASE_TILES, _MANY_TILES = 71, 151
_MANY_PLAYERS = 4
# A timed weight has a number for each of these counts of turns left, and is interpolated between them.
KNOTS = tuple(turns * ONE for turns in (0, 2, 5, 12, 30, 70))

Table = Mapping[str, Sequence[int]]


@dataclass(frozen=True, eq=False)
class Weight:
    name: str
    guess: tuple[int, ...]
    """One number, or one for each of KNOTS."""
    spread: int
    """How far off the guess may well be."""
    signed: bool
    """Whether it may be below zero."""


DECLARED: dict[str, Weight] = {}


def weight(name: str, guess: int | Sequence[int], spread: int = 0, signed: bool = False) -> Weight:
    """Declares a weight, for the tuner to find. Without a spread, the guess is right to about a half."""
    numbers = (guess,) if isinstance(guess, int) else tuple(guess)
    DECLARED[name] = Weight(name, numbers, spread or max(map(abs, numbers)) // 2, signed)
    return DECLARED[name]


def timed(late: int, early: int | None = None) -> tuple[int, ...]:
    """A guess for a weight that may change as the game goes on. Give `early` if it is expected to."""
    rise, last = 0 if early is None else early - late, len(KNOTS) - 2
    return tuple(late + rise * min(knot, last) // last for knot in range(len(KNOTS)))


def guess(*guesses: int | Sequence[int], spread: int = 0, signed: bool = False) -> int:
    """Declares a member of a `Group`, with a guess for each of the group's names."""
    return cast(int, _Member(guesses, spread, signed))


class _Member(NamedTuple):
    guesses: tuple[int | Sequence[int], ...]
    spread: int
    signed: bool


class Group:
    """Weights that are read so often that they are kept as attributes."""

    members: dict[str, dict[str, Weight]]

    def __init_subclass__(cls, names: Sequence[str]) -> None:
        found = {key: member for key, member in vars(cls).items() if isinstance(member, _Member)}
        cls.members = {
            name: {
                key: weight(f"{name}.{key}", member.guesses[index], member.spread, member.signed)
                for key, member in found.items()
            }
            for index, name in enumerate(names)
        }
        for key in found:
            # Python reads an attribute faster if the class has none of that name.
            delattr(cls, key)

    def __init__(self, name: str, weights: "Weights") -> None:
        for key, member in self.members[name].items():
            setattr(self, key, weights[member])


G = TypeVar("G", bound=Group)


class Weights(dict[Weight, int]):
    """All weights as they are with so many turns left, read as `weights[weight]`."""

    def __init__(self, table: Table, turns: int = 0, first: Any = None) -> None:
        self.table, self.turns = table, turns
        self.knot = min(bisect_right(KNOTS, turns), len(KNOTS) - 1) - 1
        self.past = min(ONE, ONE * (turns - KNOTS[self.knot]) // (KNOTS[self.knot + 1] - KNOTS[self.knot]))
        """How far it is from that knot to the next."""
        self._groups: dict[str, Any] = {}
        self._times: dict[int, Weights] = {} if first is None else first._times

    def __missing__(self, weight: Weight) -> int:
        number = self[weight] = self.look_up(weight)
        return number

    def look_up(self, weight: Weight) -> int:
        numbers = self.table.get(weight.name, weight.guess)
        if len(numbers) == 1:
            return numbers[0]
        return (numbers[self.knot] * (ONE - self.past) + numbers[self.knot + 1] * self.past) // ONE

    def group(self, kind: type[G], name: str) -> G:
        found: G | None = self._groups.get(name)
        if found is None:
            found = self._groups[name] = kind(name, self)
        return found

    def at(self, turns: int) -> "Weights":
        """The same table at another time."""
        if (found := self._times.get(turns)) is None:
            found = self._times[turns] = type(self)(self.table, turns, self)
        return found


def largeness(rules: Ruleset) -> int:
    """0 for a game no longer than the base game, and ONE for one with _MANY_TILES or more."""
    tiles = len(rules.deck) - rules.spare_tiles
    return max(0, min(ONE, ONE * (tiles - _BASE_TILES) // (_MANY_TILES - _BASE_TILES)))


class Mix(NamedTuple):
    """How far a game's weights go from the base table towards the crowd's, and then towards the large one."""

    crowd: int
    large: int

    def of(self, tables: Mapping[str, Table]) -> Table:
        base, crowd, large = (tables.get(name, {}) for name in TABLES)
        return blend(blend(base, crowd, self.crowd), large, self.large)

    def share(self, table: str) -> int:
        """What one table counts for."""
        small = {BASE: ONE - self.crowd, CROWD: self.crowd}
        return small[table] * (ONE - self.large) // ONE if table in small else self.large


def mix_for(rules: Ruleset, players: int) -> Mix:
    large, crowd = largeness(rules), min(ONE, ONE * (players - 2) // (_MANY_PLAYERS - 2))
    # The large games' table has seen crowds too. From halfway there, the crowd's own only does harm.
    return Mix(crowd * max(0, ONE - 2 * large) // ONE, large)


def blend(first: Table, second: Table, share: int) -> Table:
    """A weight that both tables have is this share of the way from the first to the second."""
    between = {
        name: [one + (other - one) * share // ONE for one, other in _side_by_side(first[name], second[name])]
        for name in first.keys() & second.keys()
    }
    return {**first, **second, **between}


def _side_by_side(one: Sequence[int], other: Sequence[int]) -> Iterator[tuple[int, int]]:
    """A weight may be timed in one table and not yet in the other."""
    return islice(zip(cycle(one), cycle(other)), max(len(one), len(other)))


@cache
def tables() -> dict[str, Table]:
    return cast(dict[str, Table], json.loads(FITTED.read_text("utf-8")))


@lru_cache(maxsize=32)
def fitted(rules: Ruleset, players: int) -> Weights:
    return Weights(mix_for(rules, players).of(tables()))
