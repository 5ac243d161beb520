"""What things are called and what they do: the base game's words, and every look's."""

from collections.abc import Sequence

from carcanet.expansions import DESIGNS
from gui.expansions import Gathered, plain_name
from gui.i18n import phrase, tr, within_sentence
from gui.words.names import BASE_NAMES
from gui.words.rules import BASE_RULES

NAMES = Gathered(lambda look: look.names, BASE_NAMES)
RULES = Gathered[Sequence[str]](
    lambda look: {look.name: look.rules}, {"base": [text for _, text in BASE_RULES]}
)
EFFECTS = Gathered(lambda look: look.effects)
# What the marks on a drawn tile mean.
MARKS = Gathered(lambda look: look.marks, {"shield": phrase("Shield: counts as one more tile of its city.")})


def name_of(thing: str) -> str:
    if thing in DESIGNS:
        return tr("Tile")
    return tr(NAMES[thing]) if thing in NAMES else plain_name(thing)


def noun(thing: str) -> str:
    """Its name within a sentence."""
    return within_sentence(name_of(thing))
