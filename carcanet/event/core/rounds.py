"""The rounds that have been paired, and what has come of their tables."""

from dataclasses import dataclass

from carcanet.event.core.acts import Played, Typed


@dataclass
class Pairing:
    """One table of one round."""

    round: int
    number: int
    # Each who was paired, in order of play, with the key of their computer if they have one.
    computers: dict[str, bytes | None]
    no_shows: tuple[str, ...] = ()
    result: Played | Typed | None = None
    # Whether its result took the place of another.
    corrected: bool = False

    @property
    def players(self) -> tuple[str, ...]:
        """In order of play, without the no-shows."""
        return tuple(name for name in self.computers if name not in self.no_shows)

    @property
    def keys(self) -> tuple[bytes, ...]:
        """Of each player's computer. None at all for a table that plays on cardboard."""
        keys = tuple(key for name in self.players if (key := self.computers[name]))
        return keys if len(keys) == len(self.players) else ()

    @property
    def is_bye(self) -> bool:
        """There is no game, as there is nobody to play."""
        return len(self.players) < 2

    @property
    def decided(self) -> bool:
        return self.is_bye or self.result is not None

    @property
    def by_hand(self) -> bool:
        return isinstance(self.result, Typed) or bool(self.no_shows)

    @property
    def winner(self) -> str | None:
        """Of a tie, the first in order of play: in a knock-out, the higher ranked."""
        if self.result:
            return self.players[self.result.places.index(min(self.result.places))]
        return self.players[0] if len(self.players) == 1 else None


@dataclass
class Round:
    number: int
    tables: list[Pairing]
    knockout: bool = False
    # The organiser has called it to an end.
    called: bool = False

    @property
    def finished(self) -> bool:
        return all(table.decided for table in self.tables)

    def table_of(self, name: str) -> Pairing | None:
        return next((table for table in self.tables if name in table.players), None)
