"""Under the Big Top: a circus that travels, acrobats who build pyramids, and the ringmaster."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from carcanet.engine.awards import FINAL, IN_PLAY, Award, Reason
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import FOLLOWER, Figure, Piece, put_move
from carcanet.engine.flow import CLOSING, Decision, DecisionKind, Slot, TurnStep
from carcanet.engine.grid import AROUND, Cell, Spot
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.payout import pay
from carcanet.engine.rules import uses_part
from carcanet.engine.setup import FIRST_REVISION, Setup
from carcanet.engine.state import State
from carcanet.engine.tiles import KINDS, Design, new_kind, read_tiles
from carcanet.expansions.bridges import Bridges
from carcanet.expansions.bridges_castles import CASTLE
from carcanet.expansions.dragon_portals import has_portal

ACROBATS = new_kind("acrobats")
TILES = read_tiles(
    "circus",
    """
    CCRF   1  city N; city E; road S; field SSE by 1; field SSW W by 0; +circus
    CFCF   1  city N; city S; field W by 0 1; field E by 0 1; +circus
    CFFF   1  city N; field E S W by 0; +circus
    CFFR   1  city N; road W; field WNW by 0; field E S WSW by 0; +circus
    CFRF   2  city N; road S; field SSW W by 0; field E SSE by 0; +circus
    CRFR   1  city N; road W; road E; field ENE by 0; field WNW by 0; field ESE S WSW; +circus
    CRRC   1  city N W; road E; road S; field ENE by 0; field ESE SSE; field SSW by 0; +circus
    FFFF   1  field N E S W; acrobats
    FFRF.1 1  road S; field N E S W; acrobats
    FFRF.2 1  road S; field N E S W; +circus
    FFRR   3  road S; road W; field N E SSE WNW; field SSW WSW; acrobats
    FRFR   1  road W; road E; field N ENE WNW; field ESE S WSW; +circus
    FRRF   1  road E; road S; field N ENE SSW W; field ESE SSE; +circus
    FRRR   1  road S; road W; road E; field N ENE WNW; field SSW WSW; field ESE SSE; +circus
    RFRF   2  road S; road N; field NNE E SSE; field NNW SSW W; acrobats
    RRRF   1  road N; road E; road S; field NNW SSW W; field NNE ENE; field ESE SSE; acrobats
    """,
)
RINGMASTER = "ringmaster"
PYRAMID, EACH_ACROBAT, EACH_SHOW = 3, 5, 2
# How many animals there are of each worth.
ANIMALS = {1: 1, 3: 4, 4: 5, 5: 3, 6: 2, 7: 1}
BIG_TOP: Slot[Cell | None] = Slot("big top", None)
SHOWN: Slot[tuple[int, ...]] = Slot("animals shown", ())


class Show(NamedTuple):
    next_stop: Cell | None
    """Where the big top goes afterwards. None at the end of the game."""


DRAW_ANIMAL = DecisionKind("animal", {"animal": Chooses.NUMBER}, Show)


class Circus(Expansion):
    name = "circus"
    tiles = TILES
    figures = (Figure(RINGMASTER, each=1, strength=1),)
    optional = ("big-top", ACROBATS, RINGMASTER)
    decisions = (DRAW_ANIMAL,)
    verbs: ClassVar = {"pyramid": Chooses.CELL}

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 3 if uses_part(setup, cls, "big-top") and uses_part(setup, Bridges, CASTLE) else FIRST_REVISION

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(122, "big top", _travel)
        yield TurnStep(CLOSING + 4, "last show", _last_show)

    def may_cover(self, state: State, cell: Cell) -> bool:
        return all(piece.spot.cell != cell for piece in state.followers(kind=ACROBATS))

    def actions(self, state: State) -> Iterable[Move]:
        assert state.new_cell is not None
        if ACROBATS in state.rules.left_out:
            return []
        board, crowds = state.board, Counter(piece.spot for piece in state.followers(kind=ACROBATS))
        moves = [Move("pyramid", cell=spot.cell) for spot, size in crowds.items() if size == PYRAMID]
        if not state.supply[state.active, FOLLOWER.name]:
            return moves
        cells = board.tiles if has_portal(state) else [state.new_cell, *board.around(state.new_cell)]
        spaces = [
            spot
            for cell in sorted(cells)
            if _is_show(design := board.tiles[cell].design) and design.printed is design
            for spot in state.places(cell)
            if board.segment(spot).kind == ACROBATS and crowds[spot] < PYRAMID
        ]
        return [*(put_move(FOLLOWER.name, spot) for spot in spaces), *moves]

    def act(self, state: State, move: Move) -> None:
        troupe = [piece for piece in state.followers(kind=ACROBATS) if piece.spot.cell == move.cell]
        pay(state, _acrobats_awards(troupe, IN_PLAY))
        state.send_home(troupe, "scored")

    def bonuses(self, state: State, followers: Sequence[Piece], like: Award) -> Iterable[Award]:
        for piece in followers:
            if (
                piece.figure == RINGMASTER
                and like.source in KINDS
                and (shows := shows_near(state, piece.spot))
            ):
                reasons = (Reason("shows", shows, EACH_SHOW),)
                yield like._replace(player=piece.owner, source=RINGMASTER, reasons=reasons)

    def final_awards(self, state: State) -> Iterable[Award]:
        return _acrobats_awards(state.followers(kind=ACROBATS), FINAL)


def _is_show(design: Design) -> bool:
    return design.id.startswith(f"{Circus.name}/")


def shows_near(state: State, spot: Spot) -> int:
    """The circus and acrobats' tiles on and around a spot's."""
    board = state.board
    return sum(_is_show(board.tiles[cell].design) for cell in (spot.cell, *board.around(spot.cell)))


def audience(state: State) -> Counter[int]:
    """How many followers each player has on and around the big top."""
    top = state[BIG_TOP]
    if top is None:
        return Counter()
    cells, (x, y) = (top, *AROUND[top]), top
    # Even in a castle, one who stands further off cannot see it.
    near = [p for p in state.followers() if max(abs(p.spot.cell[0] - x), abs(p.spot.cell[1] - y)) <= 2]
    return Counter([piece.owner for piece in near if not _seats(state, piece).isdisjoint(cells)])


def _seats(state: State, piece: Piece) -> set[Cell]:
    """The tiles from which a follower can watch."""
    feature = state.board.feature(piece.spot)
    return feature.cells if feature.kind == CASTLE and state.rules.setup.revision >= 3 else {piece.spot.cell}


def _acrobats_awards(acrobats: Iterable[Piece], occasion: str) -> list[Award]:
    return [
        Award(piece.owner, ACROBATS, (Reason(ACROBATS, count, EACH_ACROBAT),), occasion, piece.spot)
        for piece, count in Counter(acrobats).items()
    ]


def _travel(state: State) -> Decision | None:
    cell = state.new_tile("circus")
    if cell is None or "big-top" in state.rules.left_out:
        return None
    if state[BIG_TOP] is None:
        _pitch(state, cell)
        return None
    return _ask_animal(state, cell)


def _last_show(state: State) -> Decision | None:
    return _ask_animal(state, None) if state[BIG_TOP] is not None and state.wind_up() else None


def _ask_animal(state: State, next_stop: Cell | None) -> Decision:
    left = Counter(ANIMALS) - Counter(state[SHOWN])
    moves = tuple(Move("animal", str(points)) for points in left)
    return DRAW_ANIMAL.ask(None, moves, _show, Show(next_stop), tuple(left.values()))


def _show(state: State, move: Move, next_stop: Cell | None) -> None:
    state[SHOWN] = tuple(sorted((*state[SHOWN], move.number)))
    state.events.append(Happened("animal", state.active, move.what, state[BIG_TOP]))
    seats = audience(state).items()
    pay(state, [Award(player, "big-top", (Reason("audience", n, move.number),)) for player, n in seats])
    if next_stop is not None:
        _pitch(state, next_stop)


def _pitch(state: State, cell: Cell) -> None:
    state[BIG_TOP] = cell
    state.events.append(Happened("big top", state.active, cell=cell))
