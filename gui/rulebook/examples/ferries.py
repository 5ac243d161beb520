from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase(
            "The ferry carries Red's road across the lake to the monastery. The third road ends at the water."
        ),
        ["FRRR -1,0 r0; place follower -1,0:0", "ferries/FRRR 1,0 r0; ferry SW 1,0", "FFRF 1,1 r2"],
    ),
)
