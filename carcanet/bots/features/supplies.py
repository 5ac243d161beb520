"""Turning the sums into each player's value, by adding what their supply of followers and turns is worth."""

from collections.abc import Sequence

from carcanet.bots.features.base_weights import SupplyWeights
from carcanet.bots.features.odds import Odds
from carcanet.bots.features.sums import EACH, FREE, HOME, LOOSE, NEAR, SOON, VALUE
from carcanet.bots.weights import ONE

# With so many turns left, followers at hand matter half as much.
_READY_TURNS = 3600


class Seat:
    """What followers and turns are worth to the player who sits `seats` after the next to draw."""

    def __init__(self, odds: Odds, seats: int) -> None:
        turns = odds.turns_of(seats)
        # The weights for this player's own number of turns, and `now` those for the table's.
        w, now = (
            odds.weights.at(turns).group(SupplyWeights, "supply"),
            odds.weights.group(SupplyWeights, "supply"),
        )
        time = ONE * turns // (turns + ONE)
        self._turns, self._usable, self._half_loose = turns // ONE, w.usable, w.half_loose
        self._rent, self._half_rent = w.rent * turns // ONE, w.half_rent + 1
        self._ready, self._half_ready = w.ready * turns // (turns + _READY_TURNS), w.half_ready + 1
        self.half_near = w.half_near
        none = now.turn * (turns - odds.turns) // ONE + (0 if seats else now.next * time // ONE)
        one = none + w.first * time // ONE
        # With no follower at home, with one, and with more. So is `grasp`, the share of the unclaimed points.
        self._by_home = [
            none + (0 if seats else now.next_with_none * time // ONE),
            one,
            one + w.second * time // ONE,
        ]
        if seats:
            self._grasp = [
                g * 2 * (turns > 0) // odds.players for g in (w.later_none, w.later_one, w.later_more)
            ]
        else:
            self._grasp = [w.grasp_none, w.grasp_one, w.grasp_more]

    def worth(self, free: int, soon: int, home: int, loose: int) -> int:
        """The arguments are the sums of those names."""
        few = home if home < 2 else 2
        if loose > 0:
            loose = loose * self._half_loose // (self._half_loose + loose)
        return (
            self._by_home[few]
            + loose * self._grasp[few] // ONE
            + self._rent * free // (free + self._half_rent)
            + self._ready * soon // (soon + self._half_ready)
            + self._usable * (home if home < self._turns else self._turns)
        )


class Supplies:
    def __init__(self, odds: Odds) -> None:
        players = range(odds.players)
        seats = [Seat(odds, seats) for seats in players]
        self.seats = [[seats[player - first] for player in players] for first in players]
        """By who is next to draw, each player's seat."""
        self._half_near = seats[0].half_near

    def values(self, sums: Sequence[int], next_player: int) -> list[int]:
        values, loose, at = [], sums[LOOSE], 0
        for seat in self.seats[next_player]:
            values.append(
                sums[at + VALUE] + seat.worth(sums[at + FREE], sums[at + SOON], sums[at + HOME], loose)
            )
            at += EACH
        near, half = sums[EACH * next_player + NEAR], self._half_near
        values[next_player] += near * half // (half + near + 1) if near > 0 else near
        return values
