"""Many numbers side by side in one integer, so that one addition or multiplication does them all."""

from collections.abc import Iterable, Sequence
from struct import Struct

_BITS = 64


class Packing:
    """For so many numbers. `unit(place) * amount` has this amount in that place, and 0 in the others."""

    def __init__(self, places: int) -> None:
        self.places = places
        self._signs = sum(1 << _BITS * (place + 1) - 1 for place in range(places))
        self._struct = Struct(f"<{places}q")

    def unit(self, place: int) -> int:
        return 1 << _BITS * place

    def pack(self, numbers: Iterable[int]) -> int:
        return sum(self.unit(place) * number for place, number in enumerate(numbers))

    def read(self, packed: int) -> Sequence[int]:
        # A number below zero has borrowed from the next. Adding the sign bits pays that back.
        struct, signs = self._struct, self._signs
        return struct.unpack(((packed + signs) ^ signs).to_bytes(struct.size, "little"))
