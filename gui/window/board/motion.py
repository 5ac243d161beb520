"""Short animations on the board, found by comparing what stood there before and after."""

import math
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from carcanet.engine.events import Event, Happened, Laid, WentHome
from carcanet.engine.grid import Cell
from gui.art.paths import plain_point
from gui.art.places import locate
from gui.art.scene.lamp import gleam
from gui.art.scene.squares import Square, faded, shaded
from gui.art.scene.things import token_square
from gui.board.curves import TILE
from gui.board.places import Place
from gui.board.tokens import Token
from gui.turn.scene import Scene

# In seconds.
_STEP, _FLIGHT, _GLEAM, _BOW = 0.35, 0.9, 1.3, 1.6
# More at once is catching up, not play.
MAX_EVENTS = 40


class _Clip(NamedTuple):
    start: float
    seconds: float
    squares: Callable[[float], Iterable[Square]]
    """What it shows when this share of it is over."""
    hides: Hashable = None
    flat: bool = False
    """Whether it lies under the figures."""


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


def _point(place: Place) -> complex:
    return plain_point(locate(place))


class Motion:
    def __init__(self) -> None:
        self._clips: list[_Clip] = []

    @property
    def running(self) -> bool:
        now = time.monotonic()
        self._clips = [clip for clip in self._clips if now < clip.start + clip.seconds]
        return bool(self._clips)

    @property
    def hidden(self) -> set[Hashable]:
        """The keys of the tokens that an animation is showing."""
        return {clip.hides for clip in self._clips if clip.hides is not None}

    def squares(self, flat: bool) -> Iterator[Square]:
        now = time.monotonic()
        for clip in self._clips:
            if clip.flat == flat and now >= clip.start:
                yield from clip.squares(min((now - clip.start) / clip.seconds, 1))

    def begin(self, before: Sequence[Token], scene: Scene, events: Sequence[Event]) -> None:
        old, new = ({token.key: token for token in tokens} for tokens in (before, scene.tokens))
        for key, token in new.items():
            if key not in old:
                self._glide(token, _point(token.place) - 40j, _STEP)
            elif _point(old[key].place) != _point(token.place):
                self._glide(token, _point(old[key].place), _FLIGHT if token.slow else _STEP)
        # Those that go home are flown there, over the edge of the board.
        flown = {(event.piece, 0) for event in events if isinstance(event, WentHome)}
        for key in old.keys() - new.keys() - flown:
            self._leave(old[key])
        for event in events:
            if isinstance(event, Laid):
                self.flash(event.cell)
                self._gleam(scene, event.cell)
            elif isinstance(event, Happened):
                for start, token in scene.journeys(event):
                    self._glide(token, _point(start), _FLIGHT)
                    if token.slow:
                        self._stay(token)

    def flash(self, cell: Cell) -> None:
        white = shaded([cell], "#ffffff")
        self._clips.append(_Clip(time.monotonic(), 2 * _STEP, lambda share: faded(white, 0.7 * (1 - share))))

    def _gleam(self, scene: Scene, cell: Cell) -> None:
        """Gold runs through what the tile has completed, starting from that tile."""
        board = scene.state.board
        shine = gleam(scene.state, dict.fromkeys(board.completed_by(cell))) if cell in board.tiles else []
        source = complex(*cell) * TILE
        farthest = max((abs(square.centre - source) for square in shine), default=0)

        def squares(share: float) -> Iterator[Square]:
            for square in shine:
                own = (share - 0.4 * abs(square.centre - source) / farthest) / 0.6
                if 0 < own < 1:
                    yield square._replace(opacity=math.sin(math.pi * own))

        if shine:
            self._clips.append(_Clip(time.monotonic(), _GLEAM, squares, flat=True))

    def _glide(self, token: Token, start: complex, seconds: float) -> None:
        square = token_square(token)

        def squares(share: float) -> Iterator[Square]:
            hop = -30j * seconds * math.sin(math.pi * share)
            yield square._replace(centre=start + (square.centre - start) * eased(share) + hop)

        self._clips = [clip for clip in self._clips if clip.hides != token.key]
        self._clips.append(_Clip(time.monotonic(), seconds, squares, token.key))

    def _stay(self, token: Token) -> None:
        """After its flight, and then it fades."""
        shown = [token_square(token)]
        self._clips.append(
            _Clip(time.monotonic() + _FLIGHT, _BOW, lambda share: faded(shown, min(1, 4 * (1 - share))))
        )

    def _leave(self, token: Token) -> None:
        square = token_square(token)

        def squares(share: float) -> Iterator[Square]:
            yield square._replace(centre=square.centre - 40j * share, opacity=1 - share)

        self._clips.append(_Clip(time.monotonic(), 2 * _STEP, squares))
