"""Princess & Dragon: volcanoes, the dragon's hunt, the fairy, portals and the princess."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from carcanet.engine.awards import Award, Reason
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.figures import Piece
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.grid import BESIDE, Cell, Spot
from carcanet.engine.memo import Memo
from carcanet.engine.moves import CELL_MOVES, Chooses, Move
from carcanet.engine.payout import pay
from carcanet.engine.setup import FIRST_REVISION, HOUSE, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import Design, read_tiles
from carcanet.expansions.circus import ACROBATS
from carcanet.expansions.dragon_portals import has_portal

TILES = read_tiles(
    "dragon",
    """
    CCCF   1  city N +princess; city E S +shield; field W by 0; field by 0 1
    CCFC.1 1  city N E W +princess; field S by 0
    CCFC.2 1  city N E W +shield; field S by 0; +portal
    CCFC.3 1  city N E W; monastery; field S by 0; +dragon
    CCFF   1  city E; city N; field S W by 0 1; +volcano
    CFFC.1 1  city N W +princess; field E by 0; field S by 0
    CFFC.2 1  city N W; field E S by 0; +dragon
    CFFC.3 1  city N W +princess; field E S by 0
    CFFF.1 1  city N; field E S W by 0; +dragon
    CFFF.2 1  city N; field E S W by 0; +volcano
    CFRR.1 1  city N; road S W; field E SSE WNW by 0; field SSW WSW; +dragon
    CFRR.2 1  city N; road S W; field E SSE WNW by 0; field SSW WSW; +portal
    CRRC.1 1  city N W +princess; road E S; field ENE SSW by 0; field ESE SSE
    CRRC.2 1  city N W; road E S; field ENE SSW by 0; field ESE SSE; +portal
    CRRF.1 1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +dragon
    CRRF.2 1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +portal
    CRRR   1  city N +princess; road E; road S; road W; field ENE WNW by 0; field SSW WSW; field ESE SSE
    FCFC   1  city E W +shield; field N by 0; field S by 0; +dragon
    FFFF   1  field N E S W; +volcano
    FFRF   1  road S; field N E S W; +volcano
    FFRR.1 2  road S W; field N E SSE WNW; field SSW WSW; +dragon
    FFRR.2 1  road S W; field N E SSE WNW; field SSW WSW; +volcano
    FRFR.1 1  road E W; field N ENE WNW; field ESE S WSW; +dragon
    FRFR.2 1  road E W; field N ENE WNW; field ESE S WSW; +volcano
    FRRR.1 1  road E; road S; road W; monastery; field N ENE WNW; field ESE SSE; field SSW WSW; +dragon
    FRRR.2 1  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW; +dragon
    FRRR.3 1  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW; +portal
    RCRC   1  city E W; road N S; field N by 0; field S by 0; +dragon
    RRRR   1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW; +portal
    """,
)
HAS_PRINCESS: Memo[Design, bool] = Memo(lambda design: any("princess" in s.marks for s in design.segments))
HUNT_STEPS = 6
FAIRY_RULE = Switch.by_preset("fairy")
PRINCESS_RULE = Switch("princess", ("may", "must"), "may", "may")
HUNT_TIME = Switch("dragon_moves", ("before", "after"), "before", "before")
DRAGON: Slot[Cell | None] = Slot("dragon", None)
FAIRY: Slot[Cell | None] = Slot("fairy", None)
# Under the published rule, the one follower that she is beside.
FAVOURITE: Slot[Piece | None] = Slot("fairy beside", None)
# Or the acrobats' space that she stays by, whoever comes and goes there.
STAGE: Slot[Spot | None] = Slot("fairy by", None)


class Hunt(NamedTuple):
    trail: tuple[Cell, ...]
    """The tiles that the dragon has stood on, the present one last."""


MOVE_DRAGON = DecisionKind("dragon", {"dragon": Chooses.CELL}, Hunt)


class Dragon(Expansion):
    name = "dragon"
    tiles = TILES
    decisions = (MOVE_DRAGON,)
    switches = (FAIRY_RULE,)
    variants = (PRINCESS_RULE, HUNT_TIME)
    optional = ("dragon", "fairy", "princess", "portal")
    verbs: ClassVar = {"fairy": Chooses.CELL, "princess": Chooses.PIECE}

    def __init__(self, setup: Setup) -> None:
        self.house_fairy = setup.value(FAIRY_RULE) == HOUSE
        self.corrected_fairy = self.house_fairy and setup.revision >= 2
        self.princess_must = setup.value(PRINCESS_RULE) == "must"
        self.hunts_late = setup.value(HUNT_TIME) == "after"

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        meets = setup.value(FAIRY_RULE) == HOUSE and not {"blank", "messages"}.isdisjoint(setup.expansions)
        return 2 if meets else FIRST_REVISION

    def chooses(self) -> Mapping[str, Chooses]:
        return {} if self.house_fairy else {"fairy": Chooses.PIECE}

    def prepare(self, opening: StartingTiles) -> None:
        opening.piles.update({design: "dragon" for design in TILES if "dragon" in design.marks})

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(10, "fairy", self._fairy_point)
        # The late hunt waits for the wagons and for all else that belongs to the scoring.
        yield TurnStep(125 if self.hunts_late else 110, "dragon", _begin_hunt)

    def open_piles(self, state: State, piles: list[str]) -> list[str]:
        if state[DRAGON] is not None or "dragon" in state.rules.left_out:
            return piles
        return [pile for pile in piles if pile != "dragon"]

    def on_laid(self, state: State, cell: Cell, design: Design) -> None:
        if "volcano" in design.marks and "dragon" not in state.rules.left_out:
            state[DRAGON] = cell
            state.events.append(Happened("volcano", state.active, cell=cell))

    def may_stand(self, state: State, cell: Cell) -> bool:
        return cell != state[DRAGON]

    def actions(self, state: State) -> Iterable[Move]:
        # A list is taken in far sooner than a chain, and the fairy has a move for every tile.
        assert state.new_cell is not None
        moves, design = self._fairy_moves(state), state.board.tiles[state.new_cell].design
        if "portal" not in design.marks and not HAS_PRINCESS[design]:
            return moves
        return _portal_moves(state) + moves + _princess_moves(state)

    def narrow_actions(self, state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        return (self.princess_must and tuple(move for move in moves if move.verb == "princess")) or moves

    def spare_actions(self, state: State) -> Iterable[Move]:
        return self._fairy_moves(state) if self.corrected_fairy and state.new_tile("blank") else ()

    def act(self, state: State, move: Move) -> None:
        if move.verb == "princess":
            state.send_home([Piece.of_move(move)], "princess")
            return
        state[FAIRY] = move.cell
        state[FAVOURITE] = None if self.house_fairy else Piece.of_move(move)
        on_stage = not self.house_fairy and state.board.segment(move.spot).kind == ACROBATS
        if on_stage or state[STAGE]:
            state[STAGE] = move.spot if on_stage else None
        state.events.append(Happened("fairy", state.active, "", move.cell))

    def on_home(self, state: State, piece: Piece) -> None:
        # Of two twins on one spot, the one without the fairy leaves first.
        if state[FAVOURITE] not in state.pieces:
            state[FAVOURITE] = None

    def bonuses(self, state: State, followers: Sequence[Piece], like: Award) -> Iterable[Award]:
        for player in self._favoured(state, followers):
            yield like._replace(player=player, source="fairy", reasons=(Reason("fairy", None, 3),))

    def return_bonuses(self, state: State, piece: Piece, like: Award) -> Iterable[Award]:
        return self.bonuses(state, [piece], like) if self.corrected_fairy else ()

    def _favoured(self, state: State, followers: Sequence[Piece]) -> list[int]:
        """The owners of those of these followers that are beside the fairy."""
        if self.house_fairy:
            return sorted({piece.owner for piece in followers if piece.spot.cell == state[FAIRY]})
        favourite = state[FAVOURITE]
        return [favourite.owner] if favourite is not None and favourite in followers else []

    def _fairy_point(self, state: State) -> None:
        if (cell := state[FAIRY]) is None:
            return
        here = state.pieces_on(cell)
        if not (near := here and [piece for piece in here if piece.figure in state.rules.strengths]):
            return
        acrobats = sum(piece.spot == state[STAGE] and piece.owner == state.active for piece in near)
        if points := acrobats or int(state.active in self._favoured(state, near)):
            pay(state, [Award(state.active, "fairy", (Reason("fairy", None, points),))])

    def _fairy_moves(self, state: State) -> list[Move]:
        if "fairy" in state.rules.left_out:
            return []
        if self.house_fairy:
            moves = state.board.moves_on_tiles("fairy")
            for taken in {state[DRAGON], state[FAIRY]}:
                if taken is not None:
                    del moves[bisect_left(moves, CELL_MOVES["fairy", taken])]
            for part in state.rules.having[Expansion.may_enter]:
                moves = [move for move in moves if move.cell and part.may_enter(state, move.cell)]
            return moves
        own = dict.fromkeys(state.followers(state.active))
        return [piece.as_move("fairy") for piece in own if piece != state[FAVOURITE]]


def _portal_moves(state: State) -> list[Move]:
    if not has_portal(state) or not (figures := state.spare_followers(state.active)):
        return []
    board = state.board
    spots = state.vacant_places(sorted(board.tiles.keys() - {state.new_cell}), unfinished=True)
    return state.placings(figures, spots)


def _princess_moves(state: State) -> list[Move]:
    assert state.new_cell is not None
    board = state.board
    if not HAS_PRINCESS[board.tiles[state.new_cell].design] or "princess" in state.rules.left_out:
        return []
    cities = [board.feature(s) for s in board.spots(state.new_cell) if "princess" in board.segment(s).marks]
    knights = dict.fromkeys(piece for city in cities for piece in state.occupied().get(city, ()))
    return [piece.as_move("princess") for piece in knights]


def _begin_hunt(state: State) -> Decision | None:
    if state.new_tile("dragon") is None or "dragon" in state.rules.left_out:
        return None
    start = state[DRAGON]
    assert start is not None
    return _ask_step(state, (start,))


def _ask_step(state: State, trail: tuple[Cell, ...]) -> Decision:
    cells = [cell for cell in BESIDE[trail[-1]] if cell in state.board.tiles]
    for part in state.rules.having[Expansion.may_enter]:
        cells = [cell for cell in cells if part.may_enter(state, cell)]
    barred = (*trail, state[FAIRY])
    moves = tuple([CELL_MOVES["dragon", cell] for cell in sorted(cells) if cell not in barred])
    return MOVE_DRAGON.ask((state.active + len(trail) - 1) % state.players, moves, _step, Hunt(trail))


def _step(state: State, move: Move, trail: tuple[Cell, ...]) -> None:
    assert move.cell is not None
    state[DRAGON] = move.cell
    state.send_home(state.exposed(state.pieces_on(move.cell)), "dragon")
    if len(trail) < HUNT_STEPS:
        state.do_next(Task("hunt", _ask_step, ((*trail, move.cell),)))
