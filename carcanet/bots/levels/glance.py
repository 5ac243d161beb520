"""The few moves that catch a beginner's eye, where expansions offer too many to try."""

from collections.abc import Sequence

from carcanet.engine import PASS, Move, State
from carcanet.engine.awards import total
from carcanet.engine.board import Board, Feature
from carcanet.engine.chance import Generator
from carcanet.engine.scoring import worth
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import CITY, ENCIRCLED, ROAD

# How many it tries of the moves that it can size up at a glance, and of the others.
_BEST, _OTHERS = 3, 3


def eye_catching(state: State, moves: Sequence[Move], generator: Generator) -> list[Move]:
    if len(moves) <= _BEST + _OTHERS:
        return list(moves)
    # In a random order, so that no side of the board is favoured.
    shuffled = sorted(moves, key=lambda move: generator.below(1 << 30))
    points = {move: _at_a_glance(state, move) for move in shuffled if move != PASS}
    sized_up = {move: gain for move, gain in points.items() if gain is not None}
    best = sorted(sized_up, key=lambda move: -sized_up[move])[:_BEST]
    others = [move for move in points if move not in sized_up][:_OTHERS]
    return [move for move in moves if move == PASS or move in best or move in others]


def _at_a_glance(state: State, move: Move) -> int | None:
    """Roughly the points that it leads to, for a tile that simply fits or a follower. Otherwise None."""
    board, design, me = state.board, state.drawn, state.active
    if move.verb == "place" and move.what in state.rules.strengths:
        feature = board.feature(move.spot)
        return total(worth(state, feature, me, board.is_complete(feature)))
    if move.verb != "tile" or design is None or move.cell is None:
        return None
    if move.turns not in FITTING_TURNS[design][board.frontier[move.cell]]:
        return None
    board, followers = board.copy(), state.followers()
    board.lay(move.cell, design, move.turns or 0)
    under = board.features_under(followers)
    ours = next(team for team in state.teams if me in team)
    claims = {(feature, piece.owner in ours) for feature, piece in zip(under, followers, strict=True)}
    vacant = [_size(board, feature) for feature in board.features_on(move.cell) if feature not in under]
    gain = sum([_size(board, feature) * (1 if is_ours else -1) for feature, is_ours in claims])
    return gain + (max(vacant, default=0) if state.spare_followers(me) else 0)


def _size(board: Board, feature: Feature) -> int:
    if feature.kind in ENCIRCLED:
        return 1 + len(board.around(feature.spots[0].cell))
    if feature.kind == CITY and not feature.open_ends:
        return 2 * len(feature.spots)
    return len(feature.spots) if feature.kind in (CITY, ROAD) else 0
