"""The Flier in the window."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter

from carcanet.engine import Move, State
from carcanet.engine.events import Happened
from carcanet.expansions.flier import flight_path, landings
from gui.art import TILE
from gui.art.ink import pen, stamp
from gui.board.tokens import Token
from gui.expansions.look import Button, Look
from gui.i18n import phrase, tr
from gui.turn.scene import Scene
from gui.window.board.camera import cell_at, cell_rect
from gui.window.board.painting import Canvas
from gui.words.names import Player, name_of


class _Look(Look):
    def paint_traces(self, canvas: Canvas, scene: Scene) -> None:
        state = scene.state
        figures = _flying(state)
        for distance, cell in enumerate(flight_path(state) if figures else (), 1):
            lands = any(landings(state, figure, cell) for figure in figures)
            canvas.square(
                ("die", distance, lands), cell_rect(cell).center(), TILE, partial(_die, distance, lands)
            )

    def caption(self, state: State, point: QPointF) -> str:
        figures = _flying(state)
        if not figures or (cell := cell_at(point)) not in (path := flight_path(state)):
            return ""
        if any(landings(state, figure, cell) for figure in figures):
            return tr("On a roll of {number} the flier lands here", number=path.index(cell) + 1)
        return tr("On a roll of {number} the flier cannot land, and comes home", number=path.index(cell) + 1)

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if move.verb != "fly":
            return None
        what, path = name_of(move.what), flight_path(state)
        if rolls := sum(bool(landings(state, move.what, cell)) for cell in path):
            return Button(
                tr("Fly: {what} · lands {rolls} in {all}", what=what, rolls=rolls, all=len(path)), "flier"
            )
        return Button(tr("Fly: {what} · cannot land", what=what), "flier")

    def journey(self, event: Happened, scene: Scene) -> tuple[QPointF, Token] | None:
        if event.what != "flight" or event.cell is None or not scene.last_tiles:
            return None
        start = cell_rect([*scene.last_tiles.values()][-1]).center()
        return start, Token(event, "flier", cell_rect(event.cell).center(), 60)


def _flying(state: State) -> list[str]:
    """The figures that could take off now."""
    return [move.what for move in state.decision.moves if move.verb == "fly"] if state.decision else []


def _die(pips: int, lands: bool, painter: QPainter) -> None:
    """Where one roll would end: a frame, and the die in its corner, crossed out if nothing can land."""
    colour = "#1f8a52" if lands else "#c22a1a"
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for line in (pen("#ffffff", 6), pen(colour, 3.5, () if lands else (9, 7))):
        painter.setPen(line)
        painter.drawRoundedRect(QRectF(5, 5, 90, 90), 9, 9)
    stamp(painter, f"#ffffff {colour} 1.6 | R -8 -8 16 16", 22 + 22j, 18)
    for pip in range(pips):
        stamp(painter, "#1a1410 | O 0 0 9 9", (22 + (pip - (pips - 1) / 2) * 7.5) * (1 + 1j), 3.4)
    if not lands:
        for line in (pen("#ffffff", 10), pen(colour, 6)):
            painter.setPen(line)
            painter.drawLines([QLineF(48, 48, 78, 78), QLineF(48, 78, 78, 48)])


LOOK = _Look(
    title=phrase("Flier"),
    summary=phrase("Fly a follower onto a feature, even an occupied one."),
    icon="flier",
    rules=(
        phrase(
            "A follower may fly 1 to 3 tiles along the arrow, as a die decides. It lands on an unfinished "
            "road, city or monastery, occupied or not, or else comes home."
        ),
    ),
    prompts={"land": (phrase("{who}, choose where to land"), phrase("{who} is landing"))},
    moves={"fly": (phrase("{who} took to the air"), "flier")},
    happenings={
        "flight": (phrase("{who} rolled a {what}"), "flier"),
        "no landing": (phrase("{who}'s flier found nowhere to land"), "flier"),
    },
    marks={"flight": phrase("Flying machine: a follower may fly along the arrow.")},
    cards=["flight", "no landing"],
    about_the_card=["land"],
)
