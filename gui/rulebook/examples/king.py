from carcanet.engine import Spot
from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red completed the larger city, and so holds the king when the game ends."),
        ["CRFR 1,0 r0", "CFFF 1,-1 r2", "CFFC.1 0,-1 r3", "FRFR -1,0 r0", "CFFF -1,-1 r1"],
        needs=["king.king"],
        ends=True,
        lit=[Spot((0, 0), 0), Spot((1, 0), 0)],
    ),
)
