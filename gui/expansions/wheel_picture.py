"""The Wheel of Fortune, centred on (0, 0). Sector 0 is Fortune, at the top; the rest follow clockwise."""

from collections.abc import Iterator

from gui.board.curves import CENTRE, TILE
from gui.board.drawings import Picture, Stamp

_FORTUNE = """
- #c97a0a 1.1      | M 0 -10 L 0 10 M -10 0 L 10 0 M -7 -7 L 7 7 M 7 -7 L -7 7
#ffdf3a #a8620a .5 | O 0 0 6.4 6.4
- #7a4406 .6       | M -3 1.6 Q 0 5 3 1.6
#7a4406            | O -2.2 -1.4 .7 .9 O 2.2 -1.4 .7 .9
"""
_TAX = """
#a9713a #3a2008 .5 | M -2.4 -4.6 L -4.6 -9 -1.4 -8 0 -9.4 1.6 -8 4.6 -9 2.4 -4.6 C 10 0 9.6 9 0 9
                     C -9.6 9 -10 0 -2.4 -4.6 Z
- #ffd84a 1.2      | M -2.8 -4.6 L 2.8 -4.6
"""
_FAMINE = """
- #6a4a18 .9       | M -1 1 Q -2 -11 5 -7.4
#c9a34a #5a3c10 .3 | O 5.4 -6.4 1.3 1.3 O 6.6 -4.6 1.3 1.3 O 7 -2.6 1.1 1.3 M -1.2 -2
                     Q -5 -6.4 -7.4 -1.6 Q -4.6 -4 -1.2 -2
#9a5a30 #3a2008 .5 | M -9 2 Q -8 8 -3 8.4 L -3 9.4 3 9.4 3 8.4 Q 8 8 9 2 Z
#4a2a14 #3a2008 .5 | O 0 2 9 1.8
"""
_STORM = """
#ffe23a #6a4a08 .4 | M -.6 0 L 3.6 0 1.4 3.6 4 3.6 -2 10 -.4 5.4 -3 5.4 Z
#48556b #1c2230 .5 | M -6 1 C -11 1 -10.4 -5.4 -5.8 -4.8 C -5 -10 3 -10.4 4.2 -5.4 C 10.6 -7 11 1 6 1 Z
- #2a5ea8 .8       | M -5.4 3 L -6.8 6.6 M 7 3 L 5.6 6.6
"""
_INQUISITION = """
#5a3a26 #21130a .5 | M 0 -9.8 Q 5 -6.6 4.2 -1.6 Q 8 1 8 9.4 L -8 9.4 Q -8 1 -4.2 -1.6 Q -5 -6.6 0 -9.8 Z
#1a100a            | O 0 -4 2.4 2.8
- #ffd84a 1.3      | M 0 1 L 0 8 M -2.4 3.2 L 2.4 3.2
"""
_PLAGUE = """
#fbf6e6 #2a2a22 .5 | M -4 8.6 L -4.4 4.6 C -12 1 -8.4 -9 0 -9 C 8.4 -9 12 1 4.4 4.6 L 4 8.6 Z
#2a2a22            | O -3.3 -1.2 2.2 2.4 O 3.3 -1.2 2.2 2.4 M 0 1.4 L 1.3 4 -1.3 4 Z
- #2a2a22 .5       | M -1.4 6 L -1.4 8.6 M 1.4 6 L 1.4 8.6
"""
# Pictogram, colour and number of crown places.
_SECTORS = (
    (_FORTUNE, "#f8e29a", 1),
    (_TAX, "#eeb08e", 2),
    (_FAMINE, "#e3d6ae", 1),
    (_STORM, "#aecbe6", 2),
    (_INQUISITION, "#d2b8e0", 1),
    (_PLAGUE, "#a5bd98", 2),
)
_FRAME = """
#50102008           | O .1 .15 10 10
#8a5a2c #3a2008 .12 | O 0 0 9.9 9.9
"""
_HUB = """
#8a5a2c #3a2008 .8 | O 0 0 10 10
#f7c52a #6a4404 .6 | O 0 0 4.6 4.6
"""
# Points clockwise, the way the pig goes, when at the top of the wheel.
_ONWARD = "#ffe9a8 #3a2008 1 | M -7 -9 L 9 0 -7 9 -3 0 Z"


def _point(sector: float, distance: float) -> complex:
    return distance * -1j * 1j ** (sector * 2 / 3)


def _layers() -> Iterator[Stamp | Picture]:
    yield Stamp(_FRAME, radius=TILE)
    for sector, (_, colour, _) in enumerate(_SECTORS):
        rim = (_point(sector - 0.5 + step / 16, 92) for step in range(17))
        corners = " ".join(f"{at.real:.3f} {at.imag:.3f}" for at in rim)
        yield Stamp(f"{colour} #5a3818 2.4 | M 0 0 L {corners} Z")
    for sector, (pictogram, _, crowns) in enumerate(_SECTORS):
        yield Stamp(pictogram, _point(sector, 51), 15)
        if pictogram is _TAX:
            yield Picture("ingots", _point(sector, 51) + 4j, 10)
        yield Stamp(_ONWARD, _point(sector + 0.5, 94), 5, 60 * sector + 30)
        for crown in range(crowns):
            yield Stamp("#fffaea #8a5a2c .8 | O 0 0 10 10", crown_point(sector, crown), 10.5)
            yield Picture("crown", crown_point(sector, crown), 7)
    yield Stamp(_HUB, radius=11)


def pig_point(sector: int) -> complex:
    return _point(sector, 25)


def crown_point(sector: int, crown: int) -> complex:
    crowns = _SECTORS[sector][2]
    if not 0 <= crown < crowns:
        raise ValueError(f"sector {sector} has no crown {crown}")
    return _point(sector + (crown - (crowns - 1) / 2) * 0.38, 78)


# In tiles, with its rim.
WIDTH = 2.1
# Shrunk into the square of a drawing.
LAYERS = tuple(each._replace(at=CENTRE + each.at / WIDTH, radius=each.radius / WIDTH) for each in _layers())
