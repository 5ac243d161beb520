from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Blue's abbey fills the hole and takes a monk. It completes Blue's city, and Red's road too."),
        [
            "FFRF -1,0 r3; place follower -1,0:0",
            "CFFC.2 0,-1 r2; place follower 0,-1:0",
            "CFFC.1 1,-1 r3",
            "CFFF 2,-1 r0",
            "CFFF 2,0 r1",
            "CFFF 0,1 r2",
            "FFRR 1,1 r3",
            "abbey 1,0; place follower 1,0:0",
        ],
        needs=["mayor.abbey"],
    ),
    Example(
        phrase("With two shields in the city, Red's mayor outweighs Blue's knight."),
        ["CFFC.2 0,-1 r2; place mayor 0,-1:0", "CRFR 1,0 r0; place follower 1,0:0", "CFFC.2 1,-1 r3"],
        paragraph=1,
        needs=["mayor.mayor"],
    ),
    Example(
        phrase("Red's wagon scores the city, and drives on to the road."),
        ["CFFC.1 0,-1 r2; place wagon 0,-1:0", "FRFR 1,0 r0", "CFFF 1,-1 r3; place wagon 1,0:0"],
        paragraph=2,
        needs=["mayor.wagon"],
    ),
    Example(
        phrase("Red builds a barn. Blue's farmer scores at once, and goes home."),
        [
            "CFFF 0,-1 r2",
            "FFRF 1,0 r1; place follower 1,0:2",
            "FFFF 1,-1 r0",
            "CFFF 2,0 r1",
            "CFFF 2,-1 r1; place barn 2,0:1",
        ],
        paragraph=3,
        needs=["mayor.barn", "farmers"],
    ),
)
