from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Each tile continues the river from its spring. Followers go on the land, as usual."),
        [
            "river/FWFW 1,0 r0",
            "river/FFWW 2,0 r0",
            "river/RRWW 2,1 r2; place follower 2,1:0",
            "river/CWCW 3,1 r0; place follower 3,1:0",
        ],
    ),
)
