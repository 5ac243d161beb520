"""The sums that a position comes down to, and what they are worth to each player."""

from carcanet.bots.features.base_weights import HandTerms
from carcanet.bots.features.joins import Join, Joins
from carcanet.bots.features.odds import Odds
from carcanet.bots.features.profiles import Plot
from carcanet.bots.features.prospects import Prospect, Prospects
from carcanet.bots.weights import ONE
from carcanet.engine.tiles import FIELD

# A position is summed up in one list: two sums for the whole board, and then five for each player.
LOOSE, STAKE, FIRST_PLAYER = range(3)
VALUE, FREE, SOON, HOME, NEAR = range(FIRST_PLAYER, FIRST_PLAYER + 5)
EACH = 5
# With so many turns left, followers at hand matter half as much.
_READY_TURNS = 3600


class _Seat:
    """What followers and turns are worth to the player who is so many seats after the next to draw."""

    def __init__(self, odds: Odds, seats: int) -> None:
        turns = odds.turns_of(seats)
        self.turns = turns // ONE
        self.w = w = odds.weights.at(turns).group(HandTerms, "hand")
        time, now = ONE * turns // (turns + ONE), odds.weights.group(HandTerms, "hand")
        self.rent, self.ready = w.rent * turns // ONE, w.ready * turns // (turns + _READY_TURNS)
        none = now.turn * (turns - odds.turns) // ONE + (0 if seats else now.next * time // ONE)
        one = none + w.first * time // ONE
        self.by_home = [
            none + (0 if seats else now.next_with_none * time // ONE),
            one,
            one + w.second * time // ONE,
        ]
        if seats:
            self.grasp = [
                g * 2 * (turns > 0) // odds.players for g in (w.later_none, w.later_one, w.later_more)
            ]
        else:
            self.grasp = [w.grasp_none, w.grasp_one, w.grasp_more]


def lead(values: list[int], player: int) -> int:
    """How far a player is ahead of the others, of whom the best counts for most."""
    if len(values) == 2:
        return values[player] - values[1 - player]
    others = values.copy()
    mine = others.pop(player)
    return mine - (max(others) * len(others) + sum(others)) // (2 * len(others))


class Reckoner:
    """Rates plots and values sums, with certain tiles left."""

    def __init__(self, odds: Odds) -> None:
        self.odds = odds
        self.prospects = Prospects(odds)
        self.joins = Joins(odds, self.prospects.threats)
        self._seats = [_Seat(odds, seats) for seats in range(odds.players)]

    def values(self, sums: list[int], next_player: int) -> list[int]:
        values = []
        for player in range(len(self._seats)):
            values.append(sums[EACH * player + VALUE] + self.hand(sums, player, next_player, 0, 0, 0))
        near, half = sums[EACH * next_player + NEAR], self._seats[0].w.half_near
        values[next_player] += near * half // (half + near + 1) if near > 0 else near
        return values

    def hand(self, sums: list[int], player: int, next_player: int, free: int, soon: int, home: int) -> int:
        """What a player's followers and turns are worth, with so much more of each than the sums have."""
        seat, at = self._seats[player - next_player], EACH * player
        w = seat.w
        free += sums[at + FREE]
        soon += sums[at + SOON]
        home += sums[at + HOME]
        few, loose = home if home < 2 else 2, sums[LOOSE]
        if loose > 0:
            loose = loose * w.half_loose // (w.half_loose + loose)
        return (
            seat.by_home[few]
            + loose * seat.grasp[few] // ONE
            + seat.rent * free // (free + w.half_rent + 1)
            + seat.ready * soon // (soon + w.half_ready + 1)
            + w.usable * (home if home < seat.turns else seat.turns)
        )


def count(sums: list[int], plot: Plot, prospect: Prospect, sign: int) -> None:
    """Adds a plot to the sums, or with a sign of -1 takes it out."""
    if not plot.followers:
        sums[LOOSE] += sign * prospect.loose
        return
    sums[LOOSE] += sign * prospect.lure
    owners = plot.owners
    # What everybody shares is no matter to anybody.
    matters = sign if len(owners) < len(plot.strengths) else 0
    sums[STAKE] += matters * prospect.stake
    for player in owners:
        sums[EACH * player + VALUE] += sign * prospect.value
        sums[EACH * player + NEAR] += matters * prospect.near
    back = sign if not plot.gaps and plot.kind != FIELD else 0
    for player in plot.crew:
        sums[EACH * player + FREE] += sign * prospect.free
        sums[EACH * player + SOON] += sign * prospect.soon
        sums[EACH * player + HOME] += back
        if player not in owners:
            sums[EACH * player + VALUE] += sign * prospect.behind
    for piece in plot.helpers:
        sums[EACH * piece.owner + VALUE] += sign * prospect.helper


def count_join(sums: list[int], join: Join, sign: int) -> None:
    sums[STAKE] += sign * join.stake
    sums[LOOSE] += sign * join.lure
    for player, gain in enumerate(join.gains):
        sums[EACH * player + VALUE] += sign * gain
        sums[EACH * player + NEAR] += sign * join.near[player]


def send_home(sums: list[int], player: int, followers: int) -> None:
    sums[EACH * player + FREE] += followers * ONE
    sums[EACH * player + SOON] += followers * ONE
    sums[EACH * player + HOME] += followers
