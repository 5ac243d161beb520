from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("Red's big follower outweighs Blue's knight."),
        ["CFFC.1 0,-1 r2; place big 0,-1:0", "CRFR 1,0 r0; place follower 1,0:0", "CFFC.1 1,-1 r3"],
        needs=["inns.big"],
    ),
    Example(
        phrase("Red's road has an inn, and is completed."),
        ["inns/FFRR 1,0 r0; place follower 1,0:0", "FRRR -1,0 r0", "FFRF 1,1 r2"],
        needs=["inns.inn"],
    ),
    Example(
        phrase("Red's city has a cathedral, and is completed."),
        ["inns/CCCC.1 0,-1 r0; place follower 0,-1:0", "CFFF -1,-1 r1", "CFFF 1,-1 r3", "CFFF 0,-2 r2"],
        needs=["inns.cathedral"],
    ),
)
