"""What the abbey, the mayor, the wagon and the barn are worth, kept or played."""

from carcanet.bots.advice import Advice, Claims, add_specialist
from carcanet.bots.features.profiles import Keeper, Prizes
from carcanet.bots.features.prospects import EACH_CITY
from carcanet.bots.weights import ONE, Weights, weight
from carcanet.engine import Expansion, Move, State
from carcanet.engine.board import Feature
from carcanet.engine.scoring import cities_beside
from carcanet.engine.tiles import FIELD
from carcanet.expansions import mayor, mayor_abbeys

_ABBEY_IN_HAND = weight("mayor.abbey in hand", 8000)
_BARN_IN_HAND = weight("mayor.barn in hand", 9000)
_MAYOR_AT_HOME = weight("mayor.mayor at home", 1500, 1500)
_WAGON_AT_HOME = weight("mayor.wagon at home", 1500, 1500)
# What a barn may yet gain from each open half-side of its field, up to a limit.
_OPEN_EDGE = weight("mayor.open edge", 300)
_WIDE_OPEN = 20
# The easy bot keeps its barn for a field with so many cities, until so few tiles are left.
_GOOD_FIELD, _LATE = 3, 15


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    add_specialist(values, state, claims, mayor.MAYOR, claims.weights[_MAYOR_AT_HOME] * time // ONE)
    add_specialist(values, state, claims, mayor.WAGON, claims.weights[_WAGON_AT_HOME] * time // ONE)
    for player in state[mayor_abbeys.PLAYED]:
        values[player] -= claims.weights[_ABBEY_IN_HAND] * time // ONE
    for piece in state.pieces:
        if piece.figure == mayor.BARN:
            values[piece.owner] += _barn(state, claims, state.board.feature(piece.spot), time)
    if (spot := state[mayor.NEW_BARN]) and (claim := claims.get(state.board.feature(spot))):
        # The farmers whom a new barn sends home are paid in full.
        for owner in claim.owners:
            values[owner] += claim.prospect.value * (EACH_CITY // mayor.JOINED_EACH_CITY - 1)


def _prizes(prizes: Prizes, state: State, weights: Weights) -> None:
    for piece in state.pieces:
        if piece.figure == mayor.BARN:
            prizes.keepers[piece.spot] = Keeper(piece.owner, mayor.BARN_EACH_CITY, mayor.JOINED_EACH_CITY)


def _barn(state: State, claims: Claims, field: Feature, time: int) -> int:
    """What it earns besides its field's cities, less the chance of a better field."""
    w = claims.weights
    more = sum([part.more_cities(state, field) for part in state.rules.having[Expansion.more_cities]])
    growth = min(field.open_ends, _WIDE_OPEN) * w[_OPEN_EDGE]
    return more * mayor.BARN_EACH_CITY * ONE + (growth - w[_BARN_IN_HAND]) * time // ONE


def _is_promising(state: State, way: Move) -> bool:
    """Whether it fills the last of four squares, between two sides of a field that is good for a barn."""
    assert way.cell is not None
    if not state.supply[state.active, mayor.BARN]:
        return False
    board, (x, y) = state.board, way.cell
    needs = board.frontier[way.cell]
    if not any(
        all(c in board.tiles for c in ((x + a, y), (x, y + b), (x + a, y + b)))
        for a in (-1, 1)
        for b in (-1, 1)
    ):
        return False
    fields = [feature for feature in map(board.feature, board.facing(way.cell)) if feature.kind == FIELD]
    return needs.count("F") + needs.count("R") > 1 and any(
        cities_beside(state, f) > 1 for f in dict.fromkeys(fields)
    )


def _is_foolish(state: State, move: Move) -> bool:
    if move.verb != "place" or move.what not in (mayor.MAYOR, mayor.BARN):
        return False
    feature = state.board.feature(move.spot)
    if move.what == mayor.MAYOR:
        return not state.board.count_marks(feature, "shield")
    return cities_beside(state, feature) < _GOOD_FIELD and state.tiles_left > _LATE


ADVICE = Advice(_add, foolish=_is_foolish, prizes=_prizes, promising=_is_promising, values_the_end=True)
