"""Ferries: on a lake, two road ends are joined by a ferry that later tiles can turn."""

from collections.abc import Iterable
from itertools import combinations
from operator import attrgetter

from carcanet.engine.board import Board
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Decision, DecisionKind, Task, TurnStep
from carcanet.engine.grid import SIDES, Cell, Spot
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.state import State
from carcanet.engine.tiles import ROAD, read_tiles

TILES = read_tiles(
    "ferries",
    """
    CRRR   3  city N; road W; road S; road E; field ENE WNW by 0; field ESE SSE; field SSW WSW; +lake
    FRRR   4  road W; road S; road E; field N ENE WNW; field ESE SSE; field SSW WSW; +lake
    RRRR   1  road N; road W; road S; road E; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; +lake
    """,  # noqa: E501
)
_ROUTE = {"ferry": Chooses.WORD | Chooses.CELL}
SET_FERRY = DecisionKind("ferry", _ROUTE, with_tile=True)
TURN_FERRY = DecisionKind("turn-ferry", _ROUTE, with_tile=True)

_CELL = attrgetter("cell")


class Ferries(Expansion):
    name = "ferries"
    tiles = TILES
    decisions = (SET_FERRY, TURN_FERRY)

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(80, "ferry", _ask_ferry)
        yield TurnStep(81, "turn ferries", _ask_turning)


def routes(board: Board, lake: Cell) -> dict[str, tuple[int, int]]:
    """Each way a ferry can lie on a lake, such as "NS", with the two road segments that it joins."""
    tile = board.tiles[lake]
    ends = sorted(
        (tile.shape.ports[index][0], index)
        for index, segment in enumerate(tile.design.segments)
        if segment.kind == ROAD
    )
    return {SIDES[a] + SIDES[b]: (one, other) for (a, one), (b, other) in combinations(ends, 2)}


def ferries(board: Board) -> dict[Cell, str]:
    """The route of each ferry on the board."""
    return {
        lake: route
        for lake, link in board.links.items()
        for route, joined in routes(board, lake).items()
        if joined == link
    }


def _moves(board: Board, lake: Cell) -> list[Move]:
    return [
        Move("ferry", route, lake)
        for route, ends in routes(board, lake).items()
        if ends != board.links.get(lake)
    ]


def _ask_ferry(state: State) -> Decision | None:
    lake = state.new_tile("lake")
    return None if lake is None else SET_FERRY.ask(state.active, tuple(_moves(state.board, lake)), _set)


def _set(state: State, move: Move) -> None:
    assert move.cell is not None
    state.link(move.cell, *routes(state.board, move.cell)[move.what])


def _ask_turning(state: State) -> Decision | None:
    if state.new_cell is None or not state.board.links:
        return None
    if "R" not in state.board.tiles[state.new_cell].shape.sides:
        return None
    # Following a road is slow, and few roads pass a lake at all.
    for feature in state.board.features_on(state.new_cell):
        if feature.kind == ROAD and not state.board.links.keys().isdisjoint(map(_CELL, feature.spots)):
            break
    else:
        return None
    lakes = [lake for lake in _nearest_ferries(state.board, state.new_cell) if lake not in state.relinked]
    moves = [move for lake in lakes for move in _moves(state.board, lake)]
    return TURN_FERRY.ask(state.active, (PASS, *moves), _turn) if moves else None


def _turn(state: State, move: Move) -> None:
    if move != PASS:
        _set(state, move)
        state.do_next(Task("turn ferries", _ask_turning))


def _nearest_ferries(board: Board, cell: Cell) -> list[Cell]:
    """The first ferry along each road that leaves a tile."""
    waiting = [spot for spot in board.spots(cell) if board.segment(spot).kind == ROAD]
    seen: set[Spot] = set(waiting)
    lakes: set[Cell] = set()
    while waiting:
        for spot in board.adjoining(waiting.pop()):
            if spot.segment in board.links.get(spot.cell, ()):
                lakes.add(spot.cell)
            elif spot not in seen:
                seen.add(spot)
                waiting.append(spot)
    return sorted(lakes)
