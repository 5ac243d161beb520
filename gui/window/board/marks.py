"""What is painted over the tiles to guide a player: choices, outlines and pointers."""

import math
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPolygonF

from carcanet.engine import State
from carcanet.engine.board import Feature
from carcanet.engine.grid import Cell
from gui.art import PLAYER_COLOURS, TILE, region
from gui.art.figures import FOLLOWER_SHAPE
from gui.art.ink import placed, stamp
from gui.art.places import locate
from gui.board.targets import BUILDING, CELL, PIECE, Target
from gui.board.tokens import Token
from gui.turn.scene import Scene
from gui.turn.targets import is_in_field
from gui.window.board.camera import cell_rect
from gui.window.board.painting import Canvas, ScreenCanvas
from gui.window.controls.theme import theme

SPOT_RADIUS, BUILDING_RADIUS = 9.0, 17.0
_INK, _WHITE, _YELLOW = QColor("#1a1410"), QColor("white"), QColor("#ffd23f")
_WHEAT = QColor("#f7e3a1")
_HATCHES = (Qt.BrushStyle.BDiagPattern, Qt.BrushStyle.FDiagPattern, Qt.BrushStyle.HorPattern)
_MIDDLE = QPointF(TILE / 2, TILE / 2)


def _pen(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _faded(colour: QColor | str, alpha: int) -> QColor:
    faded = QColor(colour)
    faded.setAlpha(alpha)
    return faded


def feature_area(state: State, feature: Feature) -> QPainterPath:
    area = QPainterPath()
    area.setFillRule(Qt.FillRule.WindingFill)
    for cell, segment in feature.spots:
        tile = state.board.tiles[cell]
        area.addPath(region(tile.design, tile.turns, segment).translated(cell_rect(cell).topLeft()))
    return area


def paint_farms(canvas: ScreenCanvas, farms: list[tuple[QPainterPath, list[str]]]) -> None:
    for area, colours in farms:
        # Paled first, or red over grass would look like a city.
        canvas.painter.fillPath(area, _faded(_WHITE, 150))
        canvas.painter.fillPath(area, _faded(PLAYER_COLOURS[colours[0]], 95))
        for number, colour in enumerate(colours):
            canvas.painter.fillPath(area, QBrush(PLAYER_COLOURS[colour], _HATCHES[number % len(_HATCHES)]))


def paint_shade(canvas: ScreenCanvas, cells: Iterable[Cell]) -> None:
    for cell in cells:
        canvas.painter.fillRect(cell_rect(cell), _faded(_INK, 105))


def paint_reach(canvas: Canvas, cells: Iterable[Cell]) -> None:
    for cell in cells:
        canvas.square("reach", cell_rect(cell).center(), TILE, partial(_cell, _YELLOW))


def paint_fits(canvas: ScreenCanvas, cells: Iterable[Cell]) -> None:
    """Fainter than a target, as it is not there to be clicked."""
    for cell in cells:
        canvas.square(("fits", theme()), cell_rect(cell).center(), TILE, _dashed)


def _dashed(painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    pen = _pen(_faded(QColor(theme().muted), 170), 3)
    pen.setStyle(Qt.PenStyle.DashLine)
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(QRectF(9, 9, 82, 82), 10, 10)


def paint_pointing(canvas: ScreenCanvas, cell: Cell, colour: QColor) -> None:
    canvas.square(("pointing", colour.name()), cell_rect(cell).center(), TILE, partial(_bullseye, colour))


def _bullseye(colour: QColor, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (_pen(_WHITE, 11), _pen(colour, 6)):
        painter.setPen(pen)
        for radius in (43, 27):
            painter.drawEllipse(QPointF(TILE / 2, TILE / 2), radius, radius)


def paint_outline(canvas: ScreenCanvas, area: QPainterPath) -> None:
    canvas.painter.fillPath(area, _faded(_WHITE, 70))
    canvas.painter.strokePath(area, QPen(_WHITE, 0))


def paint_frame(canvas: Canvas, cell: Cell, colour: QColor) -> None:
    """Corner brackets, which leave the sides' roads and walls in view."""
    canvas.square(("frame", colour.name()), cell_rect(cell).center(), TILE, partial(_brackets, colour))


def _brackets(colour: QColor, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen in (_pen(_WHITE, 9), _pen(colour, 5.5)):
        painter.setPen(pen)
        for x, dx in ((4.5, 20), (TILE - 4.5, -20)):
            for y, dy in ((4.5, 20), (TILE - 4.5, -20)):
                painter.drawPolyline([QPointF(x + dx, y), QPointF(x, y), QPointF(x, y + dy)])


def paint_dead_hole(canvas: ScreenCanvas, cell: Cell) -> None:
    canvas.square(
        ("dead", theme()), cell_rect(cell).center(), 30, partial(_cross, _faded(theme().muted, 150))
    )


def _cross(colour: QColor, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(_pen(colour, 18))
    painter.drawLines([QLineF(15, 15, 85, 85), QLineF(15, 85, 85, 15)])


def paint_targets(canvas: ScreenCanvas, scene: Scene) -> None:
    # When nearly every tile can be chosen, they get no frames: shading the other tiles says enough.
    anywhere = len(scene.in_question) > 12
    for place, _ in scene.refused:
        canvas.square("refused", locate(place), 9, partial(_cross, _faded(_INK, 150)))
    for target in scene.targets:
        if target == scene.chosen or not canvas.visible.adjusted(-50, -50, 50, 50).contains(
            locate(target.place)
        ):
            continue
        if target.drawing:
            canvas.show([target.drawing])
        elif target.price:
            canvas.painter.setOpacity(0.55)
            canvas.tokens([Token(None, target.price, target.place, 44)])
            canvas.painter.setOpacity(1)
        elif target.shape == CELL:
            empty = target.move.cell not in scene.state.board.tiles
            if not empty and anywhere:
                continue
            paint = partial(_cell, QColor(theme().accent) if empty else _YELLOW)
            canvas.square(("cell", empty, theme()), locate(target.place), TILE, paint)
        elif target.shape == PIECE:
            canvas.square("piece", locate(target.place), 46 * canvas.figure_scale, _ring)
        else:
            _paint_dot(canvas, scene, target)


def _paint_dot(canvas: ScreenCanvas, scene: Scene, target: Target) -> None:
    move, state = target.move, scene.state
    look = (scene.mover, is_in_field(state, move), move.what in state.rules.strengths)
    # Once one is chosen, the others give the tile back to the eye.
    canvas.painter.setOpacity(1 if scene.chosen is None else 0.55)
    side = (2 * SPOT_RADIUS + 8) * canvas.figure_scale
    if target.shape == BUILDING:
        canvas.square(
            ("hoop", scene.mover), locate(target.place), 2 * BUILDING_RADIUS + 10, partial(_hoop, scene.mover)
        )
    else:
        canvas.square(("dot", *look), locate(target.place), side, partial(_dot, *look))
    canvas.painter.setOpacity(1)


def _cell(colour: QColor, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(_pen(colour, 4))
    painter.setBrush(_faded(colour, 55))
    painter.drawRoundedRect(QRectF(7, 7, 86, 86), 10, 10)


def _ring(painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen in (_pen(_INK, 13), _pen(_YELLOW, 8)):
        painter.setPen(pen)
        painter.drawEllipse(_MIDDLE, 42, 42)


def _hoop(colour: str, painter: QPainter) -> None:
    """A dot would hide the monastery."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for pen in (_pen(_INK, 14), _pen(_WHITE, 11), _pen(PLAYER_COLOURS[colour], 5)):
        painter.setPen(pen)
        painter.drawEllipse(_MIDDLE, 42, 42)


def _dot(colour: str, in_field: bool, for_follower: bool, painter: QPainter) -> None:
    """A field's differs in shape, in colour and in how its follower lies."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(_pen(_INK, 5))
    painter.setBrush(_WHEAT if in_field else _WHITE)
    if in_field:
        painter.drawPolygon([QPointF(3, 50), QPointF(50, 7), QPointF(97, 50), QPointF(50, 93)])
    else:
        painter.drawEllipse(_MIDDLE, 36, 36)
    shape = FOLLOWER_SHAPE if for_follower else "O 0 0 7 7"
    sprite = f"{PLAYER_COLOURS[colour].name()} #1a1410 .8 | {shape}"
    with placed(painter, 50 + 49j):
        if in_field:
            painter.scale(1.1, 0.8)
        stamp(painter, sprite, 0j, 25, degrees=-90 * in_field)


def paint_preview(canvas: ScreenCanvas, target: Target) -> None:
    """What choosing a target would put there."""
    move, painter = target.move, canvas.painter
    painter.setOpacity(0.65)
    if target.preview:
        canvas.show([target.preview])
    painter.setOpacity(1)
    if target.shape == CELL and move.cell:
        painter.setPen(QPen(QColor(theme().text), 2.5 * canvas.projection.pixel, Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(cell_rect(move.cell))
    else:
        canvas.square("pointed", locate(target.place), 54, _ring)


def paint_pointer(painter: QPainter, at: QPointF, towards: QPointF, colour: QColor) -> None:
    """An arrow at the edge of the view, in screen pixels."""
    way = towards - at
    painter.save()
    painter.translate(at)
    painter.rotate(math.degrees(math.atan2(way.y(), way.x())))
    painter.setPen(_pen(_WHITE, 2.5))
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([QPointF(18, 0), QPointF(-12, -14), QPointF(-5, 0), QPointF(-12, 14)]))
    painter.restore()
