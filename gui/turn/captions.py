"""What the board says about the place under the pointer."""

from typing import NamedTuple

from carcanet.engine import Cell, Move, State
from carcanet.engine.aids import appraise, tiles_that_fit
from carcanet.engine.grid import Spot
from carcanet.engine.tiles import SITES
from gui.board.places import Pointer
from gui.board.targets import Target
from gui.expansions import looks
from gui.expansions.vocabulary import name_of, noun
from gui.i18n import listed, tr
from gui.turn.scene import Scene

# Tiles that will never be drawn go unmentioned, if they are at most one in this many.
_NEGLIGIBLE = 10


class Caption(NamedTuple):
    text: str
    spot: Spot | None
    """The feature there is outlined."""
    reach: frozenset[Cell]
    """Cells to light up."""


def caption_at(scene: Scene, pointer: Pointer | None, target: Target | None = None) -> Caption:
    """`target` is the one that is pointed at, if any is."""
    state = scene.state
    reach = frozenset(cell for look in looks(state) for cell in look.reach(state, pointer))
    if pointer is None:
        return Caption("", None, reach)
    if target and target.price:
        return Caption(tr("Laid this way, the tile uses up a {what}.", what=noun(target.price)), None, reach)
    if target and target.move.verb != "tile":
        return _target_caption(scene, target)._replace(reach=reach)
    told = next(filter(None, (look.caption(state, pointer) for look in looks(state))), "")
    if told or not scene.aids:
        return Caption(told, None, reach)
    spot = pointer.spot
    return Caption(feature_text(scene, spot) if spot else _hole_text(state, pointer.cell), spot, reach)


def _target_caption(scene: Scene, target: Target) -> Caption:
    """What a feature is worth goes by its followers, and would mislead about any other figure."""
    move, state = target.move, scene.state
    spot = move.spot if scene.aids and move.segment is not None else None
    worth = [feature_text(scene, spot)] if spot and is_follower_on_a_feature(state, move) else []
    return Caption("\n".join([*worth, target.explanation]), spot, frozenset())


def is_follower_on_a_feature(state: State, move: Move) -> bool:
    is_follower = move.segment is not None and move.what in state.rules.strengths
    return is_follower and state.board.feature(move.spot).kind not in SITES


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


def _hole_text(state: State, cell: Cell) -> str:
    if cell not in state.board.frontier or state.decision is None:
        return ""
    fitting = tiles_that_fit(state, cell)
    if not fitting:
        return tr("No tile left fits here")
    never = sum(state.deck.unseen.values()) - state.tiles_left
    if not never or (never * _NEGLIGIBLE <= state.tiles_left and fitting <= state.tiles_left):
        return tr("Tiles left that fit here: {count}", count=fitting)
    # In a short game, or with tiles under hills, nobody knows which of them will come.
    return tr(
        "Tiles not yet laid that fit here: {count}. But of the {unseen} unseen, only {left} will be drawn.",
        count=fitting,
        unseen=never + state.tiles_left,
        left=state.tiles_left,
    )
