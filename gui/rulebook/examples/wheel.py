from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase(
            "Blue draws a tile with a 2, and the pig moves two sectors. Red's follower waits on the "
            "crown there."
        ),
        ["wheel/CFFF 4,2 r3; crown follower famine", "wheel/FRFR.2 -1,1 r0"],
    ),
)
