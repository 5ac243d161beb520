"""What floors and prisoners are worth, and the risk of standing near a tower."""

from functools import lru_cache

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import PASS, Cell, Decision, Move, State
from carcanet.expansions import tower

_FLOOR_IN_HAND = weight("tower.floor in hand", 900, 800)
_PRISONER = weight("tower.prisoner", 1200, 1000)
# The chance that a follower is captured, if one more floor would reach it.
_CAPTURED = weight("tower.captured", 300)
# The easy bot pays a ransom only with so few followers at home, and so many tiles to come.
_SHORT, _TILES_TO_COME = 1, 10


@lru_cache(maxsize=64)
def _in_reach(towers: tuple[tuple[Cell, int], ...]) -> set[Cell]:
    return {cell for base, height in towers for cell in tower.reach(base, height)}


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    floors = [tower.floors_left(state, player) for player in range(state.players)]
    for player, left in enumerate(floors):
        values[player] += left * claims.weights[_FLOOR_IN_HAND] * time // ONE
    for prisoner in state[tower.PRISONERS]:
        values[prisoner.holder] += claims.weights[_PRISONER] * time // ONE
    if not any(floors):
        return
    heights = tower.heights(state)
    cells = _in_reach(tuple([(spot.cell, heights[spot.cell] + 1) for spot in tower.open_towers(state)]))
    for claim in claims.values():
        for piece in claim.followers:
            if piece.spot.cell in cells and piece.owner in claim.owners and sum(floors) > floors[piece.owner]:
                share = claim.prospect.value // len(claim.followers) if claim.prospect.gaps else 0
                values[piece.owner] -= claims.weights[_CAPTURED] * share * time // ONE**2


def _is_pointless(state: State, move: Move) -> bool:
    """A floor that reaches no rival, or a guard on a tower that threatens none of one's own."""
    guards = move.verb == "place" and state.board.segment(move.spot).kind == tower.TOWER
    if move.cell is None or not (guards or move.verb == "floor"):
        return False
    reached = tower.in_reach(state, move.cell, tower.heights(state)[move.cell] + 1)
    return not any((piece.owner == state.active) == guards for piece in reached)


def _shortlist(state: State, decision: Decision, moves: list[Move]) -> list[Move]:
    return [move for move in moves if not _is_pointless(state, move)]


def _is_foolish(state: State, move: Move) -> bool:
    assert state.decision is not None
    if state.decision.kind == tower.PAY_RANSOM.name:
        at_home = sum(state.supply[state.active, name] for name in state.ordinary_spares(state.active))
        return (move == PASS) == (at_home <= _SHORT and state.tiles_left >= _TILES_TO_COME)
    if move.verb == "capture":
        return move.player == state.active
    # It would never see the point of a guard.
    guards = move.verb == "place" and state.board.segment(move.spot).kind == tower.TOWER
    return guards or _is_pointless(state, move)


ADVICE = Advice(
    _add,
    shortlist=_shortlist,
    routine=[tower.PAY_RANSOM, tower.EXCHANGE],
    searched=[tower.CAPTURE],
    foolish=_is_foolish,
)
