"""What the tutor says of the move in the making, and where the arrow points."""

from PySide6.QtCore import QPointF

from gui.art.places import locate
from gui.guide.progress import GuideProgress, Need
from gui.i18n import phrase, tr
from gui.turn.scene import Scene
from gui.window.board.camera import cell_rect

_SHOWN = {
    Need.CELL: phrase("Click the cell that the arrow points at."),
    Need.OTHER_CELL: phrase("It fits there too! But for this lesson, click the cell at the arrow."),
    Need.TURNING: phrase("Click Rotate until the tile lies like this."),
    Need.OTHER_SPOT: phrase("That is allowed too! But for this lesson, click the dot at the arrow."),
    Need.NO_FOLLOWER: phrase("Keep your follower for now: click Take back."),
    Need.CONFIRMING: phrase("That's it. Click Confirm to end your turn."),
}
_UNAIDED = {
    Need.CELL: phrase("Click the cell that you think is right."),
    Need.OTHER_CELL: phrase("It fits there, but another cell does more for you. Look again!"),
    Need.OTHER_SPOT: phrase("That is allowed, but another dot scores at once."),
}
_FIRST_CONFIRMING = phrase("It fits. The dots are for followers: leave them this time, and click Confirm.")
_PLAIN_CONFIRMING = phrase("That's the place! No follower this time: click Confirm.")


def instruction(progress: GuideProgress, need: Need) -> str:
    assert progress.step is not None
    if need is Need.FOLLOWER:
        return tr(progress.step.follower)
    if need is Need.CONFIRMING and len(progress.wanted) == 1:
        return tr(_PLAIN_CONFIRMING if progress.lesson else _FIRST_CONFIRMING)
    return tr((_SHOWN if progress.shows_the_way else _SHOWN | _UNAIDED)[need])


def aim(progress: GuideProgress, need: Need, scene: Scene) -> QPointF | str | None:
    """A point of the board, or the name of a handle."""
    handles = {Need.TURNING: "rotate", Need.NO_FOLLOWER: "back", Need.CONFIRMING: "confirm"}
    if need in handles:
        return handles[need]
    if not progress.shows_the_way:
        return None
    tile, *follower = progress.wanted
    if need in (Need.CELL, Need.OTHER_CELL):
        assert tile.cell is not None
        return cell_rect(tile.cell).center()
    return next((locate(target.place) for target in scene.targets if target.move in follower), None)
