from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Blue fills the hole with the blank. That completes Blue's city, and Red's road too."),
        [
            "FFRF -1,0 r3; place follower -1,0:0",
            "CFFC.2 0,-1 r2; place follower 0,-1:0",
            "CFFC.1 1,-1 r3",
            "CFFF 2,-1 r0",
            "CFFF 2,0 r1",
            "CFFF 0,1 r2",
            "FFRR 1,1 r3",
            "blank 1,0",
        ],
    ),
)
