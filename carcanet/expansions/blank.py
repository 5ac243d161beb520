"""The blank tile: once a game, a player may fill a hole instead of drawing."""

from collections.abc import Iterable, Mapping

from carcanet.engine.awards import Reason
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import BEFORE_DRAW, PLACE, Decision, DecisionKind, Slot, TurnStep
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.state import State
from carcanet.engine.tiles import ENCIRCLED, read_tiles

TILES = read_tiles("blank", "blank 0 +blank")
(BLANK,) = TILES
PLAYED: Slot[tuple[int, ...]] = Slot("blanks played", ())
PLAY_BLANK = DecisionKind("blank", {"blank": Chooses.CELL}, lays_tile=True)


class Blank(Expansion):
    name = "blank"
    other_tiles = TILES
    decisions = (PLAY_BLANK,)

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(BEFORE_DRAW, "blank", _ask_blank)

    def may_act(self, state: State) -> bool:
        return state.new_tile("blank") is None

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        if feature.kind in ENCIRCLED and not completed:
            board = state.board
            if blanks := sum(board.tiles[c].design is BLANK for c in board.around(feature.spots[0].cell)):
                reasons.append(Reason("blanks", blanks, -1))

    def fillers(self, state: State, hole: Cell) -> int:
        return state.players - len(state[PLAYED])

    def spares(self, state: State, player: int) -> Mapping[str, int]:
        return {"blank": int(player not in state[PLAYED])}


def _ask_blank(state: State) -> Decision | None:
    if state.active in state[PLAYED]:
        return None
    holes = state.board.holes()
    if not holes or not state.open_piles():
        return None
    return PLAY_BLANK.ask(state.active, (PASS, *(Move("blank", cell=cell) for cell in holes)), _play)


def _play(state: State, move: Move) -> None:
    if move.cell is not None:
        state[PLAYED] = tuple(sorted((*state[PLAYED], state.active)))
        state.lay(move.cell, BLANK, 0)
        state.go_to(PLACE + 1)
