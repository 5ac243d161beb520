"""What bridges and castles are worth, kept or built."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.expansions import bridges_bazaars as bidding
from carcanet.bots.odds import ONE
from carcanet.engine import PASS, Move, State
from carcanet.engine.scoring import owners
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.expansions import bridges
from carcanet.expansions import bridges_bazaars as bazaars
from carcanet.expansions import bridges_castles as castles

_BRIDGE_IN_HAND, _CASTLE_IN_HAND = 2500, 800
# What a castle can expect from features that nobody has begun or claimed.
_CASTLE, _CASTLE_AT_HOME = 5500, 700
# The easy bot builds castles while so many tiles are left.
_EARLY = 30


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for _, _, builder in state[bridges.BRIDGES]:
        values[builder] -= _BRIDGE_IN_HAND * time // ONE
    for _, builder in state[castles.CASTLES]:
        values[builder] -= _CASTLE_IN_HAND * time // ONE
    for castle in castles.waiting(state):
        fief = castles.fief(castle)
        near = [claim.prospect for feature, claim in claims.items() if not feature.cells.isdisjoint(fief)]
        best = max((prospect.value * prospect.completes // ONE for prospect in near), default=0)
        for owner in owners(state, state.occupied(sites=True)[castle]):
            values[owner] += max(best, (_CASTLE + best // 2) * time // ONE)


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
        bridges.KEEP_OR_DISCARD: lambda state: bridges.KEEP,
        bazaars.PICK: bidding.pick,
        bazaars.OPEN: bidding.open_bidding,
        bazaars.RAISE: bidding.bid,
        bazaars.BUY_OR_SELL: bidding.buy_or_sell,
    },
    foolish=_is_foolish,
    at_home={castles.CASTLE: _CASTLE_AT_HOME},
)
