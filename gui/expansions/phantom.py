"""The Phantom on screen."""

from carcanet.expansions.phantom import PHANTOM
from gui.expansions.look import Carving, Look
from gui.i18n import phrase

_SHEET = """M 0 -9.4 C 4.4 -9.4 5 -5.4 5 -3 L 9.2 -2.4 Q 8.6 1.4 5.8 1.8 L 7.4 9 4.4 6.8 2.4 9.2 0 6.8
-2.4 9.2 -4.4 6.8 -7.4 9 -5.8 1.8 Q -8.6 1.4 -9.2 -2.4 L -5 -3 C -5 -5.4 -4.4 -9.4 0 -9.4 Z"""
_EYES = (
    "#ffffff #1a1410 .4 | O -1.8 -5 1.3 1.6 O 1.8 -5 1.3 1.6\n#1a1410 | O -1.8 -4.7 .6 .8 O 1.8 -4.7 .6 .8"
)

LOOK = Look(
    title=phrase("The Phantom"),
    summary=phrase("A second follower in the same turn."),
    icon=PHANTOM,
    rules=(
        phrase(
            "Your phantom is a follower. After any other action but the princess, you may place it too, as "
            "a second figure. "
            "If you pass your action, you cannot place it in that turn."
        ),
    ),
    names={PHANTOM: phrase("Phantom")},
    carvings={PHANTOM: Carving(_SHEET, 1.8j, details=_EYES, pallor=0.25)},
    prompts={
        "phantom": (phrase("{who}, you may place your phantom too"), phrase("{who} may place the phantom"))
    },
    asides=["phantom"],
    declining={"phantom": phrase("No phantom")},
    occasions={"phantom": phrase("Your phantom may go on the board too, as a second follower in this turn.")},
    accepting={"phantom": (phrase("Add the phantom too"), PHANTOM)},
    paragraphs={PHANTOM: 0},
    explanations={
        PHANTOM: phrase("An ordinary follower now. Or place another figure first, and add it as a second.")
    },
    passing={"phantom": phrase("You keep your phantom for later.")},
    answers={"phantom": phrase("It claims another feature, as a second follower in this turn.")},
)
