from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("The mage is in Red's city when it is completed."),
        [
            "CFFC.1 0,-1 r3; place follower 0,-1:0",
            "mage/CRRC.1 -1,-1 r2; wizard mage -1,-1:0",
            "CRFR -1,0 r0",
        ],
    ),
    Example(
        phrase("The same city, with the witch."),
        [
            "CFFC.1 0,-1 r3; place follower 0,-1:0",
            "mage/CRRC.1 -1,-1 r2; wizard witch -1,-1:0",
            "CRFR -1,0 r0",
        ],
    ),
)
