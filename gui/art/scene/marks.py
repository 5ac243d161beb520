"""What is painted over the tiles to guide a player: owners, frames and choices."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QPainter, QPainterPath

from carcanet.engine import Cell, Design
from gui.art.figures import CARVINGS, PLAYER_COLOURS, paint_picture
from gui.art.ink import brush, paint_sprite, pen, placed
from gui.art.paths import plain_point
from gui.art.places import locate
from gui.art.scene.squares import MOST_GROWTH, Square, faded, on_cell, shaded
from gui.art.scene.things import pictured, token_square
from gui.art.tile import region
from gui.board.curves import TILE
from gui.board.places import Place, middle_of
from gui.board.targets import BUILDING, CELL, PIECE, SPOT, Target
from gui.board.tokens import Token
from gui.turn.scene import Scene
from gui.turn.targets import is_in_field

SPOT_RADIUS, BUILDING_RADIUS = 9.0, 17.0
_ORANGE, _SHADE = "#ff8a00", "#691a1410"
_HATCHES = (Qt.BrushStyle.BDiagPattern, Qt.BrushStyle.FDiagPattern, Qt.BrushStyle.HorPattern)
# When more tiles than this can be chosen, they get no frames: shading the others says enough.
_MOST_FRAMES = 12
# The side of a square round a dot, which has its label in one half.
_LABEL_SIDE = 340

# Sprites in a square of TILE units.
_ROUNDED = "M 19 10 L 81 10 Q 90 10 90 19 L 90 81 Q 90 90 81 90 L 19 90 Q 10 90 10 81 L 10 19 Q 10 10 19 10 Z"
_OPEN_CELL = f"#26ffe9b0 #d8ffdf8e 2.6 | {_ROUNDED}"
_REACHED = f"#37ffd23f #ffd23f 4 | {_ROUNDED}"
# Fainter than a target, as it is not there to be clicked.
_FITS = f"- #90fff3d6 2.4 9 8 | {_ROUNDED}"
_CROSS = "- $ 18 | M 15 15 L 85 85 M 15 85 L 85 15"
# They leave the sides' roads and walls in view.
_CORNERS = "M 24 4.5 L 4.5 4.5 4.5 24 M 76 4.5 L 95.5 4.5 95.5 24 M 24 95.5 L 4.5 95.5 4.5 76"
_CORNERS += " M 76 95.5 L 95.5 95.5 95.5 76"
_REFUSED = "- #e0ffffff 34 | M 20 20 L 80 80 M 20 80 L 80 20\n- #b5402a 16 | M 20 20 L 80 80 M 20 80 L 80 20"
_BRACKETS = f"- #e0ffffff 6.6 | {_CORNERS}\n- $ 4 | {_CORNERS}"
_BULLSEYE = "- #ffffff 11 | O 50 50 43 43 O 50 50 27 27\n- $ 6 | O 50 50 43 43 O 50 50 27 27"
_RING = "- #1a1410 13 | O 50 50 42 42\n- #ffd23f 8 | O 50 50 42 42"
# A dot would hide the monastery.
_HOOP = "- #1a1410 14 | O 50 50 42 42\n- #ffffff 11 | O 50 50 42 42\n- $ 5 | O 50 50 42 42"
_DOTTED = "- #ffffff 3 .1 7 | R 2 2 96 96"


def _mark(sprite: str, place: Place, side: float = TILE, tint: str = "-", growth: float = 1) -> Square:
    paint = partial(paint_sprite, sprite=sprite, tint=tint)
    return Square((sprite, side, tint), plain_point(locate(place)), side, paint, growth=growth)


def frame(cell: Cell, colour: str) -> Square:
    """In a player's colour."""
    return _mark(_BRACKETS, middle_of(cell), tint=PLAYER_COLOURS[colour].name())


def reached(cells: Iterable[Cell]) -> list[Square]:
    return [_mark(_REACHED, middle_of(cell)) for cell in cells]


def guides(scene: Scene, reach: Set[Cell] = frozenset(), found: Cell | None = None) -> Iterator[Square]:
    """Over the tiles and under the figures. `reach` are cells to light up, and `found` is one to frame."""
    yield from _farms(scene)
    asked = scene.in_question | set(filter(None, [scene.trial_cell]))
    if asked - {scene.trial_cell, scene.state.new_cell}:
        yield from shaded(scene.state.board.tiles.keys() - asked - reach, _SHADE)
    yield from reached(reach)
    for cell in scene.dead_holes:
        yield _mark(_CROSS, middle_of(cell), 26, "#70fff3d6")
    yield from (frame(cell, scene.colours[player]) for player, cell in scene.earlier_tiles)
    yield from pictured(scene.traces)
    yield from (frame(cell, scene.colours[player]) for player, cell in scene.last_tiles.items())
    for cell in filter(None, (scene.trial_cell, found)):
        yield _mark(_BRACKETS, middle_of(cell), tint=_ORANGE)


def _farms(scene: Scene) -> Iterator[Square]:
    owned = defaultdict[Cell, list[tuple[int, tuple[str, ...]]]](list)
    for field, colours in scene.owned_fields:
        for cell, segment in field.spots:
            owned[cell].append((segment, tuple(colours)))
    for cell, fields in owned.items():
        tile = scene.state.board.tiles[cell]
        key = (tile.design, tile.turns, tuple(sorted(fields)))
        yield on_cell(cell, ("farms", *key), partial(_paint_farms, *key))


def _paint_farms(
    design: Design, turns: int, fields: Iterable[tuple[int, tuple[str, ...]]], painter: QPainter
) -> None:
    for segment, colours in fields:
        area, tint = region(design, turns, segment), QColor(PLAYER_COLOURS[colours[0]])
        tint.setAlpha(95)
        # Paled first, or red over grass would look like a city.
        painter.fillPath(area, QColor(255, 255, 255, 150))
        painter.fillPath(area, tint)
        for number, colour in enumerate(colours):
            painter.fillPath(area, QBrush(PLAYER_COLOURS[colour], _HATCHES[number % len(_HATCHES)]))


def is_marked(scene: Scene, target: Target) -> bool:
    return scene.marks_cells or target.move.verb != "tile"


def choices(scene: Scene) -> Iterator[Square]:
    """Over everything: what can be chosen, and what someone points at."""
    for cell in scene.fits:
        yield _mark(_FITS, middle_of(cell))
    for place, _ in scene.refused:
        yield _mark(_REFUSED, place, 13, growth=1.5)
    anywhere = len(scene.in_question) > _MOST_FRAMES
    standing = [plain_point(locate(token.place)) for token in scene.tokens if token.layer >= 0]
    for target in scene.targets:
        if target == scene.chosen or not is_marked(scene, target):
            continue
        if target.drawing:
            yield from pictured([target.drawing])
        elif target.price:
            yield from faded([token_square(Token(None, target.price, target.place, 44))], 0.55)
        elif target.shape == PIECE or (target.shape == SPOT and _hides_a_figure(target, standing)):
            yield _mark(_RING, target.place, 52, growth=MOST_GROWTH)
        elif target.shape != CELL:
            # Once one is chosen, the others give the tile back to the eye.
            yield from faded([_dot(scene, target)], 1 if scene.chosen is None else 0.55)
        elif target.move.cell not in scene.state.board.tiles:
            yield _mark(_OPEN_CELL, target.place)
        elif not anywhere:
            yield _mark(_REACHED, target.place)
    yield from _labels([target for target in scene.targets if target.label])
    if scene.pointer:
        cell, colour = scene.pointer
        yield _mark(_BULLSEYE, middle_of(cell), tint=PLAYER_COLOURS[colour].name())


def _hides_a_figure(target: Target, standing: Iterable[complex]) -> bool:
    at = plain_point(locate(target.place))
    return any(abs(figure - at) < SPOT_RADIUS for figure in standing)


def _labels(targets: Sequence[Target]) -> Iterator[Square]:
    """Each on the side of its dot that is away from the others, so that none overprints another."""
    points = [plain_point(locate(target.place)) for target in targets]
    for target, at in zip(targets, points, strict=True):
        away = at - sum(points) / len(points)
        key = (target.label, complex(math.copysign(1, away.real), math.copysign(1, away.imag)))
        yield Square(("label", *key), at, _LABEL_SIDE, partial(_paint_label, *key), growth=1.7)


def _paint_label(text: str, way: complex, painter: QPainter) -> None:
    font, letters = QFont(painter.font()), QPainterPath()
    font.setBold(True)
    font.setPixelSize(40)
    letters.addText(0, 0, font, text)
    box = letters.boundingRect()
    scale = min(0.125, 43 / (box.width() + 30))
    with placed(painter, 50 + 50j + complex(way.real * (scale * box.width() / 2 - 4), way.imag * 10), scale):
        painter.setPen(pen("#1a1410", 3))
        painter.setBrush(brush("#fffbf1"))
        painter.drawRoundedRect(QRectF(-box.width() / 2 - 14, -27, box.width() + 28, 54), 20, 20)
        painter.fillPath(letters.translated(-box.center().x(), 14), brush("#1a1410"))


def _dot(scene: Scene, target: Target) -> Square:
    move, state, tint = target.move, scene.state, PLAYER_COLOURS[scene.mover].name()
    if target.shape == BUILDING:
        return _mark(_HOOP, target.place, 2 * BUILDING_RADIUS + 10, tint)
    look = (scene.mover, is_in_field(state, move), move.what if move.what in state.rules.figures else "")
    at = plain_point(locate(target.place))
    return Square(("dot", *look), at, 2 * SPOT_RADIUS + 8, partial(_paint_dot, *look), growth=1.8)


def _paint_dot(colour: str, in_field: bool, figure: str, painter: QPainter) -> None:
    """A field's differs in shape, in colour and in how its follower lies."""
    if in_field:
        paint_sprite(painter, "#f7e3a1 #1a1410 5 | M 3 50 L 50 7 97 50 50 93 Z")
    else:
        paint_sprite(painter, "#ffffff #1a1410 5 | O 50 50 36 36")
    if figure:
        size = 46 / (CARVINGS[figure].scale if figure in CARVINGS else 1)
        # Only a follower is known by its outline when it lies.
        paint_picture(
            painter, figure, QPointF(50, 50), size, colour, in_field and figure == "follower", rim=False
        )
    else:
        paint_sprite(painter, "$ #1a1410 2 | O 50 50 17 17", PLAYER_COLOURS[colour].name())


def preview(target: Target) -> list[Square]:
    """What choosing a target would put there."""
    cell = target.move.cell if target.shape == CELL else None
    outline = _mark(_DOTTED, middle_of(cell)) if cell else _mark(_RING, target.place, 54)
    return [*faded(pictured(filter(None, [target.preview])), 0.8), outline]
