"""River II on screen."""

from collections.abc import Iterator

from carcanet.engine import Design, Setup, State
from carcanet.expansions.river2 import LAST_LAKE, VOLCANO_LAKE, RiverTwo
from gui.expansions import river
from gui.expansions.look import OPENING
from gui.i18n import phrase, tr

_PIG = """
#f4a9b4 #6a2a34 .35 | R {x0} {y1} .9 2 R {x1} {y1} .9 2 O {x} {y} 3.5 2.3
#f9c4cc #6a2a34 .35 | O {x2} {y0} 1.7 1.6
#d8607a             | O {x3} {y} .7 .7
#3a1a20             | O {x2} {y2} .3 .3
"""


def _pig(x: float, y: float) -> str:
    return _PIG.format(
        x=x, x0=x - 2.2, x1=x + 1.4, x2=x - 3, x3=x - 4.3, y=y, y0=y - 0.4, y1=y + 1.4, y2=y - 0.9
    )


_HERD = "#9a7a48 #6b5230 .5 | O 0 .4 9.6 8.6" + _pig(-1.6, -4) + _pig(4.6, 0.2) + _pig(-2, 4)


class _Look(river.RiverLook):
    def remark(self, state: State, design: Design) -> str:
        barren = design is VOLCANO_LAKE and state.rules.part(RiverTwo).corrected
        return tr("The last lake: it takes no figure, and you lay another tile.") if barren else ""

    def table_rules(self, setup: Setup) -> Iterator[str]:
        yield from super().table_rules(setup)
        if RiverTwo(setup).corrected:
            yield tr("The last lake: it takes no figure, and you lay another tile.")


LOOK = _Look(
    shelf=OPENING,
    happenings={LAST_LAKE: (phrase("The last lake gives {who} another tile"), VOLCANO_LAKE.id)},
    title=phrase("River II"),
    summary=phrase("A river that forks, and a herd of pigs."),
    icon="river2/WWFW",
    rules=(
        phrase(
            "This river forks at once, and each tile may continue either branch. With the River too, the "
            "two are shuffled into one."
        ),
        phrase("The field with the pig herd pays its farmers 1 more for each city."),
    ),
    rule_pictures=("river2/WWFW", "herd"),
    names={"herd": phrase("Pig herd")},
    marks={"herd": phrase("Pig herd: this field pays 1 more a city.")},
    pictures={"herd": _HERD},
    radii={"herd": 20},
    unpictured=["fork"],
    counted={"herd": (phrase("herd by 1 city"), phrase("herd by {count} cities"))},
)
