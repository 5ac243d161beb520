"""What a follower waiting in Carcassonne may come to share."""

from carcanet.bots.advice import Advice, Claims
from carcanet.bots.features.leads import Teams
from carcanet.bots.judging.distinct_moves import one_for_each_feature
from carcanet.bots.weights import ONE, weight
from carcanet.engine import PASS, Move, Piece, Spot, State, scores_if_ended
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD
from carcanet.expansions import count

# For a player's first follower in each quarter. A second is worth a third of it.
_GUESSES = {CITY: 6500, ROAD: 2500, MONASTERY: 5000, FIELD: 7000}
_WAITING = {kind: weight(f"count.waiting for a {kind}", guess) for kind, guess in _GUESSES.items()}
# With so many turns left, the count is as likely to move again as not.
_COUNT_STAYS = 10 * ONE
_AT_THE_WALL = [
    Spot(cell, index)
    for cell, design in count.CELLS.items()
    for index, segment in enumerate(design.segments)
    if "carcassonne" in segment.marks
]
_AT_HOME = 350
# The easy bot sends one in only while it has so many at home.
_PLENTY = 4


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    seen = set()
    for piece in claims.on_sites(count.QUARTER):
        kind = state.board.segment(piece.spot).marks[0]
        barred = kind == state[count.COUNT]
        worth = claims.weights[_WAITING[kind]] * time // (2 * ONE if barred else ONE)
        if kind == FIELD:
            best = claims.best_field(piece.owner, set(map(state.board.feature, _AT_THE_WALL)))
            worth = max(worth, best * _market_opens(barred, claims) // ONE)
        values[piece.owner] += worth // 3 if (piece.owner, kind) in seen else worth
        seen.add((piece.owner, kind))


def _market_opens(barred: bool, claims: Claims) -> int:
    """The chance that the count is elsewhere at the end."""
    turns = claims.weights.turns
    moved = ONE * turns // (turns + _COUNT_STAYS)
    return moved // 2 + (0 if barred else ONE - moved)


def _best_field(state: State) -> Move:
    assert state.decision is not None
    me = state.decision.player
    assert me is not None

    def ending(move: Move) -> int:
        after = state.copy()
        if move != PASS:
            after.put(Piece(move.spot, me, move.what))
        return Teams(state).lead([ONE * score for score in scores_if_ended(after)], me)

    # Passing comes last, because a follower that gains nothing alone may do so with the next.
    return max(reversed(one_for_each_feature(state, state.decision.moves)), key=ending)


def _is_foolish(state: State, move: Move) -> bool:
    if move.verb != "enter":
        return False
    return sum(state.supply[state.active, name] for name in state.ordinary_spares(state.active)) < _PLENTY


ADVICE = Advice(
    _add,
    searched=[count.MOVE_COUNT],
    routine=[count.ENTER],
    decides={count.LEAVE_MARKET: _best_field},
    foolish=_is_foolish,
    at_home={count.QUARTER: _AT_HOME},
)
