"""What the latest turns have left to see on the board, and what the expansions add to a pending choice."""

from gui.art import PLAYER_COLOURS
from gui.board.marks import paint_frame
from gui.board.painting import ScreenCanvas
from gui.board.scene import Scene
from gui.expansions import looks


def paint_traces(canvas: ScreenCanvas, scene: Scene) -> None:
    """Over the tiles, under the figures."""
    for player, cell in scene.earlier_tiles:
        paint_frame(canvas, cell, PLAYER_COLOURS[scene.colours[player]])
    for look in looks(scene.state):
        look.paint_traces(canvas, scene)
