"""The board on screen: it paints a scene, and reports what was pointed at and chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPainterPath, QPaintEvent

from carcanet.engine.events import Event
from carcanet.engine.grid import Cell, Spot
from gui.art import PLAYER_COLOURS, TILE
from gui.board import marks
from gui.board.camera import bounds, cell_at, cell_rect
from gui.board.hover import expansion_text, feature_text, hole_text, spot_at
from gui.board.motion import Motion
from gui.board.painting import ScreenCanvas
from gui.board.scene import Scene
from gui.board.sprites import Sprites
from gui.board.targets import CELL, Target
from gui.board.tokens import Token, tokens
from gui.board.viewport import Viewport
from gui.expansions import looks
from gui.i18n import tr
from gui.theme import theme

# How long the zoom must rest before pictures are redrawn sharp.
_SETTLE_MS = 90
_PAN_PIXELS = 80
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}


def _distance(one: QPointF, other: QPointF) -> float:
    return abs(complex(one.x() - other.x(), one.y() - other.y()))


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

    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.pointed: Target | None = None
        """Under the mouse, or reached by the keys."""
        self.caption = ""
        self._tokens: list[Token] = []
        self._farms: list[tuple[QPainterPath, list[str]]] = []
        self._dead: list[Cell] = []
        self._lit: set[Cell] = set()
        self._reach: set[Cell] = set()
        self._outline: QPainterPath | None = None
        self._mouse: QPointF | None = None
        """Where it rests, unless the keys have taken over."""
        self._outlined: object = None
        self._found: Cell | None = None
        self._sprites, self._motion = Sprites(), Motion()
        self._painted_pixels = 0
        self._sharpening = QTimer(self, singleShot=True)
        self._sharpening.timeout.connect(self._sharpen)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr("Board"))
        self.setMinimumSize(280, 80)

    def show_scene(self, scene: Scene, events: Sequence[Event] | None = None) -> None:
        """With `events`, the change from the last scene is animated."""
        before, self.scene = self._tokens, scene
        self._tokens = tokens(scene.state, scene.colours, scene.lingering)
        self._farms = marks.farm_areas(scene) if scene.farms else []
        self._dead = marks.dead_holes(scene.state) if scene.aids and scene.trial_cell is None else []
        self._found = None
        if self.animated and events is not None:
            self._motion.begin(before, self._tokens, scene, events)
            self.keep_moving()
        was = self.pointed
        self.point_at(next((t for t in scene.targets if was and t.point == was.point), None))
        if self._mouse is not None:
            self.hovered(self._mouse)
        # A tile on trial lies within the old margin, so trying it does not shift the view.
        area = bounds(cell for cell in scene.state.board.tiles if cell != scene.trial_cell)
        margin = TILE if scene.state.decision or scene.trial_cell else 0
        self._lit = scene.in_question | set(filter(None, [scene.trial_cell]))
        near = bounds(self._lit) if self._lit else None
        off_tiles = any(target.move.cell is None for target in scene.targets)
        close = near is not None and max(near.width(), near.height()) <= 3 * TILE and not off_tiles
        close_up = near.center() if near is not None and close else None
        in_view = self.projection.visible
        if self._lit and not self.following and not any(in_view.intersects(cell_rect(c)) for c in self._lit):
            self.bring_into_view(cell_rect(min(self._lit)).center())
        self.cover(
            area.adjusted(-margin, -margin, margin, margin), close_up, centred=scene.trial_cell is None
        )

    def point_out(self, cell: Cell) -> None:
        """Shows the player where something happened."""
        self._found = cell
        self.bring_into_view(cell_rect(cell).center())
        if self.animated:
            self._motion.flash(cell)
            self.keep_moving()
        self.update()

    def is_moving(self) -> bool:
        return self._motion.running | super().is_moving()

    def handle_positions(self) -> dict[str, QPointF]:
        scene = self.scene
        if scene is None or scene.handles_at is None:
            return {}
        rect, gap = cell_rect(scene.handles_at), marks.HANDLE_RADIUS + 3
        under = self.projection.to_screen(QPointF(rect.center().x(), rect.bottom())) + QPointF(0, gap)
        if under.y() > self.height() - gap:
            under = self.projection.to_screen(QPointF(rect.center().x(), rect.top())) - QPointF(0, gap)
        middle = (len(scene.handles) - 1) / 2
        places = {name: under + QPointF(2 * gap * (n - middle), 0) for n, name in enumerate(scene.handles)}
        # They never hide a choice that has no other place to be clicked.
        reach = marks.HANDLE_RADIUS + 6
        spots = [self.projection.to_screen(t.point) for t in scene.targets if t.move.verb != "tile"]
        return {} if any(_distance(p, s) < reach for p in places.values() for s in spots) else places

    # Pointing

    def target_at(self, position: QPointF) -> Target | None:
        assert self.scene is not None
        point = self.projection.to_board(position)
        reach = max(marks.SPOT_RADIUS + 4, 9 * self.projection.pixel)
        near = [t for t in self.scene.targets if t.shape != CELL and _distance(t.point, point) <= reach]
        if near:
            return min(near, key=lambda target: _distance(target.point, point))
        return next(
            (t for t in self.scene.targets if t.shape == CELL and t.move.cell == cell_at(point)), None
        )

    def point_at(self, target: Target | None, point: QPointF | None = None) -> None:
        scene = self.scene
        assert scene is not None
        self.pointed = target
        if target is not None:
            point = target.point
        spot: Spot | None = None
        told = "" if point is None else expansion_text(scene.state, point)
        if scene.aids and point is not None and not told:
            spot = (
                target.move.spot
                if target and target.move.segment is not None
                else spot_at(scene.state, point)
            )
        feature = spot and scene.state.board.feature(spot)
        if feature is not self._outlined:
            self._outlined = feature
            self._outline = marks.feature_area(scene.state, feature) if feature else None
        self._reach = {cell for look in looks(scene.state) for cell in look.reach(scene.state, point)}
        self.caption = told
        if spot is not None:
            self.caption = feature_text(scene, spot)
        elif scene.aids and point is not None and not told:
            self.caption = hole_text(scene.state, point)
        self.setAccessibleDescription(self.caption)
        self.update()

    def hovered(self, position: QPointF | None) -> None:
        self._mouse = position
        if self.scene is None:
            return
        if position is None or self._handle_at(position):
            self.point_at(None)
        else:
            self.point_at(self.target_at(position), self.projection.to_board(position))
        clickable = self.pointed or (position is not None and self._handle_at(position))
        self.setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)

    def clicked(self, position: QPointF, button: Qt.MouseButton) -> None:
        scene = self.scene
        if scene is None:
            return
        point = self.projection.to_board(position)
        pointer = self.arrow()
        why = next((why for at, why in scene.refused if _distance(at, point) < marks.SPOT_RADIUS), None)
        if button == Qt.MouseButton.RightButton:
            self.handled.emit("rotate")
        elif handle := self._handle_at(position):
            self.handled.emit(handle)
        elif target := self.target_at(position):
            self.chosen.emit(target)
        elif pointer and _distance(pointer[0], position) < 24:
            self.point_out([*scene.last_tiles.values()][-1])
        elif not scene.targets and not scene.handles:
            self.tapped.emit(cell_at(point))
        elif why:
            self.refused.emit(why)
        elif cell_at(point) == scene.trial_cell:
            self.handled.emit("rotate")
        elif cell_at(point) not in scene.state.board.tiles:
            self.missed.emit(cell_at(point))

    def _handle_at(self, position: QPointF) -> str | None:
        handles = self.handle_positions().items()
        return next((name for name, at in handles if _distance(at, position) <= marks.HANDLE_RADIUS), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, way = event.key(), _ARROWS.get(event.key())
        targets = list(self.scene.targets) if self.scene else []
        # Once the tile is down, the keys stay with what is being chosen now.
        targets = [target for target in targets if target.depth == targets[-1].depth]
        if way is not None and (event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not targets):
            self.pan(way * -_PAN_PIXELS)
        elif way is not None:
            self._go_to(self._nearest(targets, way))
        elif key in (Qt.Key.Key_N, Qt.Key.Key_P) and targets:
            step = 1 if key == Qt.Key.Key_N else -1
            index = targets.index(self.pointed) + step if self.pointed in targets else min(step, 0)
            self._go_to(targets[index % len(targets)])
        elif key == Qt.Key.Key_Space and self.pointed:
            self.chosen.emit(self.pointed)
        elif key in (Qt.Key.Key_Plus, Qt.Key.Key_Equal, Qt.Key.Key_Minus):
            self.zoom(0.8 if key == Qt.Key.Key_Minus else 1.25)
        elif key == Qt.Key.Key_F:
            self.fit()
        else:
            event.ignore()

    def _nearest(self, targets: list[Target], way: QPointF) -> Target:
        if self.pointed not in targets:
            return min(targets, key=lambda target: _distance(target.point, self.camera.centre))
        start = self.pointed.point
        ahead = [target for target in targets if QPointF.dotProduct(target.point - start, way) > 0]
        # Straying from the line counts double.
        return min(
            ahead or [self.pointed],
            key=lambda t: 2 * _distance(t.point, start) - QPointF.dotProduct(t.point - start, way),
        )

    def _go_to(self, target: Target) -> None:
        self._mouse = None
        self.point_at(target)
        self.bring_into_view(target.point)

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
        return edge, at, PLAYER_COLOURS[self.scene.colours[player]]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().cloth))
            if self.scene is None:
                return
            self._sprites.begin_frame()
            projection = self.projection
            self._paint_board(ScreenCanvas(painter, projection, self._sprites), self.scene)
            painter.resetTransform()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for name, position in self.handle_positions().items():
                marks.paint_handle(painter, name, position)
            if pointer := self.arrow():
                marks.paint_pointer(painter, *pointer)
            self._paint_caption(painter)
        if not self._sprites.sharp:
            self._sharpening.start(0 if projection.tile_pixels == self._painted_pixels else _SETTLE_MS)
        self._painted_pixels = projection.tile_pixels

    def _paint_board(self, canvas: ScreenCanvas, scene: Scene) -> None:
        canvas.land(scene.state)
        marks.paint_farms(canvas, self._farms)
        if self._lit - {scene.trial_cell, scene.state.new_cell}:
            marks.paint_shade(canvas, scene.state.board.tiles.keys() - self._lit - self._reach)
        marks.paint_reach(canvas, self._reach)
        if self._outline is not None:
            marks.paint_outline(canvas, self._outline)
        for cell in self._dead:
            marks.paint_dead_hole(canvas, cell)
        for player, cell in scene.last_tiles.items():
            marks.paint_frame(canvas, cell, PLAYER_COLOURS[scene.colours[player]])
        for framed in filter(None, (scene.trial_cell, self._found)):
            marks.paint_frame(canvas, framed, QColor("#ff8a00"))
        hidden = self._motion.hidden
        canvas.tokens(token for token in self._tokens if token.key not in hidden)
        marks.paint_fits(canvas, scene.fits)
        marks.paint_targets(canvas, scene)
        if scene.pointer:
            marks.paint_pointing(canvas, scene.pointer[0], PLAYER_COLOURS[scene.pointer[1]])
        if self.pointed is not None and self.pointed != scene.chosen:
            marks.paint_preview(canvas, scene, self.pointed)
        self._motion.paint(canvas)

    def _paint_caption(self, painter: QPainter) -> None:
        if not self.caption:
            return
        text = painter.fontMetrics().elidedText(self.caption, Qt.TextElideMode.ElideMiddle, self.width() - 40)
        box = QRectF(8, self.height() - 38, painter.fontMetrics().horizontalAdvance(text) + 24, 30)
        painter.setPen(QColor(theme().line))
        painter.setBrush(QColor(theme().card))
        painter.drawRoundedRect(box, 6, 6)
        painter.setPen(QColor(theme().text))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _sharpen(self) -> None:
        self._sprites.sharpen()
        self.update()
