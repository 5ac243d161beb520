"""The sums that a position comes down to, packed into one integer."""

from collections.abc import Sequence
from typing import NamedTuple

from carcanet.bots.features.packing import Packing
from carcanet.bots.features.profiles import Holders
from carcanet.bots.weights import ONE
from carcanet.engine.memo import Memo

# There are two sums for the whole board, and then five for each player.
#   LOOSE  the points on offer to whoever has a follower to spare
#   STAKE  the variance of what the features will pay
#   VALUE  the player's score, and what their features are likely to pay
#   FREE   their followers, each by the share of the rest of the game that it will spend at home
#   SOON   their followers, each by how soon it will be at home
#   HOME   how many are at home now
#   NEAR   what they gain if they are next to draw
# Once they are read, a player's sum is at `EACH * player + VALUE`, and so on.
LOOSE, STAKE, FIRST_PLAYER = range(3)
VALUE, FREE, SOON, HOME, NEAR = range(FIRST_PLAYER, FIRST_PLAYER + 5)
EACH = 5

Sums = int


class Shares(NamedTuple):
    """Where the parts of a feature's rating go, given who is on it. Each is a sum of units."""

    value: Sums
    near: Sums
    stake: Sums
    free: Sums
    soon: Sums
    home: Sums
    behind: Sums
    earners: Sums


class Tally(Packing):
    """Makes and reads sums."""

    def __init__(self, players: int) -> None:
        super().__init__(FIRST_PLAYER + EACH * players)
        self.loose, self.stake, *units = map(self.unit, range(self.places))
        self.value, self.free, self.soon, self.home, self.near = (units[n::EACH] for n in range(EACH))
        """Each has a unit for each player."""
        self.at_home = [(self.free[p] + self.soon[p]) * ONE + self.home[p] for p in range(players)]
        """What one of each player's followers adds while it is at home."""
        self.shares: Memo[Holders, Shares] = Memo(self._shares)

    def _shares(self, holders: Holders) -> Shares:
        def of(units: list[Sums], players: Sequence[int]) -> Sums:
            return sum([units[player] for player in players], self.loose * 0)

        owners, ordinary = holders.owners, holders.ordinary
        # A feature that all players share changes nobody's lead.
        matters = len(owners) < len(holders.strengths)
        return Shares(
            of(self.value, owners),
            of(self.near, owners) * matters,
            self.stake * matters,
            of(self.free, ordinary),
            of(self.soon, ordinary),
            of(self.home, ordinary),
            of(self.value, [player for player in ordinary if player not in owners]),
            of(self.value, holders.earners),
        )


TALLIES: Memo[int, Tally] = Memo(Tally)
