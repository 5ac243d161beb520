"""A widget that can be panned and zoomed over the board, by mouse, touchpad or keys."""

import time

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui.art import TILE
from gui.board.camera import Camera, Projection
from gui.board.motion import eased

FRAME_MS = 16
_GLIDE_SECONDS = 0.25
# One notch of a mouse wheel.
_NOTCH, _NOTCH_ZOOM = 120, 1.2
# Spots are hard to tell apart on tiles smaller than this, in logical pixels.
_CLOSE_ZOOM = 92.0


class Viewport(QWidget):
    """It keeps the whole board in view, until the player moves it."""

    def __init__(self) -> None:
        super().__init__()
        self.animated = True
        self.following = True
        self.camera = Camera()
        self._area = QRectF(0, 0, TILE, TILE)
        self._close_up: QPointF | None = None
        self._centred = False
        self._glide: tuple[Camera, Camera, float] | None = None
        self._pressed: QPointF | None = None
        self._dragging = False
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self.setMouseTracking(True)

    @property
    def projection(self) -> Projection:
        return Projection(self.camera, QSizeF(self.size()), self.devicePixelRatioF())

    def cover(self, area: QRectF, close_up: QPointF | None, centred: bool) -> None:
        """The board now fills `area`. While following, the view draws near to `close_up`."""
        if (area, close_up) != (self._area, self._close_up):
            self._area, self._close_up, self._centred = area, close_up, centred
            self._follow()

    def fit(self) -> None:
        self.following, self._close_up = True, None
        self._follow()

    def bring_into_view(self, point: QPointF) -> None:
        if not self.projection.visible.adjusted(40, 40, -40, -40).contains(point):
            self._go(Camera(point, self.camera.zoom))

    def pan(self, pixels: QPointF) -> None:
        self._take_over(self.camera.dragged(pixels, self._area))

    def zoom(self, factor: float, position: QPointF | None = None) -> None:
        about = self.camera.centre if position is None else self.projection.to_board(position)
        self._take_over(self.camera.zoomed(self.camera.zoom * factor, about))

    def clicked(self, position: QPointF, button: Qt.MouseButton) -> None:
        """A press and release that was no drag."""

    def hovered(self, position: QPointF | None) -> None:
        pass

    def is_moving(self) -> bool:
        """Whether another frame is needed. An idle board asks for none."""
        return self._glide is not None

    def keep_moving(self) -> None:
        self._frames.start()

    def _follow(self, at_once: bool = False) -> None:
        if self.following:
            camera = Camera.fitting(self._area, QSizeF(self.size()))
            if self._close_up is not None and camera.zoom < _CLOSE_ZOOM * 0.8:
                # Unless centred, the tile stays under the pointer that has just put it there.
                camera = self.camera.zoomed(_CLOSE_ZOOM, self._close_up)
                shown = Projection(camera, QSizeF(self.size()), 1).visible.adjusted(150, 150, -150, -150)
                x, y = self._close_up.x(), self._close_up.y()
                inside = QPointF(
                    min(max(x, shown.left()), shown.right()), min(max(y, shown.top()), shown.bottom())
                )
                centre = self._close_up if self._centred else camera.centre + self._close_up - inside
                camera = Camera(centre, camera.zoom)
            self._go(camera, at_once)

    def _go(self, camera: Camera, at_once: bool = False) -> None:
        if self.animated and self.isVisible() and not at_once:
            self._glide = (self.camera, camera, time.monotonic())
            self.keep_moving()
        else:
            self.camera, self._glide = camera, None
        self.update()

    def _take_over(self, camera: Camera) -> None:
        self.following = False
        self._go(camera, at_once=True)

    def _next_frame(self) -> None:
        if self._glide is not None:
            start, end, began = self._glide
            share = (time.monotonic() - began) / _GLIDE_SECONDS
            self.camera = start.towards(end, eased(min(share, 1)))
            if share >= 1:
                self._glide = None
        if not self.is_moving():
            self._frames.stop()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._follow(at_once=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            self.hovered(event.position())
            return
        moved = event.position() - self._pressed
        if self._dragging or moved.manhattanLength() > QApplication.startDragDistance():
            self._pressed, self._dragging = event.position(), True
            self.pan(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._pressed is not None and not self._dragging
        self._pressed = None
        if was_click:
            self.clicked(event.position(), event.button())

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        angle = event.angleDelta()
        # Touchpads scroll in phases, sideways or by less than a notch; many send a pinch as Ctrl and wheel.
        touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or angle.x() or angle.y() % _NOTCH
        if touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(angle) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta()))
        else:
            self.zoom(_NOTCH_ZOOM ** (angle.y() / _NOTCH), event.position())

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom(max(0.1, 1 + event.value()), event.position())
            return True
        return super().event(event)
