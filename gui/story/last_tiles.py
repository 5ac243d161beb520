"""Tells the players that the game is drawing to its end."""

from carcanet.engine import State
from gui.i18n import tr

# From here on the count of tiles stands out.
FEW_TILES = 10


def announcement(before: int, state: State) -> str:
    """What to say now that fewer tiles are left than `before`. Mostly nothing.

    It speaks at ten, once the others have one tile each at most, and at the last tile.
    """
    left = state.tiles_to_lay
    if state.decision is None or not any(left <= mark < before for mark in (FEW_TILES, state.players - 1, 0)):
        return ""
    return how_many_left(left)


def how_many_left(left: int) -> str:
    return tr("Only {count:# tile|# tiles} left", count=left) if left else tr("The last tile!")
