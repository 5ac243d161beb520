"""Inns & Cathedrals on screen."""

from gui.expansions.look import BIG_BOX, Look
from gui.i18n import phrase

LOOK = Look(
    title=phrase("Inns & Cathedrals"),
    summary=phrase("A big follower, and roads and cities that pay more or nothing."),
    icon="big",
    shelf=BIG_BOX,
    rules=(
        phrase(
            "Your big follower counts as two. An inn makes a completed road pay 2 a tile, and a cathedral "
            "makes a completed city pay 3 a tile and shield. Left unfinished, they pay nothing."
        ),
    ),
    names={"big": phrase("Big follower"), "inn": phrase("Inns"), "cathedral": phrase("Cathedrals")},
    counted={
        "inn": (phrase("inn for 1 tile"), phrase("inn for {count} tiles")),
        "cathedral": (phrase("cathedral for 1 tile"), phrase("cathedral for {count} tiles and shields")),
    },
    reasons={
        "unfinished inn": phrase("unfinished with an inn"),
        "unfinished cathedral": phrase("unfinished with a cathedral"),
    },
    marks={
        "inn": phrase("Inn: this road pays double, or nothing if unfinished."),
        "cathedral": phrase("Cathedral: this city pays 3 a tile, or nothing if unfinished."),
    },
    paragraphs={"big": 0},
    explanations={"big": phrase("Counts as two followers for the majority.")},
)
