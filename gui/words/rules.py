"""The rules, as the window explains them."""

from collections.abc import Sequence

from gui.expansions import Gathered
from gui.i18n import phrase

_BASE: Sequence[str] = (
    phrase(
        "On your turn, lay the tile so that every side it shares with another tile matches. Then you may "
        "put one follower on it, provided that the road, city, monastery or field has none yet."
    ),
    phrase(
        "A completed road pays 1 a tile, a city 2 a tile and 2 a shield, and a monastery with all eight "
        "neighbours 9. The points go to whoever has the most followers there, in full to each in a tie, "
        "and the followers come back."
    ),
    phrase(
        "When the tiles run out, unfinished features pay 1 for each tile and shield, and each field pays "
        "3 for every completed city beside it."
    ),
)
RULES = Gathered(lambda look: {look.name: look.rules}, {"base": _BASE})
EFFECTS = Gathered(lambda look: look.effects)
# What the marks on a drawn tile mean.
MARKS = Gathered(lambda look: look.marks, {"shield": phrase("Shield: counts as one more tile of its city.")})
SHORTCUTS = (
    ("← ↑ → ↓", phrase("Go to the nearest choice on the board")),
    ("N, P", phrase("Go to the next or previous choice")),
    ("Space", phrase("Take that choice")),
    ("R", phrase("Rotate the tile")),
    ("1 … 9, 0", phrase("Press one of the buttons above the board")),
    ("Enter", phrase("Confirm")),
    ("Esc", phrase("Take back")),
    ("Shift + ← ↑ → ↓", phrase("Move the board")),
    ("+, −", phrase("Zoom")),
    ("F", phrase("Show the whole board")),
    ("O", phrase("Show or hide the farms")),
    ("H", phrase("Ask for a hint")),
    ("Tab", phrase("Go to the next control")),
    ("F1", phrase("Rules")),
    ("F2", phrase("Keyboard shortcuts")),
    ("F3", phrase("Sync panel")),
    ("F4", phrase("Sound on or off")),
    ("Ctrl+Z", phrase("Take back turn")),
)
