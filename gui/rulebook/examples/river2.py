from gui.i18n import phrase
from gui.rulebook.example import Example

EXAMPLES = (
    Example(
        phrase("The river forks, and both branches go on. The upper one has the pig herd."),
        [
            "river2/WWFW 1,0 r3",
            "river2/WFFW 1,-1 r2",
            "river2/CWWC 1,1 r3; place follower 1,1:0",
            "river2/FWFW 2,-1 r0",
        ],
    ),
)
