"""What the abbey, the mayor, the wagon and the barn are worth, kept or played."""

from carcanet.bots.advice import TILE_WORTH, Advice, Claims, add_specialist
from carcanet.bots.odds import ONE
from carcanet.engine import Move, Spot, State
from carcanet.engine.flow import PLACE
from carcanet.engine.scoring import cities_beside
from carcanet.expansions import mayor, mayor_abbeys

_ABBEY_IN_HAND, _BARN_IN_HAND, _MAYOR_AT_HOME, _WAGON_AT_HOME = TILE_WORTH + 5000, 9000, 1500, 1500
# What an open city beside its field may yet bring a barn; and each open half-side, up to so many.
_OPEN_CITY, _OPEN_EDGE, _WIDE_OPEN = 1800, 300, 20
# The easy bot keeps its barn for a field with so many cities, until so few tiles are left.
_GOOD_FIELD, _LATE = 3, 15


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    add_specialist(values, state, claims, mayor.MAYOR, _MAYOR_AT_HOME * time // ONE)
    add_specialist(values, state, claims, mayor.WAGON, _WAGON_AT_HOME * time // ONE)
    for player in state[mayor_abbeys.PLAYED]:
        values[player] -= _ABBEY_IN_HAND * time // ONE
    for piece in state.pieces:
        if piece.figure == mayor.BARN:
            # The judge discounts what the end would pay, but nothing can take a barn's points away.
            discount = _barn_now(state, piece.spot) * time * 2 // (3 * ONE)
            values[piece.owner] += discount + _barn_later(state, piece.spot, time)
    # A tile that has only been sketched in may make a corner for one.
    if state.new_cell is not None and state.next_step <= state.rules.steps_before[PLACE + 1]:
        spots = [move.spot for move in state.rules.part(mayor.Mayor).actions(state)]
        values[state.active] += max([0, *(_barn_now(state, s) + _barn_later(state, s, time) for s in spots)])


def _barn_now(state: State, spot: Spot) -> int:
    return cities_beside(state, state.board.feature(spot)) * mayor.BARN_EACH_CITY * ONE


def _barn_later(state: State, spot: Spot, time: int) -> int:
    """What its field may yet gain, less the chance of a better one."""
    board = state.board
    field = board.feature(spot)
    beside = [Spot(part.cell, city) for part in field.spots for city in board.segment(part).cities]
    unfinished = sum(bool(city.open_ends) for city in set(map(board.feature, beside)))
    growth = unfinished * _OPEN_CITY + min(field.open_ends, _WIDE_OPEN) * _OPEN_EDGE
    return (growth - _BARN_IN_HAND) * time // ONE


def _is_foolish(state: State, move: Move) -> bool:
    if move.verb != "place" or move.what not in (mayor.MAYOR, mayor.BARN):
        return False
    feature = state.board.feature(move.spot)
    if move.what == mayor.MAYOR:
        return not state.board.count_marks(feature, "shield")
    return cities_beside(state, feature) < _GOOD_FIELD and state.tiles_left > _LATE


ADVICE = Advice(_add, foolish=_is_foolish)
