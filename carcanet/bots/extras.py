"""What the expansions' figures and tokens add to a position, in thousandths of a point.

What they change in a feature's worth needs nothing here, for that is asked of the rules.
"""

from carcanet.bots.advice import TILE_WORTH, Claims, adviser
from carcanet.bots.odds import ONE, Odds
from carcanet.engine import State
from carcanet.engine.expansion import Expansion

# Figures and tokens are worth half as much with so many turns left.
_FEW_TURNS = 2 * ONE


def charms(state: State) -> object:
    """All but the tiles that bears on what a road, city or monastery pays."""
    if not state.slots:
        return None
    slots = adviser(state.rules).charms
    return tuple(state.slots.items() if slots is None else map(state.slots.get, slots))


def add(values: list[int], state: State, claims: Claims, odds: Odds) -> None:
    """Adds to each player's value. `time` is near ONE for most of the game, and falls to 0 at its end."""
    time = ONE * odds.turns // (odds.turns + _FEW_TURNS)
    # What the end would pay is not settled until late.
    settled = ONE - time * 2 // 3
    for part in state.rules.having[Expansion.final_awards]:
        for award in part.final_awards(state):
            values[award.player] += award.points * settled
    for player in state.extra_tiles if odds.left else ():
        values[player] += TILE_WORTH
    for add_more in adviser(state.rules).adds:
        add_more(values, state, claims, time)
