"""The board and the scores that a lobby's game will be carried on from."""

from PySide6.QtWidgets import QWidget

from carcanet.table import GamePosition
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.controls.widgets import column, framed, label
from gui.window.panels.scoreline import scoreline
from gui.words.bots import with_bots_named


def position_preview(position: GamePosition) -> QWidget:
    try:
        state = position.match().game.state
    except ValueError:
        # The host's position is not checked until the game starts, so its moves may be illegal.
        return QWidget()
    board = BoardView()
    board.animated = False
    board.show_scene(Scene(state, position.seats))
    scores = scoreline((seat.name for seat in with_bots_named(position.seats)), state.scores)
    return framed(column(label(scores, "strong", wrap=True), (board, 1), spacing=4), "")
