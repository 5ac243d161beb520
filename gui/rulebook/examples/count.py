from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red's tile completes Blue's city and pays Red nothing, so Red puts a follower in a quarter."),
        ["CFFF 2,-1 r1", "CFFC.1 2,1 r0; place follower 2,1:0", "CFFF 2,0 r2; enter follower 0,0:2"],
    ),
)
