from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red builds the first floor, which reaches one tile each way, and captures Blue's follower."),
        [
            "tower/CRFR 1,0 r0",
            "FRFR 2,0 r0; place follower 2,0:0",
            "CFFF 1,-1 r2; floor 1,0; capture follower 2,0:0 p1",
        ],
        marked=[(0, 0), (1, 0), (2, 0), (1, -1)],
    ),
)
