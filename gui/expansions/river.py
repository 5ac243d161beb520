"""The River on screen."""

from carcanet.engine import State
from carcanet.engine.tiles import Design
from gui.expansions.look import OPENING, Look
from gui.i18n import phrase, tr


class _Look(Look):
    def why_not_cell(self, state: State, design: Design) -> str:
        return (
            tr("A river tile must continue the river and leave it room to flow on.") if design.river else ""
        )


LOOK = _Look(
    title=phrase("River"),
    summary=phrase("Open the game by laying a river."),
    icon="river/FFWW",
    shelf=OPENING,
    rules=(
        phrase("The river is laid first. Each river tile continues it, and it may not turn back on itself."),
    ),
)
