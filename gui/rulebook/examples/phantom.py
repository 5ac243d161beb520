from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("In one turn, Blue puts a follower in the city and the phantom on the road."),
        ["CFFF 0,-1 r2", "CRFR 1,0 r0; place follower 1,0:0; place phantom 1,0:1"],
    ),
)
