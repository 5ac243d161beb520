"""Each player's chance of winning, from what anybody at the table could know."""

from collections.abc import Sequence
from math import isqrt

from carcanet.bots.judge import Judge, Position
from carcanet.bots.odds import ONE
from carcanet.engine import State

# The square of the doubt about a lead, in thousandths of a point: at the last tile, and more for each other.
_LAST_DOUBT, _DOUBT_A_TILE = 4 * ONE**2, 2 * ONE**2
# Odds are kept to this many parts, so that a far lead still differs from a farther one.
_FINE = 1 << 40


def winning_chances(state: State) -> list[int]:
    """For each player, in thousandths that add up to 1000. A tied game is shared."""
    if state.decision is None:
        return shares([int(score == max(state.scores)) for score in state.scores])
    return chances_of(Position(Judge(state), state).values, state.tiles_left)


def chances_of(values: Sequence[int], tiles_left: int) -> list[int]:
    """The same, from the final scores that the players can expect."""
    doubt, best = isqrt(_LAST_DOUBT + _DOUBT_A_TILE * tiles_left), max(values)
    return shares([_falling(best - value, doubt) for value in values])


def shares(odds: Sequence[int]) -> list[int]:
    """Thousandths in these proportions. What rounding leaves over goes to the largest."""
    parts = [ONE * one // sum(odds) for one in odds]
    parts[odds.index(max(odds))] += ONE - sum(parts)
    return parts


def _falling(gap: int, doubt: int) -> int:
    """Very nearly exp(-gap / doubt), in parts of _FINE."""
    odds = _FINE * 64 * doubt // (64 * doubt + gap)
    for _ in range(6):
        odds = odds * odds // _FINE
    return odds
