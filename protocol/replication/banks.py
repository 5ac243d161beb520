"""What each seat has left of its time bank, by the times that the log's moves state."""

from protocol.wire.terms import TimeBank


class Banks:
    """Seats are named by their places in the order of play. A take-back gives no time back."""

    def __init__(self, bank: TimeBank | None, seats: int) -> None:
        self.left_ms = [1000 * bank.seconds if bank else 0] * seats
        self._gain_ms = 1000 * bank.gain if bank else 0
        # Whose turn is under way, if it will gain anything.
        self._gainer: int | None = None
        # Each by its place and its first move's number, so that one played again gains once.
        self._turns: set[tuple[int, int]] = set()

    def begin_turn(self, place: int, number: int) -> None:
        self._gainer = None if (place, number) in self._turns else place
        self._turns.add((place, number))

    def charge(self, place: int, took_ms: int) -> None:
        self.left_ms[place] = max(0, self.left_ms[place] - took_ms)

    def end_turn(self) -> None:
        if self._gainer is not None:
            self.left_ms[self._gainer] += self._gain_ms
        self._gainer = None
