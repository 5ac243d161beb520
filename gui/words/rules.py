"""The rules, as the window explains them."""

from collections.abc import Sequence

from gui.i18n import phrase

# The base game's paragraphs, each under its heading.
BASE_RULES: Sequence[tuple[str, str]] = (
    (
        phrase("Laying tiles"),
        phrase(
            "On your turn, draw a tile and lay it beside the others. Every side that it shares with another "
            "tile must match. A tile that fits nowhere is put away, and you draw again."
        ),
    ),
    (
        phrase("Followers"),
        phrase(
            "You may then put one follower on a road, city, monastery or field of that tile. The whole "
            "feature, across all its tiles, must be free of followers. When it is completed it pays, and "
            "its followers come back."
        ),
    ),
    (
        phrase("Roads"),
        phrase("A road is completed when both its ends are closed, or it loops. It pays 1 for each tile."),
    ),
    (
        phrase("Cities"),
        phrase("A city is completed when its wall has no gap. It pays 2 for each tile and each shield."),
    ),
    (
        phrase("Monasteries"),
        phrase("A monastery is completed when eight tiles surround it. It pays 9."),
    ),
    (
        phrase("Sharing"),
        phrase(
            "Features that were claimed apart can grow together. Whoever has the most followers there takes "
            "the points, and tied players each take all of them."
        ),
    ),
    (
        phrase("The end of the game"),
        phrase(
            "When the tiles run out, unfinished roads and cities pay 1 for each tile and shield, and a "
            "monastery 1 for itself and each neighbour. The highest score wins."
        ),
    ),
    (
        phrase("Farmers"),
        phrase(
            "A follower in a field is a farmer, and stays to the end. Roads and walls divide the fields. "
            "Each field then pays 3 for every completed city beside it."
        ),
    ),
)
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
    ("F", phrase("Show the whole board, or follow the play")),
    ("O", phrase("Show or hide the farms")),
    ("B", phrase("Fold the panels away")),
    ("H", phrase("Ask for a hint")),
    ("Tab", phrase("Go to the next control")),
    ("F1", phrase("Rules")),
    ("F2", phrase("Keyboard shortcuts")),
    ("F3", phrase("Sync panel")),
    ("F4", phrase("Sound on or off")),
    ("F11", phrase("Full screen")),
    ("Ctrl+Z", phrase("Take back turn")),
)
