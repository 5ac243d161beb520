"""What the expansions' figures and tokens add to a position, in thousandths of a point.

What they change in a feature's worth needs nothing here, for that is asked of the rules.
"""

from carcanet.bots.advice import TILE_WORTH, Claims, adviser, time_left
from carcanet.bots.features.layout import Modifiers
from carcanet.bots.features.odds import Odds, awaits_tile
from carcanet.bots.weights import ONE, weight
from carcanet.engine import State

# Early in the game, an expansion's final awards may still change hands, so this share is not counted.
_UNSETTLED = weight("final awards.unsettled", 600, 200)


def modifiers(state: State) -> Modifiers:
    advice, slots = adviser(state.rules), state.slots
    anywhere = slots.items() if advice.value_slots is None else map(slots.get, advice.value_slots)
    return Modifiers(tuple(anywhere), tuple(map(slots.get, advice.value_spots)))


def add(values: list[int], state: State, claims: Claims, odds: Odds) -> None:
    """Adds to each player's value."""
    time, advice = time_left(odds.turns), adviser(state.rules)
    settled = claims.settled = ONE - time * odds.weights[_UNSETTLED] // ONE
    for part in advice.final_parts:
        for award in part.final_awards(state):
            values[award.player] += award.points * settled
    # The judge has counted the next tile.
    uncounted = state.extra_tiles if awaits_tile(state) else state.extra_tiles[1:]
    for player in uncounted if odds.left else ():
        values[player] += TILE_WORTH
    for add_more in advice.adds:
        add_more(values, state, claims, time)
