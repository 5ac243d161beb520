from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase(
            "The big top moves on, and an animal is drawn. Both followers stand on or next to the tile "
            "that it left."
        ),
        [
            "circus/FRFR 1,0 r0; place follower 1,0:0",
            "CFFC.1 0,-1 r2; place follower 0,-1:0",
            "circus/CFFF -1,-1 r0; animal 4",
        ],
        needs=["circus.big-top"],
        marked=[(1, 0)],
    ),
    Example(
        phrase("Blue scores the pyramid, which has two of Red's acrobats and one of Blue's."),
        [
            "circus/FFFF 0,1 r0; place follower 0,1:1",
            "FRFR 1,0 r0; place follower 0,1:1",
            "CFFF 1,1 r1; place follower 0,1:1",
            "FRFR -1,0 r0; pyramid 0,1",
        ],
        paragraph=1,
        needs=["circus.acrobats"],
    ),
    Example(
        phrase("Red's ringmaster is scored on a circus tile, next to an acrobats' tile."),
        ["circus/FRFR 1,0 r0; place ringmaster 1,0:0", "circus/FFFF 1,1 r0", "FRRR -1,0 r0"],
        paragraph=2,
        needs=["circus.ringmaster"],
    ),
)
