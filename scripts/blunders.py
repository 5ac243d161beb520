"""Blunders to plant in a good game. Each is known by the rules alone, never by the bots' judge."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from carcanet.bots import choose
from carcanet.engine import PASS, Move, Setup, Spot, State
from carcanet.engine.aids import appraise, tiles_that_fit
from carcanet.engine.scoring import owners
from carcanet.engine.tiles import CITY, FIELD
from carcanet.expansions import new_game
from carcanet.records import COLOURS, GamePosition
from carcanet.records.dictation import to_seed
from protocol.wire.position import Deal, FormerSeat, Position

# What a large city would pay if it were completed as it stands.
_LARGE_CITY = 8
_EARLY_TILES_LEFT = 15


class Planted(NamedTuple):
    position: GamePosition
    player: int
    move: int
    """How many moves come before the blunder."""


def _laid(state: State) -> Iterator[tuple[list[Move], State]]:
    """Each way to lay the tile with no follower, and the state after it."""
    assert state.decision is not None
    for way in state.decision.moves:
        after, moves = state.copy(), [way]
        after.apply(way)
        if after.decision and after.decision.kind == "action":
            after.apply(PASS)
            moves.append(PASS)
        yield moves, after


def _large_cities(state: State, own: bool) -> Iterator[Spot]:
    """A follower's place on each that only the active player owns, or that only others own."""
    for feature, followers in state.occupied().items():
        holders, spot = owners(state, followers), followers[0].spot
        held = holders == [state.active] if own else state.active not in holders
        if held and feature.kind == CITY and (appraise(state, spot).completed or 0) >= _LARGE_CITY:
            yield spot


def leave_a_city_open(state: State) -> list[Move] | None:
    """The tile would complete a large city of the player's, and goes where it does nothing."""
    for city in _large_cities(state, own=True):
        ways = list(_laid(state))
        if any(appraise(after, city).is_complete for _, after in ways):
            before = state.board.feature(city)
            idle = (
                m for m, after in ways if after.board.feature(city) is before and after.scores == state.scores
            )
            return next(idle, None)
    return None


def complete_a_rivals_city(state: State) -> list[Move] | None:
    for city in _large_cities(state, own=False):
        for moves, after in _laid(state):
            if appraise(after, city).is_complete and after.scores[state.active] == state.scores[state.active]:
                return moves
    return None


def wall_in_a_city(state: State) -> list[Move] | None:
    """No tile fits a gap in the player's own large city any more."""

    def is_dead(state: State, city: Spot) -> bool:
        board = state.board
        feature = board.feature(city)
        gaps = (cell for cell in board.frontier if feature in map(board.feature, board.facing(cell)))
        return any(not tiles_that_fit(state, cell) for cell in gaps)

    for city in _large_cities(state, own=True):
        if state.tiles_left >= _EARLY_TILES_LEFT and not is_dead(state, city):
            return next((moves for moves, after in _laid(state) if is_dead(after, city)), None)
    return None


def waste_a_last_farmer(state: State) -> list[Move] | None:
    """One of the last two followers goes for good to a field that touches no city."""
    assert state.decision is not None
    if state.tiles_left < _EARLY_TILES_LEFT or not 0 < state.supply[state.active, "follower"] <= 2:
        return None
    for way in state.decision.moves:
        after = state.copy()
        after.apply(way)
        for move in after.decision.moves if after.decision and after.decision.kind == "action" else ():
            if move.verb != "place" or (field := after.board.feature(move.spot)).kind != FIELD:
                continue
            if not any(after.board.segment(spot).cities for spot in field.spots):
                return [way, move]
    return None


Blunder = Callable[[State], list[Move] | None]
BLUNDERS: tuple[Blunder, ...] = (
    leave_a_city_open,
    complete_a_rivals_city,
    wall_in_a_city,
    waste_a_last_farmer,
)


def position_of(setup: Setup, players: int, seed: bytes, moves: list[Move]) -> GamePosition:
    seats = tuple(FormerSeat(colour.capitalize(), colour, None) for colour in COLOURS[:players])
    return GamePosition(
        "Self-play", setup, Position(seats, (Deal(to_seed(seed, ()), tuple(map(str, moves))),))
    )


def plant(blunder: Blunder, setup: Setup, level: str, players: int, seed: bytes) -> Planted | None:
    """A game between bots, one of whom makes the blunder at the first chance. None if there was none."""
    game = new_game(setup, players, seed)
    moves: list[Move] = []
    planted = None
    while (decision := game.decision) is not None:
        turn = blunder(game.state) if planted is None and decision.kind == "tile" else None
        if turn:
            planted = game.state.active, len(moves)
        for move in turn or [choose(level, game.state, seed + len(moves).to_bytes(2))]:
            game.apply(move)
            moves.append(move)
    return planted and Planted(position_of(setup, players, seed, moves), *planted)
