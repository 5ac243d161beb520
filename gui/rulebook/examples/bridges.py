from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("A bridge carries Red's road across a tile that has none."),
        ["FRRR -1,0 r0; place follower -1,0:0", "CFFF 1,0 r0", "FFRF 2,0 r1"],
        needs=["bridges.bridge"],
    ),
    Example(
        phrase(
            "Red made a castle of the small city. Blue's road is completed beside it, and pays them both."
        ),
        [
            "CFFF 0,-1 r2; place follower 0,-1:0; castle 0,-1:0",
            "FRRR -1,0 r0; place follower -1,0:0",
            "FFRF 1,0 r1",
        ],
        paragraph=1,
        needs=["bridges.castle"],
    ),
)
