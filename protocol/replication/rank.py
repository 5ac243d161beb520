"""The order of a game's logs, which decides the one that goes on after a split."""

from typing import NamedTuple


class Rank(NamedTuple):
    """Everybody follows the log with the highest. Each step raises it, so no log is below its beginning."""

    # A forfeit has ended it, and every player has signed that. So the loser cannot play on from an old copy.
    conceded: bool
    # The most that ever stood at one time. So one turn tried five times counts once.
    peoples_moves: int
    # After a take-back that can stand still for a while, and bots must not decide meanwhile. So next come
    # all that people have made, but for those that one peer took back alone and made again.
    peoples_moves_made: int
    # Moves and parts of draws, whether or not they were taken back.
    entries: int
    chapters: int
    # Negated, as the lower hash wins.
    head: int


class PeoplesMoves:
    """Counts them for two fields of a `Rank`. Neither ever falls."""

    def __init__(self) -> None:
        self.most = self.made = 0
        self._standing = 0
        # Taken back since several peers last signed a chapter, and not yet made again.
        self._retries = 0

    def add(self) -> None:
        self._standing += 1
        self.most = max(self.most, self._standing)
        if self._retries:
            self._retries -= 1
        else:
            self.made += 1

    def take_back(self, moves: int) -> None:
        self._standing -= moves
        self._retries += moves

    def meet(self) -> None:
        """Several peers have signed a chapter."""
        self._retries = 0
