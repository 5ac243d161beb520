"""What OpenSpiel's agents see. Everyone sees everything."""

from math import prod
from typing import Any

import numpy

from carcanet.engine import State
from carcanet.engine.base_game import LAY_TILE, TAKE_ACTION
from carcanet.engine.figures import FOLLOWER
from carcanet.openspiel.actions import DESIGN_NUMBERS, SEGMENTS, TURNS

_DECISIONS = (LAY_TILE.name, TAKE_ACTION.name)


class Observer:
    """Its text is the whole history if perfect recall is asked for, and otherwise the state."""

    def __init__(self, wanted: Any, start: State) -> None:
        self._public = wanted is None or wanted.public_info
        self._recalls = wanted is not None and wanted.perfect_recall
        self._expansions = start.rules.setup.expansions
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if self._public and not self._recalls and not self._expansions:
            shapes = _shapes(1 + start.tiles_left, start.players)
            self.tensor, first = numpy.zeros(sum(map(prod, shapes.values())), numpy.float32), 0
            for name, shape in shapes.items():
                self.dict[name] = self.tensor[first : first + prod(shape)].reshape(shape)
                first += prod(shape)

    def set_from(self, node: Any, player: int) -> None:
        if self.tensor is not None:
            self.tensor.fill(0)
            _fill(self.dict, node.state, player)

    def string_from(self, node: Any, player: int) -> str:
        return "" if not self._public else str(node.history_str()) if self._recalls else str(node)


def _shapes(rows: int, players: int) -> dict[str, tuple[int, ...]]:
    # A row for each tile: a grid that could hold any game of 72 would have 20,000 cells, nearly all empty.
    designs = len(DESIGN_NUMBERS)
    return {
        "cell": (rows, 2),
        "design": (rows, designs),
        "turns": (rows, TURNS),
        "segment": (rows, SEGMENTS),
        "owner": (rows, players),
        "drawn": (designs,),
        "unseen": (designs,),
        "tiles_left": (1,),
        "decision": (len(_DECISIONS),),
        "decider": (players,),
        "scores": (players,),
        "supply": (players,),
    }


def _fill(parts: dict[str, Any], state: State, observer: int) -> None:
    def seat(player: int) -> int:
        return (player - observer) % state.players

    rows = {cell: row for row, cell in enumerate(state.board.tiles)}
    for row, (cell, tile) in enumerate(state.board.tiles.items()):
        parts["cell"][row] = cell
        parts["design"][row, DESIGN_NUMBERS[tile.design.id]] = parts["turns"][row, tile.turns] = 1
    for (cell, segment), owner, _ in state.pieces:
        parts["segment"][rows[cell], segment] = parts["owner"][rows[cell], seat(owner)] = 1
    if state.drawn:
        parts["drawn"][DESIGN_NUMBERS[state.drawn.id]] = 1
    for design, count in state.deck.unseen.items():
        parts["unseen"][DESIGN_NUMBERS[design.id]] = count
    parts["tiles_left"][0] = state.tiles_left
    if (decision := state.decision) and decision.player is not None:
        parts["decision"][_DECISIONS.index(decision.kind)] = parts["decider"][seat(decision.player)] = 1
    for player in range(state.players):
        parts["scores"][seat(player)] = state.scores[player]
        parts["supply"][seat(player)] = state.supply[player, FOLLOWER.name]
