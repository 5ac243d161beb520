"""One way to play a turn, on a board that is drawn close to it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from carcanet.coach import Mistake, Why
from carcanet.coach.turns import TurnOutcome, decider, outcome_of
from carcanet.engine import Cell, Move, Piece, State
from carcanet.engine.events import Laid, Put, WentHome
from gui.art import TILE
from gui.board.light import Light, light_feature
from gui.i18n import tr
from gui.story.coach import chance_text, moves_text
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.board.camera import bounds
from gui.window.controls.widgets import column, label, row
from gui.words.names import Player

# A tile's size in logical pixels: the least, to take in both moves, and the most.
_LEAST_ZOOM, _MOST_ZOOM = 44, 84
# Around what is shown, in tiles.
_MARGIN = 0.5


class TurnBoard(QFrame):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.board = BoardView()
        self.board.setAccessibleName(title)
        self.board.setMinimumSize(160, 80)
        self.board.animated = False
        self.chance, self.moves = label(role="heading"), label(role="muted", wrap=True)
        self.chance.setToolTip(tr("Chance of winning"))
        # However long its words, the two boards stay the same size.
        self.moves.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._wanted: list[list[Cell]] = []
        """What to bring into view, the most pressing first."""
        heading = column(row(label(title, "heading"), None, self.chance), self.moves, spacing=0)
        heading.setContentsMargins(4, 0, 4, 0)
        self.setProperty("role", "card")
        self.setLayout(column(heading, (self.board, 1), margin=5, spacing=4))

    def show_turn(self, mistake: Mistake, state: State, players: Sequence[Player], *, better: bool) -> None:
        """`state` is as it stood before the turn."""
        moves, others = (mistake.better, mistake.played) if better else (mistake.played, mistake.better)
        self.chance.setText(chance_text(mistake.better_chance if better else mistake.chance))
        self.show_moves(state, moves, others, mistake.why, players)

    def show_moves(
        self, state: State, moves: Sequence[Move], others: Sequence[Move], why: Why, players: Sequence[Player]
    ) -> None:
        """The place of the `others`, which they are compared with, is kept in view if there is room."""
        outcome, own = outcome_of(state, moves), _cells(moves, state)
        laid = [event.cell for event in outcome.events if isinstance(event, Laid)]
        marked = {decider(state): (laid or own)[0]} if own else {}
        light = _light(why, state, outcome, own)
        self.board.show_scene(
            Scene(outcome.state, players, marked, aids=True, lingering=_scored(outcome), light=light)
        )
        self.moves.setText(moves_text(state, moves, players))
        about = [why.spot.cell] if why.spot and why.spot.cell in state.board.tiles else []
        whole = list(state.board.feature(why.spot).cells) if why.spot and about else []
        gap = [why.gap] if why.gap else []
        first = [*marked.values()] or about or list(state.board.tiles)
        self._wanted = [first, _cells(others, state)[:1], own, _cells(others, state), gap, about, whole]
        self._frame()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame()

    def _frame(self) -> None:
        if not self._wanted or self.board.scene is None:
            return
        size, cells = self.board.size().toSizeF() * TILE, self._wanted[0]
        for more in self._wanted[1:]:
            wider = _around([*cells, *more])
            if wider.width() <= size.width() / _LEAST_ZOOM and wider.height() <= size.height() / _LEAST_ZOOM:
                cells = [*cells, *more]
        area, land = _around(cells), _around(list(self.board.scene.state.board.tiles))
        zoom = min(_MOST_ZOOM, size.width() / area.width(), size.height() / area.height())
        view = QRectF(area.topLeft(), size / zoom)
        # The spare room goes towards the other tiles, not the bare table.
        view.moveCenter(land.center())
        view.moveLeft(max(min(view.left(), area.left()), area.right() - view.width()))
        view.moveTop(max(min(view.top(), area.top()), area.bottom() - view.height()))
        self.board.frame(view)


def _around(cells: Sequence[Cell]) -> QRectF:
    margin = _MARGIN * TILE
    return bounds(cells).adjusted(-margin, -margin, margin, margin)


def _cells(moves: Sequence[Move], state: State) -> list[Cell]:
    """Where the moves do something."""
    return [move.cell for move in moves if move.cell] or list(filter(None, [state.new_cell]))


def _scored(outcome: TurnOutcome) -> list[Piece]:
    """The figures that went home with their points. They are still shown, to say whose those were."""
    return [
        event.piece for event in outcome.events if isinstance(event, WentHome) and event.cause == "scored"
    ]


def _light(why: Why, before: State, outcome: TurnOutcome, played_on: Sequence[Cell]) -> Light | None:
    """The feature that the reason is about, if this board has it."""
    put = [event.piece.spot for event in outcome.events if isinstance(event, Put)]
    if why.spot is None or (why.spot.cell not in before.board.tiles and why.spot not in put):
        return None
    light = light_feature(outcome.state, why.spot, gone=_scored(outcome))
    return light._replace(cells=light.cells | {*played_on, *filter(None, [why.gap])})
