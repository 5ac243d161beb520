"""Figures and points that fly from the board to their owner's card."""

import math
import time
from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from carcanet.engine import Spot
from carcanet.engine.events import Event, Scored, WentHome
from gui.art import PLAYER_COLOURS
from gui.art.ink import outlined_text
from gui.art.places import locate, spot_point
from gui.art.scene.squares import render
from gui.art.scene.things import token_square
from gui.board.tokens import Token
from gui.turn.layout import standing_place
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.board.camera import cell_rect
from gui.window.board.motion import eased
from gui.window.board.viewport import FRAME_MS
from gui.window.panels.player_row import PlayerRow
from gui.window.panels.players import PlayersPanel
from gui.words.names import signed

# In seconds: how long a figure and a score stay where they were earned, and how long they then fly.
_FIGURE_RESTS, _POINTS_REST, _FLIGHT = 0.55, 1.0, 0.75
# In logical pixels.
_FIGURE, _LETTERS, _DIGIT, _RISE, _ARC = 64, 32, 23, 34, 46


class Flight(QLabel):
    def __init__(
        self, screen: QWidget, picture: QPixmap, start: QPointF, row: PlayerRow, figure: str, points: int
    ) -> None:
        """Either a `figure` or some `points`. `start` is a point of the board."""
        super().__init__(screen, textFormat=Qt.TextFormat.PlainText)
        self.start, self.row, self.figure, self.points = start, row, figure, points
        self.began = time.monotonic()
        self.setPixmap(picture)
        self.resize(picture.deviceIndependentSize().toSize())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)


class Flights(QObject):
    """`screen` holds both the board and the players."""

    def __init__(self, screen: QWidget, board: BoardView, players: PlayersPanel) -> None:
        super().__init__(screen)
        self._screen, self._board, self._players = screen, board, players
        self.under_way: list[Flight] = []
        self._frames = QTimer(self, interval=FRAME_MS)
        self._frames.timeout.connect(self._next_frame)
        board.played.connect(self._launch)

    def land_all(self) -> None:
        """At once, as when the game has gone back."""
        for flight in [*self.under_way]:
            self._land(flight)

    def _launch(self, events: Sequence[Event]) -> None:
        scene = self._board.scene
        assert scene is not None
        earned: Counter[tuple[int, Spot | None]] = Counter()
        for event in events:
            if isinstance(event, Scored):
                earned[event.award.player, event.award.spot] += event.award.points
            elif isinstance(event, WentHome) and event.piece.spot.cell in scene.state.board.tiles:
                owner, figure = event.piece.owner, event.piece.figure
                place = standing_place(scene.state, event.piece.spot, figure)
                picture = self._figure(Token(None, figure, place, colour=scene.colours[owner]))
                self._add(picture, locate(place), owner, figure, 0)
        for (player, spot), points in earned.items():
            if points:
                picture = self._number(points, scene.colours[player])
                self._add(picture, self._where(scene, player, spot, events), player, "", points)
        self._next_frame()

    def _where(self, scene: Scene, player: int, spot: Spot | None, events: Sequence[Event]) -> QPointF:
        """Over the follower that earned the points, or else on their feature, or else on the latest tile."""
        board = scene.state.board
        if spot is None:
            return cell_rect(next(reversed(board.tiles))).center()
        own = (
            event.piece.spot
            for event in events
            if isinstance(event, WentHome) and event.piece.owner == player
        )
        return spot_point(scene.state, next((at for at in own if at in board.feature(spot).spots), spot))

    def _figure(self, token: Token) -> QPixmap:
        ratio = self._screen.devicePixelRatioF()
        picture = render(token_square(token), round(_FIGURE * ratio))
        picture.setDevicePixelRatio(ratio)
        return picture

    def _number(self, points: int, colour: str) -> QPixmap:
        ratio, text = self._screen.devicePixelRatioF(), signed(points)
        size = QSize(_DIGIT * len(text) + 12, _LETTERS + 2)
        picture = QPixmap(size * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            middle = QPointF(size.width(), size.height()) / 2
            outlined_text(painter, middle, text, _LETTERS, PLAYER_COLOURS[colour])
        return picture

    def _add(self, picture: QPixmap, start: QPointF, player: int, figure: str, points: int) -> None:
        row = self._players.rows[player]
        row.awaited += points
        self.under_way.append(Flight(self._screen, picture, start, row, figure, points))
        self._frames.start()

    def _next_frame(self) -> None:
        now, taken = time.monotonic(), list[QRect]()
        for flight in [*self.under_way]:
            age, rest = now - flight.began, _FIGURE_RESTS if flight.figure else _POINTS_REST
            if age >= rest + _FLIGHT:
                self._land(flight)
                continue
            start = QRectF(self._resting_place(flight, taken)).center()
            home = flight.row.home_of(flight.figure) if flight.figure else flight.row.score_point
            share = eased(max(0, age - rest) / _FLIGHT)
            # It hops as it sets out.
            lift = _ARC * math.sin(math.pi * share) + 10 * math.sin(math.pi * min(age / 0.35, 1))
            at = start + (QPointF(flight.row.mapTo(self._screen, home)) - start) * share - QPointF(0, lift)
            flight.move(at.toPoint() - flight.rect().center())
            flight.show()

    def _resting_place(self, flight: Flight, taken: list[QRect]) -> QRect:
        """Within the board's view. A score keeps clear of those `taken`, and joins them."""
        box, view = flight.rect(), self._board.rect()
        at = self._board.projection.to_screen(flight.start).toPoint()
        box.moveCenter(at)
        box.translate(0, 0 if flight.figure else -_RISE)
        box.moveTo(
            min(max(box.left(), 0), view.width() - box.width()),
            min(max(box.top(), 0), view.height() - box.height()),
        )
        if not flight.figure:
            step = box.height() if box.top() < view.height() / 2 else -box.height()
            while any(box.intersects(other) for other in taken):
                box.translate(0, step)
            taken.append(QRect(box))
        return box.translated(self._board.mapTo(self._screen, view.topLeft()))

    def _land(self, flight: Flight) -> None:
        self.under_way.remove(flight)
        flight.row.awaited -= flight.points
        flight.row.update()
        flight.hide()
        flight.deleteLater()
        if not self.under_way:
            self._frames.stop()
