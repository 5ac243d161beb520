from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Both ingots lie on tiles of Red's city. It is completed, so Red takes them."),
        ["gold/CRRC.2 0,-1 r2; ?gold 0,0; place follower 0,-1:0", "CFFF 1,-1 r3"],
    ),
)
