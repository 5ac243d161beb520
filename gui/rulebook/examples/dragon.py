from carcanet.engine import Spot
from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase(
            "The dragon leaves its volcano and sends Red's follower home from the road. It stops at a "
            "dead end."
        ),
        [
            "FRFR 1,0 r0; place follower 1,0:0",
            "dragon/FFRR.2 -1,0 r3",
            "CFFC.1 0,-1 r2; place follower 0,-1:0",
            "FCFC.1 1,-1 r0",
            "dragon/FRFR.1 2,0 r0; dragon 0,0; dragon 1,0; dragon 2,0",
        ],
        needs=["dragon.dragon"],
        marked=[(-1, 0), (0, 0), (1, 0), (2, 0)],
    ),
    Example(
        phrase("Red's follower stands beside the fairy when its road is completed."),
        [
            "FRRR -1,0 r0; place follower -1,0:0",
            "CFFF 0,-1 r2",
            "FRFR 1,0 r0; ?fairy -1,0; ?fairy follower -1,0:0 p0",
            "FFRF 2,0 r1",
        ],
        paragraph=1,
        needs=["dragon.fairy"],
    ),
    Example(
        phrase("Red lays a portal, and puts a follower in a free city on another tile."),
        ["FRFR 1,0 r0", "CFFC.1 0,-1 r2", "dragon/FRRR.3 2,0 r0; place follower 0,-1:0"],
        paragraph=2,
        needs=["dragon.portal"],
        lit=[Spot((0, 0), 0)],
    ),
    Example(
        phrase("Blue adds a princess to the city, and sends Red's knight home."),
        ["CFFC.1 0,-1 r2; place follower 0,-1:0", "dragon/CFFC.3 1,-1 r3; princess follower 0,-1:0 p0"],
        paragraph=2,
        needs=["dragon.princess"],
        lit=[Spot((0, 0), 0)],
    ),
)
