from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase(
            "Red lays a shield circle and chooses to add. Both players put a second knight beside their"
            " first."
        ),
        [
            "CFFC.1 0,-1 r2; place follower 0,-1:0",
            "CRFR 1,0 r0; place follower 1,0:0",
            "circles/CFCF -1,-1 r0; circle add; place follower 0,-1:0; place follower 1,0:0",
        ],
    ),
)
