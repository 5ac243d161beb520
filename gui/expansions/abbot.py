"""The Abbot on screen."""

from collections.abc import Sequence

from carcanet.engine import Move, Piece, State
from carcanet.engine.events import Event, Put
from carcanet.expansions.abbot import ABBOT, GARDEN, recall_award
from gui.board.places import Pointer
from gui.board.targets import Tool
from gui.expansions.look import Button, Carving, Look, Telling
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_ABBOT = """M 0 -10 L 3.2 -6.4 2.8 -3 Q 6.6 -2 7 2.6 L 5.2 3 6.8 9 -6.8 9 -5.2 3 -7 2.6 Q -6.6 -2 -2.8 -3
L -3.2 -6.4 Z"""
_MITRE = "- #ffffff .8 | M 0 -8.2 L 0 -4.2 M -1.4 -6.4 L 1.4 -6.4"
_GARDEN = """
#38102008           | O .5 .8 9.7 9.6
#2f6a2c #1c4019 .4  | O 0 0 9.6 9.6
#efe2bc #8d7f62 .25 | O 0 0 8.1 8.1
#4f9a3c #24491f .3  | M 1 -7.2 Q 6.4 -6.4 7.2 -1 L 3.2 -1 Q 2.6 -2.6 1 -3.2 Z
                      M -1 -7.2 Q -6.4 -6.4 -7.2 -1 L -3.2 -1 Q -2.6 -2.6 -1 -3.2 Z
                      M 1 7.2 Q 6.4 6.4 7.2 1 L 3.2 1 Q 2.6 2.6 1 3.2 Z
                      M -1 7.2 Q -6.4 6.4 -7.2 1 L -3.2 1 Q -2.6 2.6 -1 3.2 Z
#f2508c #7a1c40 .2  | O 2.6 -5.2 1 1 O 5.3 -2.6 1 1 O -2.6 5.2 1 1 O -5.3 2.6 1 1
#ffe23a #7a5a14 .2  | O -2.6 -5.2 1 1 O -5.3 -2.6 1 1 O 2.6 5.2 1 1 O 5.3 2.6 1 1
#ffffff             | O 4.4 -4.4 .7 .7 O -4.4 4.4 .7 .7 O -4.4 -4.4 .7 .7 O 4.4 4.4 .7 .7
#5fb2e6 #8d7f62 .5  | O 0 0 2 2
"""


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb == "recall" and state.decision and state.decision.kind == "action":
            points = recall_award(state, Piece.of_move(move)).points
            return tr("Your abbot comes home now, and scores {points}.", points=points)
        return ""

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        if not isinstance(news, Put) or news.piece.figure != ABBOT:
            return None
        if moment.after.board.segment(news.piece.spot).kind == GARDEN:
            return Telling(phrase("{who} placed the abbot in a garden"), ABBOT)
        return Telling(phrase("{who} placed the abbot in a monastery"), ABBOT)

    def tool_button(self, tool: Tool, colour: str) -> Button:
        return Button(tr("Recall the abbot"), ABBOT, colour)

    def caption(self, state: State, pointer: Pointer) -> str:
        decision = state.decision
        for move in decision.moves if decision and decision.kind == "action" else ():
            if move.verb == "recall" and pointer.spot == move.spot:
                points = recall_award(state, Piece.of_move(move)).points
                return tr("Recalled now, the abbot scores {points}", points=points)
        return ""


LOOK = _Look(
    title=phrase("The Abbot"),
    summary=phrase("A follower for monasteries and gardens, who can leave early."),
    icon=ABBOT,
    rules=(
        phrase(
            "Your abbot goes on a monastery or a garden. A garden scores like a monastery, and takes no "
            "other follower."
        ),
        phrase("Instead of placing a figure you may recall your abbot, and score what he has earned so far."),
    ),
    rule_pictures=("abbot/FFRR", ABBOT),
    names={ABBOT: phrase("Abbot"), GARDEN: phrase("Garden")},
    marks={GARDEN: phrase("Garden: a monastery for abbots only.")},
    pictures={GARDEN: _GARDEN},
    carvings={ABBOT: Carving(_ABBOT, 3.4j, 1.05, _MITRE)},
    radii={GARDEN: 18},
    placings={ABBOT: phrase("{who} placed the abbot")},
    losses={"recalled": phrase("{who} recalled the abbot")},
    targeted=["recall"],
    waiting_tools=["recall"],
    explanations={
        "recall": phrase("Your abbot comes home now, and scores what he has earned so far."),
        ABBOT: phrase("Claims a monastery or garden, and can be recalled early."),
    },
    needs={ABBOT: phrase("He needs a free monastery or garden.")},
    tool_prompts={"recall": phrase("{who}, click your abbot to recall him")},
    paragraphs={ABBOT: 0, "recall": 1},
    counted_in_words=["recall"],
)
