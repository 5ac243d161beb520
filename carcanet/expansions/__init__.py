"""The expansions, a module for each."""

from carcanet.engine import base_tiles
from carcanet.expansions import (
    blank,
    circles,
    dragon,
    ferries,
    flier,
    gold,
    inns,
    mage,
    river,
    robbers,
    sheep,
    traders,
    wheel,
)

_MODULES = (inns, traders, dragon, flier, ferries, gold, mage, robbers, circles, blank, sheep, wheel, river)
DESIGNS = {
    design.id: design
    for box in (base_tiles.TILES, wheel.BOARD, *(module.TILES for module in _MODULES))
    for design in box
}
