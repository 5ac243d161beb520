from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("The road brings Red's counter to a multiple of 5. The message pays for Red's knight."),
        [
            "FRRR -1,0 r0; place follower -1,0:0",
            "FRFR 1,0 r0",
            "CFFC.1 0,-1 r2; place follower 0,-1:0",
            "FFRR 2,0 r1",
            "FFRF 2,-1 r0; ?read; message knights; ?obey",
        ],
    ),
)
