"""What shepherds and their flocks are worth."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.weights import ONE, weight
from carcanet.engine import Decision, Move, State
from carcanet.expansions import sheep

# The share of a flock that is likely to reach the stable.
_FLOCK = weight("sheep.flock", 800, 200)
_SHEPHERD_OUT = weight("sheep.shepherd out", 1000, 1000)


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    for field, shepherds in sheep.pastures(state).items():
        flock = sheep.sheep_of(state, [piece.owner for piece in shepherds])
        worth = (
            (flock * claims.weights[_FLOCK] + claims.weights[_SHEPHERD_OUT]) * time // ONE
            if field.open_ends
            else flock * ONE
        )
        for piece in shepherds:
            values[piece.owner] += worth


def _is_promising(state: State, way: Move) -> bool:
    """Whether it extends the field of the player's shepherd."""
    assert way.cell is not None
    if not (shepherds := sheep.fellow_shepherds(state, state.active)):
        return False
    return state.board.feature(shepherds[0].spot) in map(state.board.feature, state.board.facing(way.cell))


def _shortlist(state: State, decision: Decision, moves: list[Move]) -> list[Move]:
    """Open fields are all worth the same to `_add`, and the widest is the likeliest to be extended."""
    ends = {
        move: state.board.feature(move.spot).open_ends
        for move in moves
        if move.what == sheep.SHEPHERD and move.verb == "place"
    }
    widest = max(ends, key=ends.__getitem__, default=None)
    return [move for move in moves if move == widest or not ends.get(move)]


ADVICE = Advice(_add, shortlist=_shortlist, promising=_is_promising)
