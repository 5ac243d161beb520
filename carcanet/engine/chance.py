"""The generator: SplitMix64 in plain integers, so that every Python gives the same numbers."""

import hashlib
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import TypeVar

T = TypeVar("T")

_RANGE = 1 << 64
_MASK = _RANGE - 1


class Generator:
    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    @staticmethod
    def from_seed(seed: bytes) -> "Generator":
        return Generator(int.from_bytes(hashlib.sha256(b"carcanet chance" + seed).digest()[:8], "big"))

    def next(self) -> int:
        x = self.state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        x = ((x ^ (x >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        x = ((x ^ (x >> 27)) * 0x94D049BB133111EB) & _MASK
        return x ^ (x >> 31)

    def below(self, bound: int) -> int:
        """One of 0 to bound - 1, all equally likely."""
        if not 0 < bound <= _RANGE:
            raise ValueError(f"no number can be drawn below {bound}")
        number = self.next()
        # Numbers from the last, partial run of `bound` would favour the small results.
        while number + bound > _RANGE and number - number % bound + bound > _RANGE:
            number = self.next()
        return number % bound

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def weighted(self, items: Sequence[T], weights: Sequence[int]) -> T:
        totals = list(accumulate(weights))
        return items[bisect_right(totals, self.below(totals[-1]))]
