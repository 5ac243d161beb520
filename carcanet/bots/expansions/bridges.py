"""What bridges and castles are worth, kept or built."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.expansions import bridges_bazaars as bidding
from carcanet.bots.judging.distinct_moves import distinct_ways
from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.options import play_through
from carcanet.bots.weights import ONE, weight
from carcanet.engine import PASS, Move, State
from carcanet.engine.scoring import owners
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.expansions import bridges
from carcanet.expansions import bridges_bazaars as bazaars
from carcanet.expansions import bridges_castles as castles

_BRIDGE_IN_HAND = weight("bridges.bridge in hand", 2500)
_CASTLE_IN_HAND = weight("bridges.castle in hand", 800, 1000)
# What a castle can expect from features that nobody has begun or claimed.
_CASTLE = weight("bridges.castle", 5500)
_CASTLE_AT_HOME = 700
# The easy bot builds castles while so many tiles are left.
_EARLY = 30
_SALE = (bazaars.OPEN, bazaars.RAISE, bazaars.BUY_OR_SELL)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for _, _, builder in state[bridges.BRIDGES]:
        values[builder] -= claims.weights[_BRIDGE_IN_HAND] * time // ONE
    for _, builder in state[castles.CASTLES]:
        values[builder] -= claims.weights[_CASTLE_IN_HAND] * time // ONE
    board = state.board
    for castle, followers in claims.sites(castles.CASTLE).items():
        fief = [
            one for cell in castles.fief(castle) if cell in board.tiles for one in board.features_on(cell)
        ]
        near = [claims[feature].prospect for feature in fief if feature in claims]
        best = max((prospect.value * prospect.completes // ONE for prospect in near), default=0)
        for owner in owners(state, followers):
            values[owner] += max(best, (claims.weights[_CASTLE] + best // 2) * time // ONE)


def _keep_or_discard(state: State) -> Move:
    """Whether the best that the tile can do, at the price of a bridge, beats drawing another."""
    judge, kept, discarded = Judge(state), state.copy(), state.copy()
    kept.apply(bridges.KEEP)
    discarded.apply(bridges.DISCARD)
    assert kept.decision is not None
    assert kept.drawn is not None
    ways = distinct_ways(kept.drawn, kept.decision.moves)
    best = max(option.value for option in play_through(judge, kept, ways))
    return bridges.KEEP if best >= judge.lead(discarded, state.active) else bridges.DISCARD


def _is_foolish(state: State, move: Move) -> bool:
    assert state.decision is not None
    if state.decision.kind == castles.BUILD_CASTLE.name:
        return (move == PASS) == (state.tiles_left >= _EARLY)
    if move.verb == "tile" and move.cell is not None and state.drawn is not None:
        # It would spend its bridges on the first stray point.
        fits = FITTING_TURNS[state.drawn][state.board.frontier[move.cell]]
        return move.turns not in fits and state.tiles_left >= _EARLY
    return move.verb == "bridge"


ADVICE = Advice(
    _add,
    routine=[bridges.BUILD_BRIDGE],
    horizon=[bazaars.DRAW_LOT],
    decides={
        bridges.KEEP_OR_DISCARD: _keep_or_discard,
        bazaars.PICK: bidding.pick,
        **dict.fromkeys(_SALE, bidding.answer),
    },
    appraises=dict.fromkeys(_SALE, bidding.appraise),
    foolish=_is_foolish,
    at_home={castles.CASTLE: _CASTLE_AT_HOME},
)
