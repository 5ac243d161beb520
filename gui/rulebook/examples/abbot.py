from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red recalls the abbot from his garden, and scores for its tile and each neighbour so far."),
        [
            "abbot/FRFR 1,0 r0; place abbot 1,0:3",
            "CFFF 0,-1 r2",
            "FFRR 2,0 r0",
            "CFFF 1,-1 r0",
            "CFFF 2,-1 r1; recall abbot 1,0:3 p0",
        ],
        paragraph=1,
    ),
)
