from carcanet.engine import Spot
from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Blue rolls a 2, flies two tiles along the arrow, and lands on Red's road."),
        [
            "FRFR 1,0 r0; place follower 1,0:0",
            "flier/FRFR.2 2,0 r0; fly follower; roll 2; place follower 0,0:1",
        ],
        lit=[Spot((0, 0), 1)],
    ),
)
