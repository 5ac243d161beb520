"""What the abbey, the mayor, the wagon and the barn are worth, kept or played."""

from carcanet.bots.advice import TILE_WORTH, Advice, Claims, add_specialist
from carcanet.bots.odds import ONE
from carcanet.engine import Move, Spot, State
from carcanet.engine.scoring import cities_beside
from carcanet.expansions import mayor, mayor_abbeys

_ABBEY_IN_HAND, _BARN_IN_HAND, _MAYOR_AT_HOME, _WAGON_AT_HOME = TILE_WORTH + 5000, 15000, 1500, 1500
# What an open city beside its field may yet bring a barn.
_OPEN_CITY = 1800
# The easy bot keeps its barn for a field with so many cities, until so few tiles are left.
_GOOD_FIELD, _LATE = 3, 15


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    add_specialist(values, state, claims, mayor.MAYOR, _MAYOR_AT_HOME * time // ONE)
    add_specialist(values, state, claims, mayor.WAGON, _WAGON_AT_HOME * time // ONE)
    for player in state[mayor_abbeys.PLAYED]:
        values[player] -= _ABBEY_IN_HAND * time // ONE
    board = state.board
    for piece in state.pieces:
        if piece.figure == mayor.BARN:
            field = board.feature(piece.spot)
            beside = [Spot(spot.cell, city) for spot in field.spots for city in board.segment(spot).cities]
            unfinished = sum(bool(city.open_ends) for city in set(map(board.feature, beside)))
            # The judge discounts what the end would pay, but nothing can take a barn's points away.
            sure = cities_beside(state, field) * mayor.BARN_EACH_CITY * ONE * 2 // 3
            values[piece.owner] += (sure + unfinished * _OPEN_CITY - _BARN_IN_HAND) * time // ONE


def _is_foolish(state: State, move: Move) -> bool:
    if move.verb != "place" or move.what not in (mayor.MAYOR, mayor.BARN):
        return False
    feature = state.board.feature(move.spot)
    if move.what == mayor.MAYOR:
        return not state.board.count_marks(feature, "shield")
    return cities_beside(state, feature) < _GOOD_FIELD and state.tiles_left > _LATE


ADVICE = Advice(_add, foolish=_is_foolish)
