"""Traders & Builders on screen."""

from carcanet.expansions.traders import KINDS_OF_GOODS
from gui.expansions.look import BIG_BOX, Look
from gui.i18n import phrase

LOOK = Look(
    title=phrase("Traders & Builders"),
    summary=phrase("Extra tiles, richer fields, and goods to collect."),
    icon="pig",
    shelf=BIG_BOX,
    rules=(
        phrase(
            "Put your builder on a road or city where you have a follower: extending it later gives you one "
            "more tile that turn. Put your pig in a field where you have a farmer: its cities pay you 4."
        ),
        phrase(
            "Completing a city wins you its goods. The most wine, grain and cloth each pay 10 at the end."
        ),
    ),
    rule_pictures=("builder", "wine"),
    names={
        "builder": phrase("Builder"),
        "pig": phrase("Pig"),
        "wine": phrase("Wine"),
        "grain": phrase("Grain"),
        "cloth": phrase("Cloth"),
        "goods": phrase("Goods"),
    },
    reasons={
        "most wine": phrase("most wine"),
        "most grain": phrase("most grain"),
        "most cloth": phrase("most cloth"),
    },
    happenings={
        "builder": (phrase("{who}'s builder earned another tile"), "builder"),
        "goods": (phrase("{who} took {what}"), ""),
    },
    marks=dict.fromkeys(KINDS_OF_GOODS, phrase("Goods: whoever completes this city takes them.")),
    marks_of={"goods": KINDS_OF_GOODS},
    cards=["builder"],
    counted={"pig": (phrase("pig by 1 city"), phrase("pig by {count} cities"))},
    losses={"stranded": phrase("{who}'s {what} had no follower left with it, and went home")},
    explanations={
        "builder": phrase(
            "No follower. When you later extend his road or city, you lay a second tile in that turn."
        ),
        "pig": phrase(
            "Stays with your farmer. If the field is yours at the end, each completed city pays 1 more."
        ),
    },
    needs={
        "builder": phrase("He needs an unfinished road or city on this tile that has your follower."),
        "pig": phrase("It needs a field on this tile that has your farmer."),
    },
    paragraphs={"builder": 0, "pig": 0},
)
