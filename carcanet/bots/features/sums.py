"""The sums that a position comes down to, and what they are worth to each player."""

from carcanet.bots.features.base_weights import HandWeights
from carcanet.bots.features.joins import Join, Joins
from carcanet.bots.features.odds import Odds
from carcanet.bots.features.profiles import Profile
from carcanet.bots.features.prospects import Prospect, Prospects
from carcanet.bots.weights import ONE
from carcanet.engine.tiles import FIELD

# A position is summed up in one list: two sums for the whole board, and then five for each player.
#   LOOSE  the points on offer to whoever has a follower to spare
#   STAKE  the variance of what the features will pay
#   VALUE  the player's score, and what their features are likely to pay
#   FREE   their followers, each by the share of the rest of the game that it will spend at home
#   SOON   their followers, each by how soon it will be at home
#   HOME   how many are at home now
#   NEAR   what they gain if they are next to draw
# A player's sum is at `EACH * player + VALUE`, and so on. A flat list is quick to copy.
LOOSE, STAKE, FIRST_PLAYER = range(3)
VALUE, FREE, SOON, HOME, NEAR = range(FIRST_PLAYER, FIRST_PLAYER + 5)
EACH = 5
# With so many turns left, followers at hand matter half as much.
_READY_TURNS = 3600


class _SeatValues:
    """What followers and turns are worth to the player who sits `seats` after the next to draw."""

    def __init__(self, odds: Odds, seats: int) -> None:
        turns = odds.turns_of(seats)
        self.turns = turns // ONE
        # The weights for this player's own number of turns, and `now` those for the table's.
        self.w = w = odds.weights.at(turns).group(HandWeights, "hand")
        time, now = ONE * turns // (turns + ONE), odds.weights.group(HandWeights, "hand")
        self.rent, self.ready = w.rent * turns // ONE, w.ready * turns // (turns + _READY_TURNS)
        none = now.turn * (turns - odds.turns) // ONE + (0 if seats else now.next * time // ONE)
        one = none + w.first * time // ONE
        # With no follower at home, with one, and with more. So is `grasp`, the share of the unclaimed points.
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


class Evaluator:
    """Rates features, and turns the sums into each player's value, for one set of unseen tiles."""

    def __init__(self, odds: Odds) -> None:
        self.odds = odds
        self.prospects = Prospects(odds)
        self.joins = Joins(odds, self.prospects.threats)
        self._seats = [_SeatValues(odds, seats) for seats in range(odds.players)]

    def values(self, sums: list[int], next_player: int) -> list[int]:
        values = []
        for player in range(len(self._seats)):
            values.append(sums[EACH * player + VALUE] + self.hand(sums, player, next_player, 0, 0, 0))
        near, half = sums[EACH * next_player + NEAR], self._seats[0].w.half_near
        values[next_player] += near * half // (half + near + 1) if near > 0 else near
        return values

    def hand(self, sums: list[int], player: int, next_player: int, free: int, soon: int, home: int) -> int:
        """What a player's followers and turns are worth, with `free`, `soon` and `home` added to the sums."""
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


def count(sums: list[int], profile: Profile, prospect: Prospect, sign: int) -> None:
    """Adds a profile to the sums, or with a sign of -1 takes it out."""
    if not profile.followers:
        sums[LOOSE] += sign * prospect.loose
        return
    sums[LOOSE] += sign * prospect.lure
    owners = profile.owners
    # A feature that all players share changes nobody's lead.
    matters = sign if len(owners) < len(profile.strengths) else 0
    sums[STAKE] += matters * prospect.stake
    for player in owners:
        sums[EACH * player + VALUE] += sign * prospect.value
        sums[EACH * player + NEAR] += matters * prospect.near
    back = sign if not profile.gaps and profile.kind != FIELD else 0
    for player in profile.ordinary_owners:
        sums[EACH * player + FREE] += sign * prospect.free
        sums[EACH * player + SOON] += sign * prospect.soon
        sums[EACH * player + HOME] += back
        if player not in owners:
            sums[EACH * player + VALUE] += sign * prospect.behind
    for piece in profile.tile_earners:
        sums[EACH * piece.owner + VALUE] += sign * prospect.earner_value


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
