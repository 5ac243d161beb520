"""The Cult on screen."""

from collections.abc import Iterable

from carcanet.engine import Cell, Design, State
from carcanet.engine.tiles import MONASTERY
from carcanet.expansions.cult import rivals
from gui.board.places import Pointer
from gui.expansions.look import Look
from gui.i18n import phrase, tr

_SHRINE = """
#30102008           | O .4 .6 9.9 9.7
#5e5668 #2a2433 .3  | O 0 0 9.6 9.6
#4c6e46 #2a2433 .25 | O 0 0 8.6 8.6
- #b9a6ee .3        | O 0 1.6 5 3.8
#a9a6ac #2f2c36 .3  | M -7.4 1 L -7.2 -3.8 -5.4 -4.2 -5.2 1 Z M 5.2 1 L 5.4 -4.2 7.2 -3.8 7.4 1 Z
#c5c2c8 #2f2c36 .3  | M -4 .4 L -3.7 -6.2 -1.7 -6.2 -1.6 .4 Z M 1.6 .4 L 1.7 -6.2 3.7 -6.2 4 .4 Z
#dedbe0 #2f2c36 .3  | M -4.9 -5.8 L -4.6 -8 4.7 -8.2 4.9 -5.9 Z
#8d8992 #2f2c36 .3  | O 0 3.4 2.8 1.4
#f0662a #7a1c08 .2  | M 0 3.4 Q -3.2 2 -1.2 -.8 L -.6 .2 Q -.6 -1.8 .6 -3 Q 3.4 2 0 3.4 Z
#ffe23a             | M 0 3.2 Q -1.4 2 .2 .2 Q 1.4 2.2 0 3.2 Z
#b5b2b8 #2f2c36 .3  | M -6 6 L -5.8 2.8 -4 2.6 -3.8 6.4 Z M 3.8 6.4 L 4 2.6 5.8 2.8 6 6 Z
"""


class _Look(Look):
    def why_not_cell(self, state: State, design: Design) -> str:
        if any(segment.kind == MONASTERY for segment in design.segments):
            return tr("No shrine or monastery may have two rivals next to it.")
        return ""

    def reach(self, state: State, pointer: Pointer | None) -> Iterable[Cell]:
        spot = pointer and pointer.spot
        if spot is None or (house := state.board.segment(spot)).kind != MONASTERY:
            return ()
        return [rival.cell for rival in rivals(state.board, spot.cell, house)]


LOOK = _Look(
    title=phrase("The Cult"),
    summary=phrase("Shrines race the monasteries next to them."),
    icon="shrine",
    rules=(
        phrase(
            "A shrine scores like a monastery. A shrine and a monastery next to each other are rivals: when "
            "one is completed with a follower on it, the other's goes home with nothing. None may have two "
            "rivals."
        ),
    ),
    marks={"shrine": phrase("Shrine: a monastery that races a plain one next to it.")},
    pictures={"shrine": _SHRINE},
    losses={"challenge": phrase("{who}'s {what} lost the challenge and went home")},
)
