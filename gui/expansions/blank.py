"""The blank tile on screen."""

from carcanet.expansions.blank import BLANK
from gui.expansions.look import Look
from gui.i18n import phrase

LOOK = Look(
    title=phrase("Blank tile"),
    summary=phrase("Once a game, fill a hole instead of drawing."),
    icon="blank",
    rules=(
        phrase(
            "Once a game, instead of drawing, you may fill a hole that has tiles on all four sides. The "
            "blank ends the roads and cities around it, but is worth nothing itself."
        ),
    ),
    names={"blank": phrase("Blank")},
    prompts={
        "blank": (
            phrase("{who}, play a tile as usual, or fill a hole with your blank"),
            phrase("{who} may play the blank tile"),
        )
    },
    declining={"blank": phrase("Play a tile")},
    counted={"blanks": (phrase("1 blank"), phrase("{count} blanks"))},
    told_by_events=["blank"],
    placings={BLANK.id: phrase("{who} filled a hole with the blank")},
    asides=["blank"],
    accepting={"blank": (phrase("Play the blank"), "blank")},
    explanations={
        "blank": phrase("Fills the hole instead of drawing, and ends the roads and cities around it.")
    },
    passing={"blank": phrase("You play a tile as usual, and keep this for later.")},
)
