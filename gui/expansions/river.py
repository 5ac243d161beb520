"""The River on screen."""

from collections.abc import Iterator

from carcanet.engine import Setup, State
from carcanet.engine.tiles import Design
from carcanet.expansions.river import River
from gui.expansions.look import OPENING, Look
from gui.i18n import phrase, tr


class RiverLook(Look):
    def why_not_cell(self, state: State, design: Design) -> str:
        if not design.river:
            return ""
        return tr("A river tile must continue the river, not turn it back, and leave it room to flow on.")

    def table_rules(self, setup: Setup) -> Iterator[str]:
        if River(setup).corrected:
            yield tr(
                "The river may not bend like the tile just before, nor a third time running the same way. "
                "The cell beyond its end must touch no other tile."
            )


LOOK = RiverLook(
    title=phrase("River"),
    summary=phrase("Open the game by laying a river."),
    icon="river/FFWW",
    shelf=OPENING,
    rules=(
        phrase("The river is laid first. Each river tile continues it, and it may not turn back on itself."),
    ),
)
