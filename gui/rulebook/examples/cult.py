from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red's shrine is completed first. Blue's monk, next door, goes home with nothing."),
        [
            "cult/FFFF 0,1 r0; place follower 0,1:0",
            "FFFF -1,1 r0; place follower -1,1:0",
            "FFRR 1,0 r0",
            "FRFR 1,1 r1",
            "FRFR -1,0 r0",
            "FFRR 1,2 r2",
            "CFFF 0,2 r2",
            "CFFC.1 -1,2 r3",
        ],
    ),
)
