"""One way to play a turn, on a board that is drawn close to it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QFrame, QSizePolicy

from carcanet.coach import Mistake, Why
from carcanet.coach.turns import Outcome, outcome_of
from carcanet.engine import Cell, Move, State
from carcanet.engine.events import Laid, WentHome
from gui.art import TILE
from gui.board.camera import bounds
from gui.board.light import Light, light_feature
from gui.board.scene import Scene
from gui.board.view import BoardView
from gui.coach.words import chance_text, moves_text
from gui.widgets import column, label, row
from gui.words.names import Player

# In tiles. With both moves within this, the two boards show the same part of the table.
_MOST_ACROSS, _LEAST_ACROSS = 7, 4


class TurnBoard(QFrame):
    def __init__(self, title: str, role: str) -> None:
        super().__init__()
        self.board = BoardView()
        self.board.setAccessibleName(title)
        self.board.setMinimumSize(160, 80)
        self.board.animated = False
        self.chance = label(role="heading")
        self.moves = label(role="muted")
        # However long its words, the two boards stay the same size.
        self.moves.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.moves.setAlignment(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft)
        self.title = label(title, "heading")
        self._role = role
        heading = row(self.title, (self.moves, 1), self.chance, spacing=10)
        heading.setContentsMargins(4, 0, 4, 0)
        self.setProperty("role", "card")
        self.setLayout(column(heading, (self.board, 1), margin=5, spacing=4))


def show_mistake(
    played: TurnBoard, better: TurnBoard, mistake: Mistake, state: State, players: Sequence[Player]
) -> None:
    """`state` is as it stood before the turn."""
    ways = ((played, mistake.played, mistake.chance), (better, mistake.better, mistake.better_chance))
    changes = [_cells(moves, state) for _, moves, _ in ways]
    for (view, moves, chance), changed in zip(ways, changes, strict=True):
        outcome = outcome_of(state, moves)
        light = _light(mistake.why, state, outcome, moves)
        laid = next((event.cell for event in outcome.events if isinstance(event, Laid)), None)
        gone = [e.piece for e in outcome.events if isinstance(e, WentHome) and e.cause == "scored"]
        marked = {mistake.player: laid or changed[0]} if changed else {}
        view.board.show_scene(Scene(outcome.state, players, marked, aids=True, lingering=gone, light=light))
        view.board.cover(_area(changed, [*changes[0], *changes[1]], mistake.why, state), None, False)
        view.board.fit()
        view.chance.setText(chance_text(chance))
        view.moves.setText(moves_text(state, moves, players))
        view.moves.setToolTip("")


def _cells(moves: Sequence[Move], state: State) -> list[Cell]:
    """Where the moves do something."""
    return [move.cell for move in moves if move.cell] or list(filter(None, [state.new_cell]))


def _light(why: Why, before: State, outcome: Outcome, moves: Sequence[Move]) -> Light | None:
    """The feature that the reason is about, and the tiles that were played on."""
    if why.spot is None or why.spot.cell not in outcome.state.board.tiles:
        return None
    gone = [
        event.piece for event in outcome.events if isinstance(event, WentHome) and event.cause == "scored"
    ]
    light = light_feature(outcome.state, why.spot, gone=gone)
    return light._replace(cells=light.cells | {*_cells(moves, before), *filter(None, [why.gap])})


def _area(own: Sequence[Cell], both: Sequence[Cell], why: Why, state: State) -> QRectF:
    """As much as fits of: this move, the other move, and what the reason is about."""
    cells = list(own[:1]) or list(state.board.tiles)
    about = [[why.gap]] if why.gap else []
    if why.spot and why.spot.cell in state.board.tiles:
        about += [[why.spot.cell], list(state.board.feature(why.spot).cells)]
    for more in (both, own, *about):
        wider = bounds([*cells, *more])
        if max(wider.width(), wider.height()) <= _MOST_ACROSS * TILE:
            cells += more
    area = bounds(cells).adjusted(-0.6 * TILE, -0.6 * TILE, 0.6 * TILE, 0.6 * TILE)
    least = QRectF(0, 0, _LEAST_ACROSS * TILE, _LEAST_ACROSS * TILE)
    least.moveCenter(area.center())
    return area.united(least)
