"""Abbey & Mayor: the mayor, the wagon that drives on, and the barn that scores fields early."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from carcanet.engine.awards import FINAL, Award, Reason
from carcanet.engine.base_game import allowed_ways
from carcanet.engine.board import Board, Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Figure, Piece, put_move
from carcanet.engine.flow import BEFORE_DRAW, CLOSING, Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.grid import HALF_SIDES, Cell, Spot
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.rules import FARMERS, uses_part
from carcanet.engine.scoring import cities_beside
from carcanet.engine.setup import FIRST_REVISION, OFF, Setup
from carcanet.engine.shapes import PORTS
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD, read_tiles
from carcanet.expansions import mayor_abbeys as abbeys
from carcanet.expansions.bridges_castles import castles_beside

TILES = read_tiles(
    "mayor",
    """
    CCCC.1 1  city N E S W +shield +shield
    CCCC.2 1  city N S +shield; city E W; field by 0 1; field by 0 1
    CCFC   1  city N +shield +no-castle; city E W; field by 0 1; field S by 0 1
    CFFR   1  city N; road W; field WNW by 0; field E S WSW by 0
    CFRR   1  city N; road S W; field E SSE by 0; field WNW by 0; field SSW WSW
    CRRC   1  city N; city W; road E; road S; field ENE by 0; field SSW by 1; field ESE SSE by 0 1
    CRRF   1  city N; road E S; field SSW W by 0; field ENE by 0; field ESE SSE
    FFFC   1  city W +shield +no-castle; field N by 0; field E by 0; field S by 0
    FFRF   1  road S; field N E S W
    RCRC   1  city E W +shield; road N S; field S by 0; field NNW by 0; field NNE by 0
    RRFR   1  road N E W; field NNW WNW; field NNE ENE; field ESE S WSW
    RRRR   1  road N; road W; road S; road E; monastery; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW
    """,  # noqa: E501
)
MAYOR, WAGON, BARN = "mayor", "wagon", "barn"
# What a city pays a barn, and the farmers who are joined to its field later.
BARN_EACH_CITY, JOINED_EACH_CITY = 4, 1
# A barn whose field has yet to be scored for it.
NEW_BARN: Slot[Spot | None] = Slot("new barn", None)
# The wagons whose features were just scored, where they stood.
DRIVING: Slot[tuple[Piece, ...]] = Slot("wagons to move", ())
# The four tiles at a cell's north-west corner, each by its offset and its two ports there.
_AT_CORNER = [
    (offset, [PORTS.index(HALF_SIDES[2 * quarter + half]) for half in (-1, 0)])
    for quarter, offset in enumerate(((0, 0), (-1, 0), (-1, -1), (0, -1)))
]


class Drive(NamedTuple):
    player: int
    start: Cell


MOVE_WAGON = DecisionKind("wagon", {"place": Chooses.FIGURE | Chooses.SPOT}, Drive)


class Mayor(Expansion):
    name = "mayor"
    tiles = TILES
    other_tiles = (abbeys.ABBEY,)
    figures = (Figure(MAYOR, 1, strength=1), Figure(WAGON, 1, strength=1), Figure(BARN, 1, strength=0))
    stands_on: ClassVar = {MAYOR: (CITY,), WAGON: (ROAD, CITY, MONASTERY)}
    optional = ("abbey", MAYOR, WAGON, BARN)
    decisions = (abbeys.PLAY_ABBEY, abbeys.LAST_ABBEY, MOVE_WAGON)
    excludes: ClassVar = {"blank": "the abbey and the blank tile fill the same holes"}

    def __init__(self, setup: Setup) -> None:
        self.without_barn = setup.revision >= 3 and setup.value(FARMERS) == OFF

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 3 if setup.value(FARMERS) == OFF and uses_part(setup, cls, BARN) else FIRST_REVISION

    def adjust_figures(self, figures: dict[str, Figure]) -> None:
        if self.without_barn:
            figures[BARN] = figures[BARN]._replace(each=0)

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(BEFORE_DRAW, "abbey", abbeys.ask_abbey)
        yield TurnStep(121, "wagons", _call_wagons)
        yield TurnStep(CLOSING + 2, "last abbeys", abbeys.ask_last_abbey)

    def occupies(self, state: State) -> Iterable[Feature]:
        return barn_fields(state)

    def shelters(self, state: State, piece: Piece) -> bool:
        return piece.figure == BARN

    def actions(self, state: State) -> Iterable[Move]:
        if not state.supply[state.active, BARN] or not state.rules.farmers or state.new_cell is None:
            return ()
        board, (x, y), taken = state.board, state.new_cell, barn_fields(state)
        corners = [_corner_spot(board, (x + dx, y + dy)) for dx in (0, 1) for dy in (0, 1)]
        return [put_move(BARN, spot) for spot in corners if spot and board.feature(spot) not in taken]

    def on_action(self, state: State, move: Move) -> None:
        if move.what == BARN:
            state[NEW_BARN] = move.spot

    def weigh(self, state: State, piece: Piece, strength: int) -> int:
        if piece.figure != MAYOR:
            return strength
        city = state.board.feature(piece.spot)
        return state.board.count_marks(city, "shield") if city.kind == CITY else 0

    def also_scored(self, state: State, completed: Sequence[Feature]) -> Iterable[Feature]:
        fields = barn_fields(state)
        farmed = state.held() if fields else set()
        return [field for field in fields if field in farmed or state[NEW_BARN] in field.spots]

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind == FIELD and feature in barn_fields(state) and state[NEW_BARN] not in feature.spots:
            reasons[0] = reasons[0]._replace(each=JOINED_EACH_CITY)

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        wagons = [(p, state.board.feature(p.spot)) for p in state.pieces if p.figure == WAGON]
        state[DRIVING] = tuple(p for p, f in wagons if f in owners and state.rules.takes(f.kind, WAGON))
        state[NEW_BARN] = None

    def final_awards(self, state: State) -> Iterable[Award]:
        for piece in state.pieces:
            if piece.figure == BARN:
                field = state.board.feature(piece.spot)
                cities = Reason("cities", cities_beside(state, field), BARN_EACH_CITY)
                yield Award(piece.owner, BARN, (cities, *castles_beside(state, field)), FINAL, piece.spot)

    def fillers(self, state: State, hole: Cell) -> int:
        if not allowed_ways(state, abbeys.ABBEY, (Move("abbey", cell=hole),)):
            return 0
        return sum(abbeys.has_abbey(state, player) for player in range(state.players))

    def spares(self, state: State, player: int) -> Mapping[str, int]:
        return {} if "abbey" in state.rules.left_out else {"abbey": int(abbeys.has_abbey(state, player))}


def barn_fields(state: State) -> list[Feature]:
    return list(dict.fromkeys(state.board.feature(p.spot) for p in state.pieces if p.figure == BARN))


def _corner_spot(board: Board, cell: Cell) -> Spot | None:
    """The spot of a barn on a cell's north-west corner, if that is all field."""
    found = []
    for (dx, dy), ports in _AT_CORNER:
        tile = board.tiles.get((cell[0] + dx, cell[1] + dy))
        if tile is None:
            return None
        one, other = (tile.shape.segments_at[port] for port in ports)
        if not one or one != other:
            return None
        found.append(one[0])
    return Spot(cell, found[0])


def _call_wagons(state: State) -> None:
    if wagons := state[DRIVING]:
        state[DRIVING] = ()
        drives = [(p, w.spot.cell) for p in state.in_turn_order() for w in wagons if w.owner == p]
        state.do_next(*(Task("wagon", _ask_wagon, drive) for drive in drives))


def _ask_wagon(state: State, player: int, start: Cell) -> Decision | None:
    spots = state.vacant_places(sorted([start, *state.board.around(start)]), unfinished=True)
    moves = state.placings([WAGON], spots)
    return MOVE_WAGON.ask(player, (PASS, *moves), _drive, Drive(player, start)) if moves else None


def _drive(state: State, move: Move, player: int, start: Cell) -> None:
    if move != PASS:
        state.events.append(Happened("drove", player, WAGON, move.cell))
        state.put(Piece(move.spot, player, WAGON))
