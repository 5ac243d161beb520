"""The board on screen: it paints a scene, and reports what was pointed at and chosen."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent

from carcanet.engine.board import Feature
from carcanet.engine.events import Event
from carcanet.engine.grid import Cell
from gui.art import PLAYER_COLOURS, TILE
from gui.art.places import locate, pointer_at
from gui.art.scene import marks
from gui.art.scene.lamp import lit
from gui.art.scene.squares import Square
from gui.board.light import Light
from gui.board.targets import BUILDING, CELL, Target
from gui.i18n import tr
from gui.turn.captions import caption_at
from gui.turn.scene import Scene
from gui.window.board.camera import Camera, Projection, area_of, bounds, cell_at, cell_rect
from gui.window.board.corners import DECIDED, Corners, Sight
from gui.window.board.easel import Easel
from gui.window.board.handles import HANDLE_RADIUS, paint_handle, place_handles
from gui.window.board.layers import Layers
from gui.window.board.motion import MAX_EVENTS, Motion
from gui.window.board.signposts import RADIUS as SIGN_RADIUS
from gui.window.board.signposts import Signpost, paint_arrow, paint_signpost, signposts
from gui.window.board.viewport import Framing, Viewport
from gui.window.controls.guard import STRAY_PIXELS
from gui.window.controls.keys import key_of, latin_key
from gui.window.controls.widgets import button

_PAN_PIXELS = 80
# Tiles are made at this size before they come into view.
_ROUGH_ZOOM = 48
# Between the arrow and a signpost, in logical pixels.
_APART = 44
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


def _distance(one: QPointF, other: QPointF) -> float:
    return abs(complex(one.x() - other.x(), one.y() - other.y()))


def _marked_cells(scene: Scene) -> set[Cell]:
    return {cell_at(locate(target.place)) for target in scene.targets if marks.is_marked(scene, target)}


class BoardView(Viewport):
    chosen = Signal(object)
    """A Target."""
    handled = Signal(str)
    """The name of a handle."""
    missed = Signal(object)
    """An empty cell that is no target."""
    refused = Signal(str)
    tapped = Signal(object)
    """A cell, clicked while there is nothing to choose."""
    played = Signal(object)
    """The events that it has begun to animate."""

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.pointed: Target | None = None
        """Under the mouse, or reached by the keys."""
        self.caption = ""
        self.light: Light | None = None
        """Shown in place of the scene's own."""
        self._layers: Layers | None = None
        self._prepared: Layers | None = None
        self._lit: set[Cell] = set()
        self._reach: frozenset[Cell] = frozenset()
        self._mouse: QPointF | None = None
        """Where it rests, unless the keys have taken over."""
        self._outlined: Feature | None = None
        self._found: Cell | None = None
        self._watched: tuple[object, ...] = ()
        self._turning_at: QPointF | None = None
        """Where a click has laid or turned the tile, until the pointer leaves that place."""
        self._turned = False
        """Whether the last click turned it."""
        self.corners = Corners(self, self._sights)
        self.follow_button = button(tr("Follow the play"), self.follow)
        self.follow_button.setParent(self)
        self.follow_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.follow_button.setCursor(Qt.CursorShape.ArrowCursor)
        self.follow_button.hide()
        self.easel, self.motion = Easel(self), Motion()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr("Board"))
        self.setMinimumSize(280, 80)

    def show_scene(self, scene: Scene, events: Sequence[Event] | None = None) -> None:
        """With `events`, the change from the last scene is animated."""
        before, was_chosen = (self.scene.tokens, self.scene.chosen) if self.scene else ([], None)
        was_offered = self.scene and self.scene.targets
        self.scene, self._layers, self._found = scene, Layers(scene), None
        if self.animated and events is not None and len(events) <= MAX_EVENTS:
            self.motion.begin(before, scene, events)
            self.keep_moving()
            self.played.emit(events)
        was = self.pointed
        self.point_at(next((t for t in scene.targets if was and locate(t.place) == locate(was.place)), None))
        if self._mouse is not None:
            self.hovered(self._mouse)
        # A tile on trial lies within the old margin, so trying it does not shift the view.
        area = bounds(cell for cell in scene.state.board.tiles if cell != scene.trial_cell)
        margin = TILE if scene.state.decision or scene.trial_cell else 0
        was_lit, self._lit = self._lit, scene.in_question | set(filter(None, [scene.trial_cell]))
        near = bounds(self._lit) if self._lit else None
        off_tiles = any(target.move.cell is None for target in scene.targets)
        close = near is not None and max(near.width(), near.height()) <= 3 * TILE and not off_tiles
        close_up = near.center() if near is not None and close else None
        self.cover(
            area.adjusted(-margin, -margin, margin, margin),
            close_up,
            centred=scene.trial_cell is None,
            play=self._new_play(scene),
            finished=not margin,
        )
        if self._lit and self._lit != was_lit:
            self._show_one_of(scene.in_question or self._lit)
        elif self.following and not self._lit and scene.marks_cells and scene.targets != was_offered:
            self._show_one_of({target.place.cell for target in scene.targets})
        if scene.chosen and scene.chosen != was_chosen and scene.chosen.place.cell != scene.trial_cell:
            self._show_one_of({scene.chosen.place.cell})
        self._arrange_corners()

    def _show_one_of(self, cells: set[Cell]) -> None:
        """The nearest, unless one of them will be in view anyway."""
        view = Projection(self.destination, QSizeF(self.size()), 1).visible
        middles = [cell_rect(cell).center() for cell in cells]
        if middles and not any(map(view.contains, middles)):
            self.bring_into_view(min(middles, key=lambda middle: _distance(middle, view.center())))

    def _new_play(self, scene: Scene) -> QRectF | None:
        """What to take in, if that has changed. Taking a tile back leaves the view where it is."""
        tiles = scene.state.board.tiles
        laid = (cell for cell in (*reversed(scene.last_tiles.values()), *reversed(tiles)) if cell in tiles)
        latest = next(cell for cell in laid if cell != scene.trial_cell)
        watched, was = (latest, self._lit), self._watched
        self._watched = watched
        if watched == was or (was and was[0] == latest and not self._lit):
            return None
        asked = bounds(self._lit) if self._lit else None
        if scene.trial_cell:
            beside = scene.trial_cell not in scene.in_question
            close = asked and beside and max(asked.width(), asked.height()) <= 6 * TILE
            return asked if close else cell_rect(scene.trial_cell)
        near = asked if asked and max(asked.width(), asked.height()) <= 4 * TILE else cell_rect(latest)
        return near.adjusted(-1.5 * TILE, -1.5 * TILE, 1.5 * TILE, 1.5 * TILE)

    def came_to_rest(self) -> None:
        going_on = self.scene is not None and bool(self.scene.state.decision or self.scene.trial_cell)
        strayed = self.framing is Framing.FREE or (self.framing is Framing.WHOLE and self.outgrown)
        self.follow_button.setVisible(going_on and strayed)
        self._arrange_corners()

    def _arrange_corners(self) -> None:
        if (scene := self.scene) and not self.follow_button.isHidden():
            latest = [*scene.last_tiles.values()][-1:]
            cells = {*_marked_cells(scene), *scene.fits, *self._lit, *latest}
            self.corners.set_aside(self.follow_button, [*self._on_screen(cells), *self._buttons()])
        self.corners.arrange()

    def _buttons(self) -> list[QRectF]:
        """Those that are painted on the board."""
        middles = [*self.handle_positions().values(), *(sign.at for sign in self.signposts())]
        return [QRectF(at, at).adjusted(-16, -16, 16, 16) for at in middles]

    def _on_screen(self, cells: Iterable[Cell]) -> list[QRectF]:
        projection = self.projection
        side = QSizeF(TILE, TILE) / projection.pixel
        return [QRectF(projection.to_screen(cell_rect(cell).topLeft()), side) for cell in cells]

    def _sights(self) -> list[Sight]:
        if (scene := self.scene) is None:
            return []
        chosen = [*filter(None, (scene.trial_cell, self._found))]
        weighed: list[tuple[Iterable[Cell], int]] = [
            (scene.state.board.tiles, 1),
            (_marked_cells(scene), DECIDED),
            ([*scene.fits, *self._reach], DECIDED),
            ([*scene.last_tiles.values()][-1:], 40),
            (self._lit, 40),
            (light.extent if (light := self.light or scene.light) else (), 40),
            (chosen, 200),
        ]
        sights = [(rect, weight) for cells, weight in weighed for rect in self._on_screen(cells)]
        return sights + [(rect, 60) for rect in self._buttons()]

    def signposts(self) -> list[Signpost]:
        """To what is being chosen now, where that is out of view."""
        targets = self.scene.targets if self.scene and not self.light else ()
        if not self.scene or not targets or (self.scene.trial_cell and targets[-1].depth == 0):
            return []
        now = (target for target in targets if target.depth == targets[-1].depth)
        points = (locate(target.place) for target in now if marks.is_marked(self.scene, target))
        return signposts(points, self.projection, QSizeF(self.size()))

    def point_out(self, cell: Cell) -> None:
        """Shows the player where something happened."""
        self.show_light(None)
        self._found = cell
        self.bring_into_view(cell_rect(cell).center())
        if self.animated:
            self.motion.flash(cell)
            self.keep_moving()
        self.update()

    def show_light(self, light: Light | None) -> None:
        """Lights something and draws near to it, until the next click or Esc."""
        self.light, self._found = light, None
        self.frame(area_of(light) if light and light.extent else None)
        self.update()

    def change_light(self, light: Light | None) -> None:
        """Gives the scene another light, which is quicker than showing a new scene."""
        assert self.scene is not None
        self.scene = replace(self.scene, light=light)

    def is_moving(self) -> bool:
        return self.motion.running | super().is_moving()

    def handle_positions(self) -> dict[str, QPointF]:
        if self.scene is None or self.light:
            return {}
        return place_handles(self.scene, self.projection, QSizeF(self.size()))

    # Pointing

    def target_at(self, position: QPointF) -> Target | None:
        assert self.scene is not None
        point = self.projection.to_board(position)
        # Where a click beside a dot turns the tile, the dot takes only those that are on it.
        slack = 1 if "rotate" in self.scene.handles and self.scene.trial_cell else 4
        reach = max(marks.SPOT_RADIUS + slack, 9 * self.projection.pixel)
        reaches = {CELL: -1, BUILDING: max(reach, marks.BUILDING_RADIUS)}
        near = [
            t for t in self.scene.targets if _distance(locate(t.place), point) <= reaches.get(t.shape, reach)
        ]
        if near:
            return min(near, key=lambda target: _distance(locate(target.place), point))
        return next(
            (t for t in self.scene.targets if t.shape == CELL and t.move.cell == cell_at(point)), None
        )

    def point_at(self, target: Target | None, point: QPointF | None = None) -> None:
        scene = self.scene
        assert scene is not None
        self.pointed = target
        if target is not None:
            point = locate(target.place)
        pointer = None if point is None else pointer_at(scene.state, point)
        self.caption, spot, self._reach = caption_at(scene, pointer, target)
        self._outlined = scene.state.board.feature(spot) if spot else None
        self.setAccessibleDescription(self.caption)
        self.update()

    def hovered(self, position: QPointF | None) -> None:
        self._mouse = position
        if self.scene is None:
            return
        if position is not None and not self._goes_on_turning(position):
            self._turning_at = None
        on_button = position is not None and bool(self._handle_at(position) or self._signpost_at(position))
        if position is None or on_button or self._turning_at is not None:
            self.point_at(None)
        else:
            self.point_at(self.target_at(position), self.projection.to_board(position))
        if self._turning_at is not None:
            self.caption = tr("Click again to rotate the tile.")
        elif position is not None and (sign := self._signpost_at(position)):
            self.caption = tr("{count:# more choice|# more choices} this way", count=sign.choices)
        clickable = self.pointed or on_button or self._turning_at is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)

    def _goes_on_turning(self, position: QPointF) -> bool:
        """The dots turn with the tile. One that comes under a resting pointer was not aimed at."""
        resting = self._turning_at is not None and _distance(self._turning_at, position) <= STRAY_PIXELS
        return resting and self.scene is not None and bool(self.scene.trial_cell) and self._may_turn

    @property
    def _may_turn(self) -> bool:
        return self.scene is not None and "rotate" in self.scene.handles

    def clicked(self, position: QPointF, button: Qt.MouseButton, again: bool = False) -> None:
        scene = self.scene
        # A second click counts only if it turns the tile: any other first click changed what lies there.
        if scene is None or (again and not self._turned and button != Qt.MouseButton.RightButton):
            return
        pointer = self.arrow()
        on_arrow = pointer is not None and _distance(pointer[0], position) < 24
        if self.light and not on_arrow:
            self._turned = False
            self.show_light(None)
            return
        point = self.projection.to_board(position)
        why = next(
            (why for at, why in scene.refused if _distance(locate(at), point) < marks.SPOT_RADIUS), None
        )
        self._turned = False
        if button == Qt.MouseButton.RightButton:
            self.handled.emit("rotate")
        elif again or self._goes_on_turning(position):
            self._turn(position)
        elif handle := self._handle_at(position):
            self._turned = handle == "rotate"
            self.handled.emit(handle)
        elif sign := self._signpost_at(position):
            self.bring_into_view(sign.nearest)
        elif target := self.target_at(position):
            self._turning_at = position if target.move.verb == "tile" else None
            self.chosen.emit(target)
        elif on_arrow:
            self.point_out([*scene.last_tiles.values()][-1])
        elif not scene.targets and not scene.handles:
            self.tapped.emit(cell_at(point))
        elif why:
            self.refused.emit(why)
        elif cell_at(point) == scene.trial_cell:
            # Once something stands on the tile, a click that misses a dot must not throw that away.
            if scene.chosen is None:
                self._turn(position)
        elif cell_at(point) not in scene.state.board.tiles:
            self.missed.emit(cell_at(point))

    def _turn(self, position: QPointF) -> None:
        self._turned, self._turning_at = True, position
        self.handled.emit("rotate")

    def _signpost_at(self, position: QPointF) -> Signpost | None:
        return next((s for s in self.signposts() if _distance(s.at, position) <= SIGN_RADIUS + 3), None)

    def _handle_at(self, position: QPointF) -> str | None:
        handles = self.handle_positions().items()
        return next((name for name, at in handles if _distance(at, position) <= HANDLE_RADIUS), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, way = key_of(event), _ARROWS.get(key_of(event))
        targets = list(self.scene.targets) if self.scene else []
        # Once the tile is down, the keys stay with what is being chosen now.
        targets = [target for target in targets if target.depth == targets[-1].depth]
        if key == Qt.Key.Key_Escape and self.light:
            self.show_light(None)
        elif way is not None and (event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not targets):
            self.pan(way * -_PAN_PIXELS)
        elif way is not None:
            self._go_to(self._nearest(targets, way))
        elif key in (Qt.Key.Key_N, Qt.Key.Key_P) and targets:
            step = 1 if key == Qt.Key.Key_N else -1
            index = targets.index(self.pointed) + step if self.pointed in targets else min(step, 0)
            self._go_to(targets[index % len(targets)])
        elif key == Qt.Key.Key_Space and self.pointed:
            self.chosen.emit(self.pointed)
        elif latin_key(event) in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(0.8 if latin_key(event) == Qt.Key.Key_Minus else 1.25)
        elif key == Qt.Key.Key_F and self.framing is Framing.WHOLE:
            self.follow()
        elif key == Qt.Key.Key_F:
            self.fit()
        else:
            event.ignore()

    def _nearest(self, targets: list[Target], way: QPointF) -> Target:
        if self.pointed not in targets:
            return min(targets, key=lambda target: _distance(locate(target.place), self.camera.centre))
        start = locate(self.pointed.place)
        ahead = [target for target in targets if QPointF.dotProduct(locate(target.place) - start, way) > 0]
        # Straying from the line counts double.
        return min(
            ahead or [self.pointed],
            key=lambda t: (
                2 * _distance(locate(t.place), start) - QPointF.dotProduct(locate(t.place) - start, way)
            ),
        )

    def _go_to(self, target: Target) -> None:
        self._mouse = self._turning_at = None
        self.point_at(target)
        self.bring_into_view(locate(target.place))

    # Painting

    def arrow(self) -> tuple[QPointF, QPointF, QColor] | None:
        """If the latest tile is out of view: where its arrow is, where it points, and its colour."""
        if self.scene is None or not self.scene.last_tiles or self.scene.trial_cell:
            return None
        player, cell = [*self.scene.last_tiles.items()][-1]
        if self.projection.visible.intersects(cell_rect(cell).adjusted(30, 30, -30, -30)):
            return None
        at = self.projection.to_screen(cell_rect(cell).center())
        edge = QPointF(min(max(at.x(), 26), self.width() - 26), min(max(at.y(), 26), self.height() - 26))
        # Beside a signpost that has its place, towards the middle of that side.
        if sign := next((sign for sign in self.signposts() if _distance(sign.at, edge) < _APART), None):
            inwards = QPointF(self.rect().center()) - sign.at
            across, down = (math.copysign(_APART, part) for part in inwards.toTuple())
            edge = sign.at + (QPointF(across, 0) if sign.way[1] else QPointF(0, down))
        return edge, at, PLAYER_COLOURS[self.scene.colours[player]]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.easel.paint(painter, self._squares())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for name, position in self.handle_positions().items():
                paint_handle(painter, name, position)
            if pointer := self.arrow():
                paint_arrow(painter, *pointer)
            for sign in self.signposts():
                paint_signpost(painter, sign)
            self._paint_caption(painter)
        if self.animated and self._layers and self._layers is not self._prepared:
            # The tiles out of view, for when the view draws back.
            self._prepared = self._layers
            self.easel.expect(self._layers.ground, Camera(zoom=_ROUGH_ZOOM))

    def _squares(self) -> Iterator[Iterable[Square]]:
        scene, layers = self.scene, self._layers
        if scene is None or layers is None:
            return
        yield layers.ground
        yield self.motion.squares(flat=True)
        yield layers.guides(self._reach, self._found, self._outlined)
        yield layers.figures(self.motion.hidden)
        yield layers.lit(self.light or scene.light)
        # The next click only puts out the light, so nothing may look as if it could be chosen.
        if not self.light:
            yield layers.choices
            if self.pointed is not None and self.pointed != scene.chosen:
                yield marks.preview(self.pointed)
        yield self.motion.squares(flat=False)

    def _paint_caption(self, painter: QPainter) -> None:
        if not self.caption:
            return
        # It keeps off what it tells of, and off the move in the making.
        cells = [self.scene.trial_cell] if self.scene and self.scene.trial_cell else []
        if self.pointed:
            cells.append(cell_at(locate(self.pointed.place)))
        elif self._mouse is not None:
            cells.append(cell_at(self.projection.to_board(self._mouse)))
        fits = self.scene.fits if self.scene else ()
        signs = [QRectF(sign.at, QSizeF(1, 1)) for sign in self.signposts()]
        self.corners.paint_caption(
            painter, self.caption, self._on_screen(cells) + signs, self._on_screen(fits)
        )

    def expect_light(self, light: Light) -> None:
        assert self.scene is not None
        self.easel.expect(lit(self.scene, light), Camera.fitting(area_of(light), QSizeF(self.size())))
