"""Paints a light: the rest of the board goes dim, and what is lit gets an outline."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import cache, partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from carcanet.engine import State
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import ROAD, Design
from gui.art import PLAYER_COLOURS, TILE, region
from gui.art.ink import pen
from gui.art.places import locate
from gui.board.light import Light
from gui.board.tokens import Token
from gui.turn.layout import tokens
from gui.turn.scene import Scene
from gui.window.board.camera import bounds, cell_rect
from gui.window.board.painting import Canvas, outlined_text
from gui.window.board.sprites import Paint

_VEIL = QColor(14, 16, 26, 150)
_YELLOW = "#ffd23f"
_TINT = 45
_POINTS_SIZE = 84
# An outline that runs this near to a tile's edge is only where the feature goes on to the next tile.
_SEAM = 0.6
_SQUARE = QRectF(0, 0, TILE, TILE)
# Even one segment is shown among its neighbours.
_LEAST_TILES_ACROSS = 5


def area_of(light: Light) -> QRectF:
    """The part of the board to bring into view."""
    area = bounds(light.extent).adjusted(-TILE / 2, -TILE / 2, TILE / 2, TILE / 2)
    least = QRectF(0, 0, _LEAST_TILES_ACROSS * TILE, _LEAST_TILES_ACROSS * TILE)
    least.moveCenter(area.center())
    return area.united(least)


def lit_tiles(scene: Scene, light: Light) -> list[tuple[Cell, Hashable, Paint]]:
    """The picture that lies over each tile with a lit segment, and its key."""
    segments: dict[Cell, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for group, spots in enumerate((light.spots, light.beside)):
        for cell, segment in sorted(spots):
            segments[cell][group].append(segment)
    found: list[tuple[Cell, Hashable, Paint]] = []
    for cell, (lit, beside) in segments.items():
        if tile := scene.state.board.tiles.get(cell):
            key = (
                tile.design,
                tile.turns,
                tuple(lit),
                tuple(beside),
                cell in light.cells,
                _colour(scene, light),
            )
            found.append((cell, key, partial(_paint_tile, *key)))
    return found


def _colour(scene: Scene, light: Light) -> str:
    return _YELLOW if light.player is None else PLAYER_COLOURS[scene.colours[light.player]].name()


class Lamp:
    def __init__(self) -> None:
        self.light: Light | None = None
        """Shown in place of the scene's own."""
        self._prepared: tuple[Scene, Light] | None = None
        self._standing: tuple[State, list[Piece], list[Token]] | None = None
        self._tiles: list[tuple[Cell, Hashable, Paint]] = []
        self._figures: list[Token] = []
        self._points: list[tuple[int, QPointF]] = []

    def paint(self, canvas: Canvas, scene: Scene) -> None:
        """Over the tiles and figures. Unless the canvas keeps its pictures, give it a layer of its own."""
        light = self.light or scene.light
        if light is None:
            return
        if self._prepared is None or self._prepared[0] is not scene or self._prepared[1] is not light:
            self._prepare(scene, light)
        colour, tiles = _colour(scene, light), scene.state.board.tiles
        canvas.shade(tiles.keys() - light.extent, _VEIL)
        for cell, key, paint in self._tiles:
            if (rect := cell_rect(cell)).intersects(canvas.visible):
                canvas.square(key, rect.center(), TILE, paint)
        for cell in light.cells - tiles.keys():
            canvas.square(("lit cell", colour), cell_rect(cell).center(), TILE, partial(_paint_gap, colour))
        canvas.tokens(self._figures)
        side = _POINTS_SIZE * canvas.figure_scale
        for points, figure in self._points:
            canvas.square(
                ("points", points), figure - QPointF(0, 0.42 * side), side, partial(_paint_points, points)
            )

    def _prepare(self, scene: Scene, light: Light) -> None:
        self._prepared = scene, light
        self._tiles = lit_tiles(scene, light)
        state = scene.state
        gone = list((Counter(light.pieces) - Counter(state.pieces)).elements())
        if self._standing is None or self._standing[0] is not state or self._standing[1] != gone:
            self._standing = state, gone, tokens(state, scene.colours, gone)
        keys = {(piece, twin) for piece, count in Counter(light.pieces).items() for twin in range(count)}
        self._figures = [token for token in self._standing[2] if token.key in keys]
        sums: Counter[int] = Counter()
        for player, points in light.points:
            sums[player] += points
        followers_last = sorted(self._figures, key=lambda token: token.figure in state.rules.strengths)
        standing = {token.colour: locate(token.place) for token in followers_last}
        middle = bounds(light.extent).center()
        self._points = [(sum_, standing.get(scene.colours[seat], middle)) for seat, sum_ in sums.items()]


def _paint_points(points: int, painter: QPainter) -> None:
    outlined_text(painter, _SQUARE.center(), f"{points:+}", 42 if points < 100 else 32, QColor("white"))


def _paint_tile(
    design: Design,
    turns: int,
    lit: tuple[int, ...],
    beside: tuple[int, ...],
    whole: bool,
    colour: str,
    painter: QPainter,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    parts = [*((segment, _YELLOW) for segment in beside), *((segment, colour) for segment in lit)]
    if not whole:
        painter.fillRect(_SQUARE, _VEIL)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
    for segment, own in parts:
        tint = QColor(own)
        tint.setAlpha(_TINT)
        painter.fillPath(region(design, turns, segment), tint)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
    for segment, own in parts:
        for line in (_line("#ffffff", 4.6), _line(own, 2.4)):
            painter.strokePath(_outline(design, turns, segment), line)


@cache
def _line(colour: str, width: float) -> QPen:
    """Round corners would take far longer."""
    return QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap, Qt.PenJoinStyle.BevelJoin
    )


@cache
def _outline(design: Design, turns: int, segment: int) -> QPainterPath:
    """Open at the tile's edges, so that a feature has one outline and not one for each tile."""
    area, path = QPainterPath(region(design, turns, segment)), QPainterPath()
    if design.segments[segment].kind == ROAD:
        # A road's shape overlaps itself at every bend.
        area.setFillRule(Qt.FillRule.WindingFill)
    for polygon in area.simplified().toSubpathPolygons():
        last = None
        for start, end in pairwise(polygon.toList()):
            if _on_a_seam(start, end):
                continue
            if start != last:
                path.moveTo(start)
            path.lineTo(last := end)
    return path


def _on_a_seam(start: QPointF, end: QPointF) -> bool:
    return any(
        max(ends) < _SEAM or min(ends) > TILE - _SEAM for ends in ((start.x(), end.x()), (start.y(), end.y()))
    )


def _paint_gap(colour: str, painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for line in (pen("#ffffff", 7), pen(colour, 4)):
        painter.setPen(line)
        painter.drawRoundedRect(_SQUARE.adjusted(8, 8, -8, -8), 10, 10)
