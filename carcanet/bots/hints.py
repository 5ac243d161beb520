"""A suggested move, and something true to say for it."""

from collections.abc import Iterator
from typing import NamedTuple

from carcanet.bots.advice import adviser
from carcanet.bots.levels import choose
from carcanet.engine import Move, State
from carcanet.engine.awards import FINAL, total
from carcanet.engine.base_game import LAY_TILE, TAKE_ACTION
from carcanet.engine.board import Board, Feature
from carcanet.engine.events import Event, Put, Scored
from carcanet.engine.grid import AROUND, BESIDE, Cell
from carcanet.engine.moves import PASS
from carcanet.engine.scoring import final_awards, owners, scores_if_ended, worth
from carcanet.engine.shapes import FITTING_TURNS, SIDE_OF_PORT
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, ROAD

# Each with what `points` then means. "Worth" is what the end of the game would pay.
HINT_REASONS = (
    "scores-now",  # paid to the player on this tile
    "joins",  # the worth of an opponent's feature that the player comes to share or own
    "farm",  # added to the worth of the player's fields
    "claims",  # the worth of the road, city or monastery that a new follower takes
    "builds",  # added to the worth of the player's roads, cities and monasteries
    "sets-back",  # taken from the worth of what an opponent holds
    "blocks",  # the worth of an opponent's feature with a gap that at most half as many tiles now fit
    "keeps-follower",  # 0: a follower could be placed, and stays in the supply
    "best-of-the-rest",  # 0: none of the above holds
)
_LEVEL = "hard"


class Hint(NamedTuple):
    moves: tuple[Move, ...]
    """The suggested move, and the rest of the turn's that go with the tile. They follow one another, and
    end where chance or another player comes in."""
    why: str
    """One of HINT_REASONS."""
    points: int


class _FollowedMove(NamedTuple):
    moves: tuple[Move, ...]
    gains: list[tuple[str, int]]
    declines_follower: bool


def hint(state: State) -> Hint:
    """Advice for whoever must decide now. It leaves the state alone, and repeats for the same state."""
    move, decision = choose(_LEVEL, state, b"hint"), state.decision
    assert decision is not None
    moves, gains, declines = _follow(state, move)
    other = next((other for other in decision.moves if other != move), None)
    if not state.rules.decisions[decision.kind].picks_tile and decision.kind != LAY_TILE.name and other:
        # What the tile brings in any case is no reason for this move.
        anyway = _follow(state, other).gains
        gains = [gain for gain in gains if gain not in anyway]
    fallback = ("keeps-follower" if declines else "best-of-the-rest", 0)
    return Hint(moves, *max(gains, key=_weight, default=fallback))


def _follow(state: State, move: Move) -> _FollowedMove:
    """Plays on as far as the player can count on it: with no luck, and no opponent's goodwill."""
    assert state.decision is not None
    me, kinds = state.decision.player, state.rules.decisions
    assert me is not None
    in_a_row = kinds[state.decision.kind].lays_tile or kinds[state.decision.kind].with_tile
    picks = kinds[state.decision.kind].picks_tile
    moves, declines, after = [move], _declines_follower(state, move), state.copy()
    events = after.apply(move)
    while (decision := after.decision) is not None:
        lays_pick = picks and len(moves) == 1 and decision.kind == LAY_TILE.name
        in_a_row = in_a_row and decision.player == me and (kinds[decision.kind].with_tile or lays_pick)
        foreseen = decision.player == me or decision.kind in adviser(state.rules).routine
        if not (in_a_row or (foreseen and after.new_cell is not None)):
            break
        later = choose(_LEVEL, after, b"hint")
        if in_a_row:
            moves.append(later)
            declines |= decision.kind == TAKE_ACTION.name and _declines_follower(after, later)
        events = events + after.apply(later)
    return _FollowedMove(
        tuple(moves), [gain for gain in _gains(state, after, me, events) if gain[1] > 0], declines
    )


def _weight(gain: tuple[str, int]) -> int:
    """Points in hand count double, and a block, which takes nothing for sure, half."""
    why, points = gain
    return points * {"scores-now": 4, "blocks": 1}.get(why, 2)


def _declines_follower(state: State, move: Move) -> bool:
    assert state.decision is not None
    strengths = state.rules.strengths
    return move == PASS and any(m.verb == "place" and m.what in strengths for m in state.decision.moves)


def _gains(before: State, after: State, me: int, events: list[Event]) -> Iterator[tuple[str, int]]:
    """Every reason that could be given, with its points. One holds if they are more than 0."""
    paid = [event.award for event in events if isinstance(event, Scored)]
    yield "scores-now", sum(award.points for award in paid if award.player == me and award.occasion != FINAL)
    mine, ours = _owned(after, me), next(team for team in before.teams if me in team)
    for feature, followers in before.occupied().items():
        if any(owner in ours for owner in owners(before, followers)):
            continue
        grown = after.board.feature(followers[0].spot)
        if grown in mine:
            yield "joins", total(worth(after, grown, me, completed=False))
        elif feature.kind != FIELD and 2 * _fitting(after, grown) <= _fitting(before, feature) > 0:
            yield "blocks", total(worth(before, feature, followers[0].owner, completed=False))
    (fields, others), (fields_before, others_before) = _worth(after, me), _worth(before, me)
    yield "farm", fields - fields_before
    for event in events:
        if isinstance(event, Put) and event.piece.owner == me:
            feature = after.board.feature(event.piece.spot)
            if feature.kind != FIELD and after.occupied().get(feature) == [event.piece]:
                yield "claims", total(worth(after, feature, me, completed=False))
    yield "builds", others - others_before
    for player, (was, now) in enumerate(zip(scores_if_ended(before), scores_if_ended(after), strict=True)):
        if player not in ours:
            yield "sets-back", was - now


def _owned(state: State, player: int) -> list[Feature]:
    return [feature for feature, followers in state.occupied().items() if player in owners(state, followers)]


def _worth(state: State, player: int) -> tuple[int, int]:
    """The worth of a player's fields, and of their other features."""
    awards = [award for award in final_awards(state) if award.player == player and award.spot is not None]
    fields = sum(award.points for award in awards if award.source == FIELD)
    return fields, sum(award.points for award in awards if award.source in (ROAD, CITY, *ENCIRCLED))


def _fitting(state: State, feature: Feature) -> int:
    """How many unseen tiles fit the feature's most awkward gap."""
    frontier, unseen = state.board.frontier, state.deck.unseen if state.deck else {}
    counts = [
        sum(count for design, count in unseen.items() if FITTING_TURNS[design][frontier[cell]])
        for cell in _gaps(state.board, feature)
        if cell in frontier
    ]
    return min(counts, default=sum(unseen.values()))


def _gaps(board: Board, feature: Feature) -> list[Cell]:
    if feature.kind in ENCIRCLED:
        return list(AROUND[feature.spots[0].cell])
    return [
        BESIDE[cell][SIDE_OF_PORT[port]]
        for cell, index in feature.spots
        for port in board.tiles[cell].shape.ports[index]
    ]
