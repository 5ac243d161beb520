"""What ingots are worth, held or still to be won."""

from carcanet.bots.advice import Advice, Claims, time_left
from carcanet.bots.features.odds import to_be_drawn
from carcanet.bots.features.profiles import Prizes
from carcanet.bots.weights import ONE, Weights, timed, weight
from carcanet.engine import State
from carcanet.expansions import gold

# The share of the unclaimed ingots that somebody will win.
_WON = weight("gold.won", timed(600), 250)
# What an ingot on the board counts for, against one that is held.
_ON_BOARD = weight("gold.on the board", timed(750), 300)
_HELD = weight("gold.held", timed(0), 1000, signed=True)
# With this many ingots still to come to a player, their final number is quite uncertain.
_OPEN = 2 * ONE


def _pays(ingots: int) -> int:
    return ONE * ingots * min(4, (ingots + 2) // 3)


def _pays_about(ingots: int) -> int:
    """What ingots pay at the end, as a smooth curve, for thousandths of an ingot."""
    return 4 * ingots if ingots > 10 * ONE else (ingots * ingots // ONE * 350 + ingots * 500) // ONE


def _to_come(state: State, weights: Weights) -> int:
    """How many more each player can expect, in thousandths."""
    left = 2 * to_be_drawn(state, gold.TILES) + ONE * len(state[gold.ON_BOARD])
    return left * weights[_WON] * time_left(weights.turns) // (ONE * ONE * state.players)


def _worth(held: int, to_come: int) -> int:
    unsure = min(ONE, ONE * to_come // _OPEN)
    return (_pays(held) * (ONE - unsure) + _pays_about(held * ONE + to_come) * unsure) // ONE


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    to_come = _to_come(state, claims.weights)
    for player in range(state.players):
        held = state[gold.HELD].count(player)
        values[player] += _worth(held, to_come) + held * claims.weights[_HELD] * time // ONE


def _prizes(prizes: Prizes, state: State, weights: Weights) -> None:
    if cells := state[gold.ON_BOARD]:
        held = ONE * len(state[gold.HELD]) // state.players + _to_come(state, weights)
        each = (_pays_about(held + ONE) - _pays_about(held)) * weights[_ON_BOARD] // ONE
        for cell in cells:
            prizes.on_cells[cell] = prizes.on_cells.get(cell, 0) + each


ADVICE = Advice(_add, has_opinion=True, routine=[gold.PUT_INGOT], prizes=_prizes, values_the_end=True)
