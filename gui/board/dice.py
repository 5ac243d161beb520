"""Variety in the pictures."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Variety that is the same on every machine and in every run."""

    def __init__(self, seed: str) -> None:
        self._state = zlib.crc32(seed.encode())

    def between(self, low: float, high: float) -> float:
        self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
        return low + (high - low) * (self._state >> 32) / 2**32

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.between(0, len(options)))]
