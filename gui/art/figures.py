"""The players' figures, the neutral ones, and the tokens and icons beside the board."""

from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPainterPath, QPixmap

from gui.art import creatures
from gui.art.emblems import EMBLEMS, INGOTS
from gui.art.ink import brush, clear_pixmap, placed, stamp
from gui.expansions import Gathered
from gui.expansions.look import Carving

PLAYER_COLOURS = {
    "red": QColor("#e3151f"),
    "blue": QColor("#1560e8"),
    "green": QColor("#049447"),
    "yellow": QColor("#ffdd12"),
    "black": QColor("#26262c"),
    "purple": QColor("#a233d6"),
}
# So that nobody has to tell the players apart by colour alone.
_SYMBOLS = {
    "red": "#ffffff | M 0 9 C -16 -2 -6 -14 0 -4.6 C 6 -14 16 -2 0 9 Z",
    "blue": "#ffffff | O 0 0 8 8",
    "green": "#ffffff | M 0 -10 L 10 7.4 -10 7.4 Z",
    "yellow": "#3a2a08 | M 0 -11 L 3 -3.8 10.5 -3.4 4.8 1.6 6.5 9 0 5 -6.5 9 -4.8 1.6 -10.5 -3.4 -3 -3.8 Z",
    "black": "#ffffff | R -3 -9.5 6 19 R -9.5 -3 19 6",
    "purple": "#ffffff | M 0 -11 L 8 0 0 11 -8 0 Z",
}
_UNOWNED = "#b9b2a4"


_FOLLOWER = """M 0 -9.4 C 2.6 -9.4 3.6 -7.2 3.2 -4.6 C 6 -3.8 9.2 -2.6 9.2 -.8 C 9.2 .8 6.6 1 4.8 1.2
C 5.6 3.6 8.2 6.4 8.2 8.2 Q 8.2 9 7.2 9 L 2.8 9 Q 1.2 5.8 0 5.8 Q -1.2 5.8 -2.8 9 L -7.2 9 Q -8.2 9 -8.2 8.2
C -8.2 6.4 -5.6 3.6 -4.8 1.2 C -6.6 1 -9.2 .8 -9.2 -.8 C -9.2 -2.6 -6 -3.8 -3.2 -4.6
C -3.6 -7.2 -2.6 -9.4 0 -9.4 Z"""
_PIECES = {
    "follower": Carving(_FOLLOWER, 0.4j),
    # The belt tells it from a follower even when it stands alone.
    "big": Carving(_FOLLOWER, -0.7j, 1.3, "- #ffffff 1.1 | M -4.9 3.6 L 4.9 3.6"),
    "builder": Carving(
        """M -2.6 -9.4 L 2.6 -9.4 3 -7 5.2 -6.6 5.2 -5.4 3 -5.2 Q 3 -3.6 2.2 -3 Q 6.4 -2.4 6.4 1 L 6.4 3.4
        4.4 3.4 4.4 7 6 7 6 9 -6 9 -6 7 -4.4 7 -4.4 3.4 -6.4 3.4 -6.4 1 Q -6.4 -2.4 -2.2 -3 Q -3 -3.6 -3 -5.2
        L -5.2 -5.4 -5.2 -6.6 -3 -7 Z""",
        2.2j,
    ),
    "pig": Carving(creatures.PIG_SHAPE, 1.8 - 0.2j, details="#ffffff #1a1410 .3 | O -5.2 -1.4 .8 .8"),
    "shepherd": Carving(
        """M -1.4 -9.4 C 2 -9.2 2.4 -5.6 1.2 -3.8 L 5.8 -1.6 5.8 .8 3 .4 4.6 9 -7.8 9 Q -7 -1.4 -4 -3.8
        C -5.2 -5.6 -4.8 -9.2 -1.4 -9.4 Z""",
        -1.5 + 3j,
        details="""- #ffffff 2.6 | M 6.6 9 L 6.6 -5 C 10.6 -7 7 -11.4 4.6 -8
        - #5a3412 1.3 | M 6.6 9 L 6.6 -5 C 10.6 -7 7 -11.4 4.6 -8""",
    ),
    "robber": Carving(
        """M -2.4 -9.4 L 2.4 -9.4 3.2 -7 7 -6 3.2 -5 2.8 -2.4 C 5 -5 10 -3 9.2 1.6 Q 8.6 4 5.6 3.6
        L 6.6 9 1.8 9 0 6.8 -1.8 9 -7.4 9 Q -7 0 -2.8 -2.4 L -3.2 -5 -7 -6 -3.2 -7 Z""",
        2.6j,
        details="#111111 #ffffff .3 | R -3.1 -5.2 6.2 2.2\n#ffffff | O -1.3 -4.1 .7 .5 O 1.3 -4.1 .7 .5",
    ),
    "messenger": Carving(
        """M 0 -9.4 C 3 -9.4 3.6 -6.4 2.4 -4.2 L 7.6 -2.6 7 -.2 3.4 -.6 7.4 9 -7.4 9 -3.4 -.6 -7 -.2 -7.6 -2.6
        -2.4 -4.2 C -3.6 -6.4 -3 -9.4 0 -9.4 Z""",
        3.8j,
        details="#fff3d0 #1a1410 .4 | R 4.2 -7 5.6 4\n- #1a1410 .4 | M 4.2 -7 L 7 -4.8 9.8 -7",
    ),
    "counter": Carving("O 0 0 8 8", 0j, details="- #90ffffff .6 | O 0 0 6 6"),
}

_CROWN = """
#f7c52a #6a4404 .6 | M -7.4 6.6 L -8.8 -4.4 -4 .2 0 -6.6 4 .2 8.8 -4.4 7.4 6.6 Z
                     O -8.6 -5 1.2 1.2 O 0 -7.2 1.3 1.3 O 8.6 -5 1.2 1.2
#d8281e            | O 0 3.4 1.4 1.4 O -4.4 3.8 1 1 O 4.4 3.8 1 1
"""
_TOKENS = {
    **{
        name: EMBLEMS[name]
        for name in ("wine", "grain", "cloth", "shield", "portal", "princess", "cathedral")
    },
    **{name: EMBLEMS[name] for name in ("circle-city", "circle-road", "circle-field")},
    "dragon": creatures.DRAGON,
    "fairy": creatures.FAIRY,
    "mage": creatures.MAGE,
    "witch": creatures.WITCH,
    "wheel-pig": creatures.WHEEL_PIG,
    "sheep": creatures.SHEEP,
    "wolf": creatures.WOLF,
    "flier": EMBLEMS["flight"],
    "crown": _CROWN,
    "ingots": INGOTS,
    "gold": """
        #e8a410 #5a3804 .7 | M -9.4 5.4 L -6.6 -4.8 6.6 -4.8 9.4 5.4 Z
        #ffe45c            | M -6.3 -4.3 L 6.3 -4.3 7.2 -.4 -7.2 -.4 Z
        - #fffbe0 .8       | M -4.6 -2.4 L -.6 -2.4
    """,
    "blank": "#ffffff #8c8c94 .6 | R -8.8 -8.8 17.6 17.6",
    "message": """
        #fbf0d4 #5a3520 .5 | R -6.4 -7 12.8 14
        #e6cf9c #5a3520 .5 | R -8 -9 16 3 R -8 6 16 3
        - #8a6a44 .7       | M -4 -3.4 L 4 -3.4 M -4 -1 L 4 -1 M -4 1.4 L -.4 1.4
        #d8281e #6a1008 .4 | O 3.4 3.8 2.7 2.7
    """,
    "tile-back": """
        #3f6f52 #1e3627 .6 | R -9.4 -9.4 18.8 18.8
        - #e6d49c .5       | R -7.8 -7.8 15.6 15.6
        #e6d49c            | M -4.6 5 L -4.6 -4.6 -2.8 -4.6 -2.8 -2.8 -.9 -2.8 -.9 -4.6 .9 -4.6 .9 -2.8
                             2.8 -2.8 2.8 -4.6 4.6 -4.6 4.6 5 1.6 5 1.6 2 Q 0 -.8 -1.6 2 L -1.6 5 Z
    """,
}
# These stand on the board among the players' figures, and need the same pale rim to stand out.
_RIMMED = ("dragon", "fairy", "mage", "witch", "gold")
FIGURES = (*_PIECES, *_TOKENS)
PLAYER_FIGURES = tuple(_PIECES)
_BROUGHT = Gathered(lambda look: look.pictures)
CARVINGS = Gathered(lambda look: look.carvings, _PIECES)
_STAND_IN = """
$ #1a1410 .6        | O 0 0 9.2 9.2
#fff8e4 #1a1410 .3  | O 0 0 6.4 6.4
"""
_FOOTING = (
    ("- #28000000 7.4", 0.6 + 1j),
    ("- #48000000 5", 1.2 + 1.8j),
    ("- #1a1410 5.2", 0j),
    ("#ffffff #ffffff 4", 0j),
)


@cache
def _shape(sprite: str) -> str:
    return " ".join(line.rpartition("|")[2] for line in sprite.splitlines())


def _rim(sprite: str) -> str:
    return f"- #ffffff 2.2 | {_shape(sprite)}"


def paint_figure(
    painter: QPainter,
    figure: str,
    centre: QPointF,
    size: float,
    colour: str | None = None,
    lying: bool = False,
) -> None:
    """A figure about `size` across (the big follower is larger). Only the players' figures take a colour."""
    at = complex(centre.x(), centre.y())
    if figure in _TOKENS:
        if figure in _RIMMED:
            stamp(painter, _rim(_TOKENS[figure]), at, size / 2)
        stamp(painter, _TOKENS[figure], at, size / 2)
        return
    if figure not in CARVINGS:
        raise ValueError(f"no figure is called {figure!r}")
    if colour is not None and colour not in PLAYER_COLOURS:
        raise ValueError(f"no player colour is called {colour!r}")
    piece = CARVINGS[figure]
    tone = PLAYER_COLOURS[colour] if colour else QColor(_UNOWNED)
    # The body is painted twice, a little apart, to give it the thickness of wood.
    thickness = 1.9j if lying else 0.7 + 0.4j
    with placed(painter, at, size / 20 * piece.scale):
        if lying:
            painter.scale(1, 0.78)
        degrees = -90 if lying else 0
        tone = _paled(tone, piece.pallor)
        for sprite, offsets in (
            ("#50000000 #50000000 2.6", (thickness + 0.6j,)),
            # On a dark ground the rim is all that shows of Black.
            (f"- #ffffff {3.4 if colour == 'black' else 2.2}", (thickness / 2, -thickness / 2)),
            (f"{tone.darker(170).name()} #1a1410 .6", (thickness / 2,)),
            (f"{tone.name()} #1a1410 .6", (-thickness / 2,)),
        ):
            for offset in offsets:
                stamp(painter, f"{sprite} | {piece.shape}", offset, degrees=degrees)
        stamp(painter, piece.details, -thickness / 2, degrees=degrees)
        if colour:
            stamp(painter, _SYMBOLS[colour], piece.symbol_at * (-1j if lying else 1) - thickness / 2, 3)


def paint_footing(painter: QPainter, name: str, centre: QPointF, size: float, lying: bool = False) -> None:
    """Under a player's figure on the board: its shadow, and a broad rim that parts it from any ground."""
    piece = CARVINGS.get(name)
    shape = piece.shape if piece else _shape(_BROUGHT.get(name, _STAND_IN))
    with placed(painter, complex(centre.x(), centre.y()), size / 20 * (piece.scale if piece else 1)):
        if lying:
            painter.scale(1, 0.78)
        for style, offset in _FOOTING:
            stamp(painter, f"{style} | {shape}", offset, degrees=-90 * lying)


def _paled(tone: QColor, share: float) -> QColor:
    return QColor(*(round(part + (255 - part) * share) for part in (tone.red(), tone.green(), tone.blue())))


def paint_picture(
    painter: QPainter,
    name: str,
    centre: QPointF,
    size: float,
    colour: str | None = None,
    lying: bool = False,
    rim: bool = True,
) -> None:
    """One of FIGURES, or else the sprite that an expansion brings, or else a disc with the initial."""
    if name in FIGURES or name in CARVINGS:
        paint_figure(painter, name, centre, size, colour, lying)
        return
    sprite = _BROUGHT.get(name, _STAND_IN)
    with placed(
        painter, complex(centre.x(), centre.y()), size / 20, -90 if lying and name in _BROUGHT else 0
    ):
        if rim:
            stamp(painter, _rim(sprite))
        stamp(painter, sprite, tint=PLAYER_COLOURS[colour].name() if colour else _UNOWNED)
        if name not in _BROUGHT:
            _paint_initial(painter, name)
        if colour and "$" in sprite:
            stamp(painter, "$ #ffffff 1.5 | O 0 0 10 10", 6 + 6j, 3.4, PLAYER_COLOURS[colour].name())
            stamp(painter, _SYMBOLS[colour], 6 + 6j, 2.4)


def _paint_initial(painter: QPainter, name: str) -> None:
    font, letter = QFont(), QPainterPath()
    font.setBold(True)
    font.setPixelSize(40)
    letter.addText(0, 0, font, name[:1].upper())
    with placed(painter, scale=0.22):
        painter.fillPath(letter.translated(-letter.boundingRect().center()), brush("#1a1410"))


def figure_pixmap(figure: str, pixels: int, colour: str | None = None) -> QPixmap:
    pixmap = clear_pixmap(pixels)
    # The big follower has to fit, and still be larger than the plain one.
    share = {"big": 0.66, "follower": 0.7}.get(figure, 0.84)
    if figure in CARVINGS and figure not in _PIECES:
        share = 0.8 / CARVINGS[figure].scale
    with QPainter(pixmap) as painter:
        paint_picture(painter, figure, QPointF(pixels / 2, pixels / 2), pixels * share, colour)
    return pixmap


_ICON = """
#8dbb4f #3c5a22 .4 | M -6.6 -9.6 L 6.6 -9.6 Q 9.6 -9.6 9.6 -6.6 L 9.6 6.6 Q 9.6 9.6 6.6 9.6 L -6.6 9.6
                     Q -9.6 9.6 -9.6 6.6 L -9.6 -6.6 Q -9.6 -9.6 -6.6 -9.6 Z
#f0e4c6 #54432f .4 | M -8 2 L -8 -7.4 -6.4 -7.4 -6.4 -6 -5 -6 -5 -7.4 -3.4 -7.4 -3.4 -4.6 3.4 -4.6 3.4 -7.4
                     5 -7.4 5 -6 6.4 -6 6.4 -7.4 8 -7.4 8 2 Z
#cf5230 #5a2a18 .4 | M -3 -4.6 L 0 -8.6 3 -4.6 Z
"""


def app_icon() -> QIcon:
    icon = QIcon()
    for pixels in (16, 24, 32, 48, 64, 128, 256):
        pixmap = clear_pixmap(pixels)
        with QPainter(pixmap) as painter:
            stamp(painter, _ICON, complex(pixels, pixels) / 2, pixels / 2)
            paint_figure(painter, "follower", QPointF(pixels * 0.5, pixels * 0.61), pixels * 0.58, "red")
        icon.addPixmap(pixmap)
    return icon
