"""What the latest turns have left to see on the board, and what the expansions add to a pending choice."""

from gui.art import PLAYER_COLOURS
from gui.expansions import looks
from gui.turn.scene import Scene
from gui.window.board.marks import paint_frame
from gui.window.board.painting import ScreenCanvas


def paint_traces(canvas: ScreenCanvas, scene: Scene) -> None:
    """Over the tiles, under the figures."""
    for player, cell in scene.earlier_tiles:
        paint_frame(canvas, cell, PLAYER_COLOURS[scene.colours[player]])
    for look in looks(scene.state):
        look.paint_traces(canvas, scene)
