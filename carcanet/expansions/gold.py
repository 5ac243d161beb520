"""Gold: ingots lie on tiles until the owners of a completed feature claim them."""

from collections.abc import Iterable, Mapping, Sequence

from carcanet.engine.awards import FINAL, Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Decision, DecisionKind, Slot, TurnStep
from carcanet.engine.grid import AROUND, Cell
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.state import State
from carcanet.engine.tiles import ENCIRCLED, FIELD, read_tiles

TILES = read_tiles(
    "gold",
    """
    CFFC   1  city N W; monastery; field E S by 0; +gold
    CRRC.1 1  city N W; road E S; monastery; field ENE SSW by 0; field ESE SSE; +gold
    CRRC.2 1  city N W; road E S; field ENE SSW by 0; field ESE SSE; +gold
    FRRF   1  road E S; monastery; field N ENE SSW W; field ESE SSE; +gold
    RCRC   1  city E W; road N S; field NNW by 0; field NNE by 0; field SSE by 0; field SSW by 0; +gold
    RRRR.1 1  road N E; road S W; monastery; field NNE ENE; field SSW WSW; field NNW ESE SSE WNW; +gold
    RRRR.2 1  road N W; road E S; field NNW WNW; field ESE SSE; field NNE ENE SSW WSW; +gold
    RRRR.3 1  road N S; road E W; field NNW WNW; field NNE ENE; field ESE SSE; field SSW WSW; +gold
    """,
)
# A cell, or a player, appears once for each ingot.
ON_BOARD: Slot[tuple[Cell, ...]] = Slot("gold on tiles", ())
HELD: Slot[tuple[int, ...]] = Slot("gold held", ())
PUT_INGOT = DecisionKind("gold", {"gold": Chooses.CELL}, with_tile=True)


class Gold(Expansion):
    name = "gold"
    tiles = TILES
    decisions = (PUT_INGOT,)

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(40, "gold", _ask_neighbour)

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        if not state[ON_BOARD]:
            return
        claims: dict[Cell, set[int]] = {}
        for feature, players in owners.items():
            cells = set() if feature.kind == FIELD else feature.cells
            if feature.kind in ENCIRCLED:
                cells.update(AROUND[feature.spots[0].cell])
            for part in state.rules.having[Expansion.surroundings]:
                cells.update(part.surroundings(state, feature))
            for cell in state[ON_BOARD]:
                if players and cell in cells:
                    claims.setdefault(cell, set()).update(players)
        left = [cell for cell in state[ON_BOARD] if cell in claims]
        left.sort(key=lambda cell: (-len(claims[cell]), cell))
        state[ON_BOARD] = tuple(cell for cell in state[ON_BOARD] if cell not in claims)
        while left:
            for player in state.in_turn_order():
                ingot = next((cell for cell in left if player in claims[cell]), None)
                if ingot is not None:
                    left.remove(ingot)
                    state[HELD] = tuple(sorted((*state[HELD], player)))
                    state.events.append(Happened("gold", player, cell=ingot))

    def final_awards(self, state: State) -> Iterable[Award]:
        for player in range(state.players):
            if ingots := state[HELD].count(player):
                yield Award(player, "gold", (Reason("ingots", ingots, min(4, (ingots + 2) // 3)),), FINAL)

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        return {"gold": state[HELD].count(player)}


def _ask_neighbour(state: State) -> Decision | None:
    cell = state.new_tile("gold")
    if cell is None:
        return None
    _put_ingot(state, Move("gold", cell=cell))
    moves = tuple(Move("gold", cell=other) for other in state.board.around(cell))
    if len(moves) > 1:
        return PUT_INGOT.ask(state.active, moves, _put_ingot)
    _put_ingot(state, moves[0])
    return None


def _put_ingot(state: State, move: Move) -> None:
    assert move.cell is not None
    state[ON_BOARD] = tuple(sorted((*state[ON_BOARD], move.cell)))
