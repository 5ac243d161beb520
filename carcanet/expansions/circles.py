"""Crop circles: everyone adds a follower to one kind of feature, or takes one home."""

from collections.abc import Iterable
from typing import NamedTuple

from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece
from carcanet.engine.flow import Decision, DecisionKind, Task, TurnStep
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.recall import ask_recall, recall_kind
from carcanet.engine.setup import HOUSE, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, FIELD, ROAD, read_tiles

TILES = read_tiles(
    "circles",
    """
    CCCC   1  city N W; city E S; +circle-city
    CFCF   1  city N; city S; field W by 0 1; field E by 0 1; +circle-city
    CFRF   1  city N; road S; field E S W by 0; +circle-field
    CRFR   1  city N; road W; road E; field ENE WNW by 0; field ESE S WSW; +circle-field
    FRRR   1  road S W; road E; field N ENE WNW; field ESE SSE; field SSW WSW; +circle-road
    RRRR   1  road S W; road N; road E; field NNW ESE SSE WNW; field NNE ENE; field SSW WSW; +circle-road
    """,
)
_KINDS = {d.id: kind for d in TILES for kind in (CITY, ROAD, FIELD) if f"circle-{kind}" in d.marks}
CIRCLES_RULE = Switch.by_preset("circles")
_CHOICES = (Move("circle", "add"), Move("circle", "remove"))


class Circle(NamedTuple):
    kind: str
    """The kind of feature that it stands for."""


class Adding(NamedTuple):
    player: int


ADD_OR_REMOVE = DecisionKind("circle", {"circle": Chooses.WORD}, Circle)
ADD = DecisionKind("circle-add", {"place": Chooses.FIGURE | Chooses.SPOT}, Adding)
REMOVE = recall_kind("circle-remove")


class Circles(Expansion):
    name = "circles"
    tiles = TILES
    decisions = (ADD_OR_REMOVE, ADD, REMOVE)
    switches = (CIRCLES_RULE,)

    def __init__(self, setup: Setup) -> None:
        self.house = setup.value(CIRCLES_RULE) == HOUSE

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(130, "crop circle", self._ask_choice)

    def _ask_choice(self, state: State) -> Decision | None:
        kind = None if state.new_cell is None else _KINDS.get(state.board.tiles[state.new_cell].design.id)
        if kind is None or not state.pieces:
            return None
        return ADD_OR_REMOVE.ask(state.active, _CHOICES, self._choose, Circle(kind))

    def _choose(self, state: State, move: Move, kind: str) -> None:
        state.events.append(Happened(f"circle-{move.what}", state.active, kind))
        players = state.in_turn_order(skip=0 if self.house else 1)
        if move.what == "add":
            state.do_next(*(Task("circle-add", self._ask_add, (player, kind)) for player in players))
        else:
            state.do_next(*(Task("recall", ask_recall, (player, REMOVE.name, kind)) for player in players))

    def _ask_add(self, state: State, player: int, kind: str) -> Decision | None:
        own = dict.fromkeys(piece.spot for piece in state.followers(player, kind))
        spots = [spot for spot in own if state.places(spot.cell)]
        moves = tuple(state.placings(state.spare_followers(player), spots))
        if not moves:
            return None
        return ADD.ask(player, moves if self.house else (PASS, *moves), _add, Adding(player))


def _add(state: State, move: Move, player: int) -> None:
    if move != PASS:
        state.put(Piece(move.spot, player, move.what))
