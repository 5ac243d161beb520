"""The simulator's only source of chance."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `Random.random` alone, the one method whose results Python promises never to change."""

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
