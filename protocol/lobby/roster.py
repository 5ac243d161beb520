"""Who has which seat in a lobby."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from protocol import limits
from protocol.wire.messages import AddSeat, EditSeat
from protocol.wire.position import FormerSeat, Position
from protocol.wire.terms import Seat
from protocol.wire.text import unique_name


class Roster:
    """A request returns the code of the reason against it, or None once it is carried out."""

    def __init__(self, colours: Sequence[str], capacity: int, position: Position | None) -> None:
        self.seats: tuple[Seat, ...] = ()
        self.capacity = len(position.seats) if position else capacity
        self._colours = position.colours if position else colours
        # From a position, a colour is a place in the old game. So the seats' names say who should have it.
        self._dealing = position is not None
        self._former: Sequence[FormerSeat | Seat] = position.seats if position else ()
        self._dropped: dict[bytes, tuple[Seat, ...]] = {}
        self._ids = count()

    def expect(self, seats: Sequence[Seat]) -> None:
        """The seats of the game before, in a rematch. They keep their colours."""
        self._former = seats

    def knows(self, key: bytes) -> bool:
        """Whether `key` has had a seat, here or in the game before."""
        return key in self._dropped or any(isinstance(s, Seat) and s.key == key for s in self._former)

    def of(self, key: bytes) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.key == key)

    @property
    def full(self) -> bool:
        return len(self.seats) >= self.capacity

    def add(self, key: bytes, request: AddSeat) -> str | None:
        if self.full:
            return "full"
        name = self._unique(request.name, None)
        self._seat(Seat(next(self._ids), key, name, self._free_colour(name, request.bot), request.bot))
        return None

    def edit(self, seat: Seat, request: EditSeat) -> str | None:
        colour = request.colour or seat.colour
        if colour not in (seat.colour, *(self._colours if self._dealing else self._free_colours())):
            return "colour-taken"
        name = self._unique(request.name or seat.name, seat)
        self.seats = tuple(replace(seat, name=name) if other is seat else other for other in self.seats)
        self._swap(seat.colour, colour)
        return None

    def remove(self, *seats: Seat) -> None:
        self.seats = tuple(seat for seat in self.seats if seat not in seats)

    def drop(self, key: bytes) -> None:
        """Free the seats of a guest who was cut off, and remember them for `restore`."""
        self._dropped[key] = self.of(key)
        self.remove(*self._dropped[key])
        if len(self._dropped) > limits.MAX_DROPPED_GUESTS:
            del self._dropped[next(iter(self._dropped))]

    def restore(self, key: bytes) -> bool:
        """Give a guest who dropped out its seats back, as far as there is room. False if it had none."""
        seats = self._dropped.pop(key, ())
        for seat in seats[: self.capacity - len(self.seats)]:
            name, free = self._unique(seat.name, None), seat.colour in self._free_colours()
            self._seat(
                replace(seat, name=name, colour=seat.colour if free else self._free_colour(name, seat.bot))
            )
        return bool(seats)

    def _seat(self, seat: Seat) -> None:
        self.seats = tuple(sorted((*self.seats, seat), key=lambda each: each.id))
        if self._dealing and (own := next((old for old in self._former if old.name == seat.name), None)):
            self._swap(seat.colour, own.colour)

    def _swap(self, one: str, other: str) -> None:
        swapped = {one: other, other: one}
        self.seats = tuple(replace(seat, colour=swapped.get(seat.colour, seat.colour)) for seat in self.seats)

    def _free_colours(self) -> list[str]:
        taken = {seat.colour for seat in self.seats}
        return [colour for colour in self._colours if colour not in taken]

    def _free_colour(self, name: str, bot: str | None) -> str:
        """Its own from before; or nobody's; or that of a bot for a bot, and of a person for a person."""
        dropped = {seat.colour for seats in self._dropped.values() for seat in seats}
        before = {seat.colour: seat for seat in self._former}

        def claim(colour: str) -> tuple[bool, ...]:
            old = before.get(colour)
            is_own = old is not None and old.name == name
            return (
                not is_own,
                colour in dropped,
                old is not None,
                old is not None and bool(old.bot) != bool(bot),
            )

        return min(self._free_colours(), key=claim)

    def _unique(self, wanted: str, own: Seat | None) -> str:
        return unique_name(wanted, {seat.name for seat in self.seats if seat is not own})
