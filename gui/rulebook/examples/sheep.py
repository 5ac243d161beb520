from carcanet.engine import Spot
from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase(
            "Red has drawn sheep twice. Adding to the field once more, Red stables them before a wolf "
            "can come."
        ),
        [
            "FRFR 1,0 r0; place shepherd 1,0:2; token 3",
            "CFFF 0,-1 r2",
            "FFRR -1,0 r2; grow; token 2",
            "CFFF 1,-1 r0",
            "FRFR 2,0 r0; stable",
        ],
        needs=["sheep.shepherd"],
        lit=[Spot((0, 0), 3)],
    ),
    Example(
        phrase("One knight each, but Red's stands on a hill and wins the tie."),
        [
            "sheep/CFFC.1 0,-1 r2; place follower 0,-1:0",
            "CRFR 1,0 r0; place follower 1,0:0",
            "CFFC.1 1,-1 r3",
        ],
        paragraph=1,
        needs=["sheep.hill"],
    ),
    Example(
        phrase("Red's monastery is completed, with a vineyard among its neighbours."),
        [
            "FFFF 0,1 r0; place follower 0,1:0",
            "FFRR 1,0 r0",
            "FRFR 1,1 r1",
            "FRFR -1,0 r0",
            "CFFF -1,1 r3",
            "FFRR 1,2 r2",
            "CFFF 0,2 r2",
            "sheep/CFFC.3 -1,2 r3",
        ],
        paragraph=1,
        needs=["sheep.vineyard"],
    ),
)
