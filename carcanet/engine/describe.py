"""The logical state as plain data, in the game's own words. The digest is a hash of this.

It says what is so, not how it is stored, and leaves out what can be derived. A data structure can change,
or an expansion be added, without changing it.
"""

from functools import lru_cache
from typing import Any

from carcanet.engine.awards import Award
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Spot, cell_text
from carcanet.engine.state import State

# Every cell and figure of the board is written out again for each move's digest.
_cell_text = lru_cache(maxsize=4096)(cell_text)
_text = lru_cache(maxsize=4096, typed=True)(str)


def describe(state: State) -> dict[str, Any]:
    board, decision = state.board, state.decision
    return {
        "setup": state.rules.setup.to_data(),
        "scores": state.scores.copy(),
        "counters": {f"{counter} p{player}": points for (player, counter), points in state.track.items()},
        "tiles": {_cell_text(cell): f"{tile.design.id} r{tile.turns}" for cell, tile in board.tiles.items()},
        "links": {cell_text(cell): sorted(link) for cell, link in board.links.items()},
        "figures": _plain(state.pieces),
        "supply": {f"{figure} p{player}": count for (player, figure), count in state.supply.items()},
        "deck": {design.id: count for design, count in state.deck.unseen.items()},
        "buried": state.deck.buried.copy(),
        "turn": {
            "of": state.turn_of,
            "active": state.active,
            "step": state.rules.steps[state.next_step - 1].name,
            "drawn": state.drawn and state.drawn.id,
            "new tile": _plain(state.new_cell),
            "relinked": _plain(state.relinked),
            "extra tiles": _plain(state.extra_tiles),
            "then": [[task.name, *_plain(task.about)] for task in reversed(state.tasks)],
        },
        "decision": decision and [decision.kind, decision.player, *_plain(decision.about)],
        "expansions": {slot.name: _plain(v) for slot, v in state.slots.items() if v != slot.default},
    }


def _plain(value: object) -> Any:
    if value is None or isinstance(value, (int, str)):
        return value
    if isinstance(value, Award):
        # Its reasons are only an explanation, and may be reworded.
        return [value.player, value.points, value.source, value.occasion, value.counter]
    if isinstance(value, (Spot, Piece)):
        return _text(value)
    if isinstance(value, (tuple, list)):
        return [_plain(item) for item in value]
    raise TypeError(f"{value!r} cannot be part of a digest")
