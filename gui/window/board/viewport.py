"""A widget that can be panned and zoomed over the board, by mouse, touchpad or keys."""

import math
import time
from enum import Enum, auto

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from gui.art import TILE
from gui.window.board.camera import Camera, Projection, readable_zoom
from gui.window.board.motion import eased
from gui.window.controls.guard import DRAGGABLE, SCROLLING_SECONDS, Guard

FRAME_MS = 16
_GLIDE_SECONDS = 0.25
# One notch of a mouse wheel.
_NOTCH, _NOTCH_ZOOM = 120, 1.2
# A smooth wheel sends a notch in equal parts, each a multiple of one of these.
_NOTCH_PARTS = (15, 20)
# There a touchpad's strokes have phases and a wheel's have none. An event's `deviceType` is no guide: under
# Wayland every mouse may call itself a touchpad (QTBUG-112432).
_TELLS_OF_FINGERS = ("wayland", "cocoa")
# Spots are hard to tell apart on tiles smaller than this, in logical pixels.
_CLOSE_ZOOM = 92.0


class Framing(Enum):
    PLAY = auto()
    """The whole board while its tiles can be read, and then the part where the play is."""
    WHOLE = auto()
    FREE = auto()
    """Wherever the player has moved it."""


class Viewport(QWidget):
    """It follows the play, until the player moves it."""

    def __init__(self) -> None:
        super().__init__()
        self.animated = True
        self.framing = Framing.PLAY
        self.camera = Camera()
        self._area = QRectF(0, 0, TILE, TILE)
        self._finished = False
        self._play: QRectF | None = None
        """Where the play is."""
        self._looked_away = False
        self._framed: tuple[QRectF, Camera] | None = None
        """What is on show for the moment, and where the view was before."""
        self._close_up: QPointF | None = None
        self._centred = False
        self._glide: tuple[Camera, Camera, float] | None = None
        self._pressed: QPointF | None = None
        self._dragging = self._doubled = self._touchpad = False
        self._scrolled_at = -math.inf
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        self.setMouseTracking(True)
        self.setObjectName("board")
        self.setProperty(DRAGGABLE, True)

    @property
    def projection(self) -> Projection:
        return Projection(self.camera, QSizeF(self.size()), self.devicePixelRatioF())

    @property
    def following(self) -> bool:
        return self.framing is not Framing.FREE

    @following.setter
    def following(self, follows: bool) -> None:
        self.framing = Framing.PLAY if follows else Framing.FREE

    @property
    def outgrown(self) -> bool:
        """Whether a game is going on whose whole board is too small to read."""
        size = QSizeF(self.size())
        return not self._finished and Camera.fitting(self._area, size).zoom < readable_zoom(size)

    @property
    def destination(self) -> Camera:
        return self._glide[1] if self._glide else self.camera

    def cover(
        self,
        area: QRectF,
        close_up: QPointF | None,
        centred: bool,
        play: QRectF | None = None,
        finished: bool = False,
    ) -> None:
        """The board now fills `area`. While following, the view takes in `play` and nears `close_up`."""
        if play is not None or (area, close_up, finished) != (self._area, self._close_up, self._finished):
            self._area, self._close_up, self._centred, self._finished = area, close_up, centred, finished
            if play is not None:
                self._play, self._looked_away = play, False
            self._follow()

    def frame(self, area: QRectF | None) -> None:
        """Stays on `area` until the player moves the view, or until None brings it back to where it was."""
        before = self._framed[1] if self._framed else self.destination
        if area is None and self._framed is None:
            return
        self._framed = None if area is None else (area, before)
        if area is None:
            self._go(before)
        self._follow()

    def fit(self) -> None:
        """Shows the whole board. If following the play shows as much, it goes on with that."""
        self.framing = Framing.WHOLE if self.outgrown else Framing.PLAY
        self._close_up = self._framed = None
        self._follow()

    def follow(self) -> None:
        self.framing, self._looked_away, self._framed = Framing.PLAY, False, None
        self._follow()

    def take_view(self, other: "Viewport") -> None:
        self.framing, self._looked_away = other.framing, True
        self._go(other._framed[1] if other._framed else other.destination, at_once=True)

    def bring_into_view(self, point: QPointF) -> None:
        ahead = Projection(self.destination, QSizeF(self.size()), 1)
        if not ahead.visible.adjusted(40, 40, -40, -40).contains(point):
            around = QRectF(point, point).adjusted(-250, -250, 250, 250)
            self._looked_away = True
            self._go(self.destination.including(around, QSizeF(self.size())))

    def pan(self, pixels: QPointF) -> None:
        self._take_over(self.camera.dragged(pixels, self._area))

    def zoom(self, factor: float, position: QPointF | None = None) -> None:
        about = self.camera.centre if position is None else self.projection.to_board(position)
        self._take_over(self.camera.zoomed(self.camera.zoom * factor, about))

    def clicked(self, position: QPointF, button: Qt.MouseButton, again: bool = False) -> None:
        """A press and release that was no drag. `again` is for all but the first of a double click."""

    def came_to_rest(self) -> None:
        """The view has moved."""

    def hovered(self, position: QPointF | None) -> None:
        pass

    def is_moving(self) -> bool:
        """Whether another frame is needed. An idle board asks for none."""
        return self._glide is not None

    def keep_moving(self) -> None:
        self._frames.start()

    def _follow(self, at_once: bool = False) -> None:
        if self._framed:
            self._go(Camera.fitting(self._framed[0], QSizeF(self.size())), at_once)
        if self._framed or not self.following:
            return
        size, now = QSizeF(self.size()), self.destination
        camera = Camera.fitting(self._area, size)
        if self.framing is Framing.PLAY and self.outgrown:
            play = None if self._looked_away else self._play
            camera = now.zoomed(readable_zoom(size), play.center() if play else now.centre)
            camera = (camera.including(play, size) if play else camera).filled_by(self._area, size)
        if (close_up := self._close_up) is not None and camera.zoom < _CLOSE_ZOOM * 0.8:
            # Unless centred, the tile stays under the pointer that has just put it there.
            camera = Camera(close_up, _CLOSE_ZOOM) if self._centred else now.zoomed(_CLOSE_ZOOM, close_up)
            camera = camera.including(QRectF(close_up, close_up).adjusted(-100, -100, 100, 100), size)
        self._go(camera, at_once)

    def _go(self, camera: Camera, at_once: bool = False) -> None:
        if self.animated and self.isVisible() and not at_once and camera != self.camera:
            self._glide = (self.camera, camera, time.monotonic())
            self.keep_moving()
        else:
            self.camera, self._glide = camera, None
            self.came_to_rest()
        self.update()

    def _take_over(self, camera: Camera) -> None:
        self.framing, self._framed = Framing.FREE, None
        self._go(camera, at_once=True)

    def _next_frame(self) -> None:
        if self._glide is not None:
            start, end, began = self._glide
            share = (time.monotonic() - began) / _GLIDE_SECONDS
            self.camera = start.towards(end, eased(min(share, 1)))
            if share >= 1:
                self._go(end, at_once=True)
        if not self.is_moving():
            self._frames.stop()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() == self.width():
            # The bar above has changed its height. The tiles stay where the pointer expects them.
            shift = QPointF(0, (event.oldSize().height() - self.height()) / 2)
            self._go(self.destination.dragged(-shift, self._area), at_once=True)
        self._follow(at_once=True)
        self.came_to_rest()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragging = event.position(), False
        self._doubled = event.type() == QEvent.Type.MouseButtonDblClick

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
        if not was_click or event.button() not in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            return
        guard = Guard.of(self)
        if not guard.stale:
            self.clicked(event.position(), event.button(), self._doubled or guard.again)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        angle, now = event.angleDelta(), time.monotonic()
        if QApplication.platformName() in _TELLS_OF_FINGERS:
            self._touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase or angle.x() != 0
        else:
            # One stroke is read one way, though a touchpad now and then sends just what a wheel would.
            going_on = self._touchpad and now - self._scrolled_at < SCROLLING_SECONDS
            self._touchpad = going_on or _is_like_a_touchpad(event)
        self._scrolled_at = now
        if angle.isNull() and event.pixelDelta().isNull():
            # Fingers that only rest on a touchpad.
            return
        # Many touchpads send a pinch as Ctrl and wheel.
        if self._touchpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(QPointF(angle) / 2 if event.pixelDelta().isNull() else QPointF(event.pixelDelta()))
        elif angle.y():
            self.zoom(_NOTCH_ZOOM ** (angle.y() / _NOTCH), event.position())

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QNativeGestureEvent):
            return super().event(event)
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture and event.value():
            self.zoom(max(0.1, 1 + event.value()), event.position())
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture and not event.delta().isNull():
            self.pan(event.delta())
        return True


def _is_like_a_touchpad(event: QWheelEvent) -> bool:
    """It scrolls sideways or by odd amounts, or says what it is and scrolls by less than a notch."""
    angle = event.angleDelta()
    return (
        event.phase() != Qt.ScrollPhase.NoScrollPhase
        or angle.x() != 0
        or (event.deviceType() == QInputDevice.DeviceType.TouchPad and angle.y() % _NOTCH != 0)
        or all(angle.y() % part for part in _NOTCH_PARTS)
    )
