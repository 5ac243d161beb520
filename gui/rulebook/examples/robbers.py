from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Blue laid the robber tile, and set a robber by Red's counter. Now Red's road is completed."),
        ["FRRR -1,0 r0; place follower -1,0:0", "robbers/FRFR 1,0 r0; robber counter p0", "FFRF 2,0 r1"],
    ),
)
