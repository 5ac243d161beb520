from carcanet.engine import Spot
from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("The tile with the marked corners fits: its city meets a city, and its grass meets grass."),
        ["FFRR 1,0 r0", "CFFC.1 0,-1 r2", "FCFC.1 1,-1 r0"],
    ),
    Example(
        phrase("Blue's tile adds to Red's road, so Blue may not stand on the road. The city is free."),
        ["FRFR 1,0 r0; place follower 1,0:0", "CRRF -1,0 r0; place follower -1,0:0"],
        paragraph=1,
        lit=[Spot((0, 0), 1)],
    ),
    Example(
        phrase("A crossing closes one end of Red's road, and a monastery the other."),
        ["FRRR -1,0 r0; place follower -1,0:0", "FFRR 1,0 r0", "FFRF 1,1 r2"],
        paragraph=2,
    ),
    Example(
        phrase("The wall is closed. The shield counts as one more tile."),
        ["CFFC.2 0,-1 r2; place follower 0,-1:0", "FRFR 1,0 r0", "CFFF 1,-1 r3"],
        paragraph=3,
    ),
    Example(
        phrase("Red closes a city that nobody has claimed, puts a knight in it, and scores at once."),
        ["CFFF 0,-1 r2; place follower 0,-1:0"],
        paragraph=3,
    ),
    Example(
        phrase("Blue lays the last neighbour, but the monk is Red's, and so are the points."),
        [
            "FFFF 0,1 r0; place follower 0,1:0",
            "FFRR 1,0 r0",
            "FRFR 1,1 r1",
            "FRFR -1,0 r0",
            "CFFF -1,1 r3",
            "FFRR 1,2 r2",
            "CFFF 0,2 r2",
            "CFFC.1 -1,2 r3",
        ],
        paragraph=4,
    ),
    Example(
        phrase("Two cities have grown into one. With a knight each, both players score in full."),
        ["CFFC.1 0,-1 r2; place follower 0,-1:0", "CRFR 1,0 r0; place follower 1,0:0", "CFFC.1 1,-1 r3"],
        paragraph=5,
    ),
    Example(
        phrase("Two knights against one: Red takes it all."),
        [
            "CFFC.1 0,-1 r2; place follower 0,-1:0",
            "CRFR 1,0 r0; place follower 1,0:0",
            "CRFR 2,0 r0; place follower 2,0:0",
            "CFFC.1 2,-1 r3",
            "CCFC.1 1,-1 r2",
        ],
        paragraph=5,
    ),
    Example(
        phrase("The game ends with a city, a road and a monastery unfinished."),
        [
            "CFFC.2 0,-1 r2; place follower 0,-1:0",
            "FRFR 1,0 r0; place follower 1,0:0",
            "FFFF -1,-1 r0; place follower -1,-1:0",
        ],
        paragraph=6,
        ends=True,
    ),
    Example(
        phrase(
            "Red's field touches two completed cities. Blue's, across the road, touches only an "
            "unfinished one."
        ),
        [
            "CFFF 0,-1 r2",
            "CRFR 1,0 r0",
            "CFFF 1,-1 r2",
            "CFFF 0,1 r2; place follower 0,1:1",
            "FRFR -1,0 r0; place follower -1,0:1",
        ],
        paragraph=7,
        needs=["farmers"],
        ends=True,
    ),
)
