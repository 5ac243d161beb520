"""A game as the lab plays it. Only the standard library is needed here, so any Python can load one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from protocol.rules import M, Rules

T = TypeVar("T")


class Dice:
    """The lab's only source of chance.

    Built on `Random.random` alone, the one method whose results Python promises never to change.
    """

    def __init__(self, seed: int) -> None:
        self.fraction = Random(seed).random

    def chance(self, odds: float) -> bool:
        return self.fraction() < odds

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.fraction()

    def below(self, bound: int) -> int:
        return int(self.fraction() * bound)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def secret(self) -> bytes:
        return b"".join(self.below(2**32).to_bytes(4) for _ in range(8))


@dataclass(frozen=True)
class Subject(Generic[M]):
    """A game to simulate or check."""

    rules: Rules[M]
    setup: dict[str, Any]
    # Any legal move. It must leave the match alone, and take all its chance from the dice.
    choose: Callable[[M, Dice], str]
    # About how many moves a game has, so that they can be spread among the faults.
    moves: int
    # Attributes that the checker leaves out of a match's state, wherever they are: logs, caches and the like.
    ignore: tuple[str, ...] = ()
