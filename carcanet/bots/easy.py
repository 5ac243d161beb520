"""The easy bot: the move after which it would be furthest ahead if the game ended."""

from carcanet.engine import Decision, Move, State
from carcanet.engine.chance import Generator
from carcanet.engine.scoring import scores_if_ended

# Gains are in these parts of a point, so that an average over chance stays an integer.
_PARTS = 360
# How many of its own later decisions it follows; a chain of messages could go on for long.
_MAX_DEPTH = 8


def best_immediate_gain(state: State, generator: Generator) -> Move:
    decision = state.decision
    assert decision is not None
    assert decision.player is not None
    if len(decision.moves) == 1:
        return decision.moves[0]
    gains = [_gain(state, move, decision.player, _MAX_DEPTH, weigh_chance=True) for move in decision.moves]
    best = max(gains)
    return generator.choice([move for move, gain in zip(decision.moves, gains, strict=True) if gain == best])


def _gain(before: State, move: Move, me: int, depth: int, weigh_chance: bool) -> int:
    """The lead after a move and what follows from it on the same tile."""
    state = before.copy()
    state.apply(move)
    decision = state.decision
    if decision is None or depth == 0 or decision.kind == "draw":
        return _lead(state, me)
    if decision.player is None:
        if not weigh_chance:
            return _lead(state, me)
        gains = [_gain(state, outcome, me, depth - 1, False) for outcome in decision.moves]
        return sum(g * w for g, w in zip(gains, decision.weights, strict=True)) // sum(decision.weights)
    # Points still being paid count, whoever is choosing the counter.
    if decision.player != me and decision.kind != "counter":
        return _lead(state, me)
    return max(_gain(state, later, me, depth - 1, False) for later in _worth_trying(state, decision))


def _worth_trying(state: State, decision: Decision) -> list[Move]:
    """Looking ahead, it weighs only where a follower could go on the tile; else it takes the first choice."""
    first, *others = decision.moves
    if decision.kind == "land":
        return [first, *others]
    if decision.kind != "action":
        return [first]
    figure = state.spare_followers(state.active)[:1]
    return [
        first,
        *(m for m in others if m.verb == "place" and m.cell == state.new_cell and m.what in figure),
    ]


def _lead(state: State, me: int) -> int:
    scores = scores_if_ended(state)
    return (scores.pop(me) - max(scores)) * _PARTS
