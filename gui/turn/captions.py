"""What the board says about the place under the pointer."""

from PySide6.QtCore import QPointF

from carcanet.engine import State
from carcanet.engine.aids import appraise, tiles_that_fit
from carcanet.engine.grid import Spot
from carcanet.engine.tiles import SITES
from gui.art import region
from gui.expansions import looks
from gui.i18n import listed, tr
from gui.turn.scene import Scene
from gui.window.board.camera import cell_at, cell_rect
from gui.words.names import name_of


def spot_at(state: State, point: QPointF) -> Spot | None:
    cell = cell_at(point)
    tile = state.board.tiles.get(cell)
    if tile is None:
        return None
    inside = point - cell_rect(cell).topLeft()
    # The last lies on top, if it was laid over the tile.
    spots = reversed(state.board.spots(cell))
    return next(
        (spot for spot in spots if region(tile.design, tile.turns, spot.segment).contains(inside)), None
    )


def feature_text(scene: Scene, spot: Spot) -> str:
    value = appraise(scene.state, spot)
    if value.kind in SITES:
        return name_of(value.kind)
    who = listed([scene.players[player].name for player in value.owners]) or tr("nobody's")
    # An expansion can make the owners' shares differ.
    now = " / ".join(map(str, value.now if len(set(value.now)) > 1 else value.now[:1]))
    if value.is_complete:
        return tr("{what}, completed: worth {now}", what=name_of(value.kind), now=now)
    if value.completed is None:
        return tr("{what} · {who} · {now} at the end", what=name_of(value.kind), who=who, now=now)
    return tr(
        "{what} · {who} · {now} now, {completed} if completed",
        what=name_of(value.kind),
        who=who,
        now=now,
        completed=value.completed,
    )


def expansion_text(state: State, point: QPointF) -> str:
    """What an expansion has to say of a point, in place of the feature there."""
    return next(filter(None, (look.caption(state, point) for look in looks(state))), "")


def hole_text(state: State, point: QPointF) -> str:
    cell = cell_at(point)
    if cell not in state.board.frontier or state.decision is None:
        return ""
    fitting = tiles_that_fit(state, cell)
    return tr("Tiles left that fit here: {count}", count=fitting) if fitting else tr("No tile left fits here")
