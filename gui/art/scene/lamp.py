"""Lights up features. Under a `Light` the rest of the board goes dim."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import pairwise

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from carcanet.engine import Cell, State
from carcanet.engine.board import Feature
from carcanet.engine.tiles import ROAD, Design
from gui.art.figures import PLAYER_COLOURS
from gui.art.ink import outlined_text, pen
from gui.art.paths import plain_point
from gui.art.places import locate
from gui.art.scene.squares import MOST_GROWTH, Square, on_cell, shaded
from gui.art.scene.things import pictured
from gui.art.terrain import SQUARE
from gui.art.tile import region
from gui.board.curves import CENTRE, TILE
from gui.board.light import Light
from gui.board.places import corner_of
from gui.board.tokens import Token
from gui.turn.layout import tokens
from gui.turn.scene import Scene

_VEIL, _YELLOW = "#760e101a", "#ffd23f"
_TINT = 45
# The side of a square round a figure, which has its points in the upper part.
_POINTS_SIDE = 130
# Scores that are nearer than `_BESIDE` would overprint, and so stand one `_LINE` above another.
_LINE, _BESIDE = 40, 120
# An outline that runs this near to a tile's edge is only where the feature goes on to the next tile.
_SEAM = 0.6


def lit(scene: Scene, light: Light) -> list[Square]:
    """Over the tiles and figures."""
    tiles, colour, figures = scene.state.board.tiles, _colour(scene, light), _figures(scene, light)
    return [
        *shaded(tiles.keys() - light.extent, _VEIL),
        *_lit_tiles(scene, light),
        *(on_cell(cell, ("gap", colour), partial(_paint_gap, colour)) for cell in light.cells - tiles.keys()),
        *pictured(figures),
        *_points(scene, light, figures),
    ]


def outlined(state: State, feature: Feature) -> list[Square]:
    """For one that is pointed at."""
    return _washed(state, [feature], "#40ffffff", "#ffffff")


def gleam(state: State, features: Iterable[Feature]) -> list[Square]:
    """For those that have just been completed."""
    return _washed(state, features, "#c8ffe070", "#fffbe0")


def _washed(state: State, features: Iterable[Feature], wash: str, line: str) -> list[Square]:
    found = []
    for cell, segment in (spot for feature in features for spot in feature.spots):
        tile = state.board.tiles[cell]
        key = (tile.design, tile.turns, segment, wash, line)
        found.append(on_cell(cell, key, partial(_paint_wash, *key)))
    return found


def _paint_wash(design: Design, turns: int, segment: int, wash: str, line: str, painter: QPainter) -> None:
    painter.fillPath(region(design, turns, segment), QColor(wash))
    painter.strokePath(_outline(design, turns, segment), _line(line, 2))


def _lit_tiles(scene: Scene, light: Light) -> Iterator[Square]:
    segments: dict[Cell, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for group, spots in enumerate((light.spots, light.beside)):
        for cell, segment in sorted(spots):
            segments[cell][group].append(segment)
    colour = _colour(scene, light)
    for cell, (own, beside) in segments.items():
        if tile := scene.state.board.tiles.get(cell):
            key = (tile.design, tile.turns, tuple(own), tuple(beside), cell in light.cells, colour)
            yield on_cell(cell, key, partial(_paint_tile, *key))


def _colour(scene: Scene, light: Light) -> str:
    return _YELLOW if light.player is None else PLAYER_COLOURS[scene.colours[light.player]].name()


def _figures(scene: Scene, light: Light) -> list[Token]:
    gone = list((Counter(light.pieces) - Counter(scene.state.pieces)).elements())
    keys = {(piece, twin) for piece, count in Counter(light.pieces).items() for twin in range(count)}
    standing = tokens(scene.state, scene.colours, gone) if gone else scene.tokens
    return [token for token in standing if token.key in keys]


def _points(scene: Scene, light: Light, figures: list[Token]) -> Iterator[Square]:
    """Each player's, over one of their figures."""
    sums: Counter[int] = Counter()
    for player, points in light.points:
        sums[player] += points
    followers_last = sorted(figures, key=lambda token: token.figure in scene.state.rules.strengths)
    standing = {token.colour: plain_point(locate(token.place)) for token in followers_last}
    written: list[complex] = []
    for player, points in sums.items():
        colour = scene.colours[player]
        at = standing.get(colour) or corner_of(sorted(light.extent)[len(light.extent) // 2]) + CENTRE
        # One that is near another is written over it, in the same square, so that the two grow together.
        at = next((other for other in written if abs(other - at) < _BESIDE), at)
        line = written.count(at)
        written.append(at)
        side, key = _POINTS_SIDE + 2 * _LINE * line, (points, colour, line)
        yield Square(("points", *key), at, side, partial(_paint_points, *key), growth=MOST_GROWTH)


def _paint_points(points: int, colour: str, line: int, painter: QPainter) -> None:
    unit = TILE / (_POINTS_SIDE + 2 * _LINE * line)
    outlined_text(painter, QPointF(TILE / 2, 22 * unit), f"{points:+}", 36 * unit, PLAYER_COLOURS[colour])


def _paint_tile(
    design: Design,
    turns: int,
    within: tuple[int, ...],
    beside: tuple[int, ...],
    whole: bool,
    colour: str,
    painter: QPainter,
) -> None:
    parts = [*((segment, _YELLOW) for segment in beside), *((segment, colour) for segment in within)]
    if not whole:
        painter.fillRect(SQUARE, QColor(_VEIL))
        # This cuts holes in the veil, so the picture must be a bitmap of its own.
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
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for line in (pen("#ffffff", 7), pen(colour, 4)):
        painter.setPen(line)
        painter.drawRoundedRect(SQUARE.adjusted(8, 8, -8, -8), 10, 10)
