from carcanet.engine import Spot
from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red adds to the builder's road, and so lays the monastery in the same turn."),
        [
            "FRFR 1,0 r0; place follower 1,0:0",
            "CFFF 0,-1 r2",
            "FFRR 2,0 r0; place builder 2,0:0",
            "CFFF 1,-1 r0",
            "FRFR -1,0 r0",
            "FFFF -1,-1 r0",
        ],
        needs=["traders.builder"],
        lit=[Spot((0, 0), 1)],
        marked=[(-1, 0)],
    ),
    Example(
        phrase("At the end, Red has a farmer and a pig in a field with two completed cities."),
        [
            "FRFR -1,0 r0; place follower -1,0:1",
            "CFFF 0,-1 r2",
            "CRFR 1,0 r0",
            "CFFF 1,-1 r2",
            "FRFR 2,0 r0; place pig 2,0:1",
        ],
        needs=["traders.pig", "farmers"],
        ends=True,
    ),
    Example(
        phrase("Red scores the city. Blue laid its last tile, and so takes the wine."),
        ["traders/CFFC.2 0,-1 r2; place follower 0,-1:0", "CFFF 1,-1 r3"],
        paragraph=1,
        needs=["traders.goods"],
    ),
)
