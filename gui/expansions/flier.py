"""The Flier in the window."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF

from carcanet.engine import Move, State
from carcanet.engine.events import Happened
from gui.board.camera import cell_rect
from gui.board.scene import Scene
from gui.board.tokens import Token
from gui.expansions.look import Button, Look
from gui.i18n import phrase, tr
from gui.words.names import Player, name_of


class _Look(Look):
    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        return Button(tr("Fly: {what}", what=name_of(move.what)), "flier") if move.verb == "fly" else None

    def journey(self, event: Happened, scene: Scene) -> tuple[QPointF, Token] | None:
        if event.what != "flight" or event.cell is None or not scene.last_tiles:
            return None
        start = cell_rect([*scene.last_tiles.values()][-1]).center()
        return start, Token(event, "flier", cell_rect(event.cell).center(), 60)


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
