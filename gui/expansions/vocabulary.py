"""What things are called and what they do: the base game's words, and every look's."""

from collections.abc import Sequence

from carcanet.engine import Move
from carcanet.engine.grid import cell_text
from carcanet.expansions import DESIGNS, EXPANSIONS
from gui.expansions import Gathered, plain_name
from gui.i18n import listed, phrase, tr, within_sentence
from gui.words.names import BASE_NAMES, Player
from gui.words.rules import BASE_RULES

NAMES = Gathered(lambda look: look.names, BASE_NAMES)
RULES = Gathered[Sequence[str]](
    lambda look: {look.name: look.rules} if look.name in EXPANSIONS else {},
    {"base": [text for _, text in BASE_RULES]},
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


def plain_move(move: Move, players: Sequence[Player]) -> str:
    """For a move that has no words of its own."""
    parts = [name_of(word) for word in (move.what, move.where) if word]
    if move.cell is not None:
        parts.append(cell_text(move.cell) if move.segment is None else str(move.spot))
    parts += [] if move.turns is None else [f"{90 * move.turns}°"]
    parts += [] if move.player is None else [players[move.player].name]
    return tr("{what}: {sum}", what=name_of(move.verb), sum=listed(parts)) if parts else name_of(move.verb)
