"""Flier: a follower flies one to three tiles, and may land where others already stand."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece
from carcanet.engine.flow import Decision, DecisionKind, Task
from carcanet.engine.grid import Cell, towards, turned
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.state import State
from carcanet.engine.tiles import FIELD, read_tiles

TILES = read_tiles(
    "flier",
    """
    FFFF.1 1  field N E S W; +flight=NW
    FFFF.2 1  field N E S W; +flight=W
    FFRR   1  road S W; field SSW WSW; field N E SSE WNW; +flight=W
    FRFR.1 1  road E W; field N ENE WNW; field ESE S WSW; +flight=NW
    FRFR.2 1  road E W; field N ENE WNW; field ESE S WSW; +flight=W
    FRRF   1  road E S; field N ENE SSW W; field ESE SSE; +flight=NW
    RFFR   1  road N W; field NNW WNW; field NNE E S WSW; +flight=W
    RFRF   1  road N S; field NNW SSW W; field NNE E SSE; +flight=W
    """,
)
DISTANCES = (1, 2, 3)
_ROLLS = tuple(Move("roll", str(distance)) for distance in DISTANCES)


class Flight(NamedTuple):
    figure: str


class Landing(NamedTuple):
    figure: str
    cell: Cell


ROLL = DecisionKind("roll", {"roll": Chooses.NUMBER}, Flight)
LAND = DecisionKind("land", {"place": Chooses.FIGURE | Chooses.SPOT}, Landing)


class Flier(Expansion):
    name = "flier"
    tiles = TILES
    decisions = (ROLL, LAND)
    verbs: ClassVar = {"fly": Chooses.FIGURE}

    def actions(self, state: State) -> Iterable[Move]:
        if state.new_tile("flight") is None:
            return ()
        return [Move("fly", figure) for figure in state.spare_followers(state.active)]

    def act(self, state: State, move: Move) -> None:
        state.do_next(Task("flight", _ask_roll, (move.what,)))


def flight_path(state: State) -> list[Cell]:
    """The cells that a flight from the new tile can reach, nearest first."""
    assert state.new_cell is not None
    tile = state.board.tiles[state.new_cell]
    direction = turned(tile.design.marks["flight"], tile.turns)
    return [towards(state.new_cell, direction, distance) for distance in DISTANCES]


def _ask_roll(state: State, figure: str) -> Decision:
    return ROLL.ask(None, _ROLLS, _roll, Flight(figure), (1,) * len(_ROLLS))


def _roll(state: State, move: Move, figure: str) -> None:
    cell = flight_path(state)[DISTANCES.index(move.number)]
    state.events.append(Happened("flight", state.active, move.what, cell))
    state.do_next(Task("landing", _ask_landing, (figure, cell)))


def landings(state: State, figure: str, cell: Cell) -> tuple[Move, ...]:
    board = state.board
    if cell not in board.tiles or not all(part.may_land(state, cell) for part in state.rules.parts):
        return ()
    spots = [
        spot
        for spot in board.spots(cell)
        if (feature := board.feature(spot)).kind != FIELD and not board.is_complete(feature)
    ]
    return tuple(state.placings([figure], spots))


def _ask_landing(state: State, figure: str, cell: Cell) -> Decision:
    moves = landings(state, figure, cell)
    if not moves:
        state.events.append(Happened("no landing", state.active, cell=cell))
    return LAND.ask(state.active, moves, _land, Landing(figure, cell))


def _land(state: State, move: Move, figure: str, cell: Cell) -> None:
    state.put(Piece(move.spot, state.active, figure))
