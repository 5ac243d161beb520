"""The one place where the view reads a table."""

from collections.abc import Callable
from dataclasses import dataclass

from carcanet.engine import Game
from carcanet.table import GamePosition, Problem, SeatView, Table, Turn
from gui.story.clocks import giving_up_words
from gui.story.credits import Credits
from gui.words.bots import with_bots_named


@dataclass(frozen=True)
class Snapshot:
    """A table whose game has begun, at one moment."""

    game: Game
    """A copy, which later moves leave alone."""
    seats: tuple[SeatView, ...]
    history: tuple[Turn, ...]
    version: int
    """It changes when the history does anything but grow."""
    credits: Credits
    deciding: SeatView | None
    drawing: SeatView | None
    """Whose computer a draw waits for."""
    may_move: bool
    """Whether a person at this computer, or at one of its phones, must move now, and may."""
    is_timed: bool
    time_is_up: bool
    on_hold: bool
    why_on_hold: Callable[[], str]
    """In the language of whoever calls it."""
    failure: Problem | None
    position: Callable[[], GamePosition | None]
    """Slow to make, and seldom needed."""


def _as_named(seat: SeatView | None, seats: tuple[SeatView, ...]) -> SeatView | None:
    return next((named for named in seats if seat and named.id == seat.id), None)


def snapshot(table: Table) -> Snapshot:
    """The bots' names are in the present language."""
    assert table.game is not None
    seats, history, evening = with_bots_named(table.seats), tuple(table.history), table.evening
    deciding = table.deciding_seat
    return Snapshot(
        game=table.game.copy(),
        seats=seats,
        history=history,
        version=table.history_version,
        credits=Credits(seats, history, evening.credit, evening.changes),
        deciding=_as_named(deciding, seats),
        drawing=_as_named(table.drawing_seat, seats),
        may_move=deciding is not None and table.turn_of(deciding.id),
        is_timed=evening.clock is not None or evening.bank is not None,
        time_is_up=evening.time_is_up,
        on_hold=table.holdups.on_hold,
        why_on_hold=lambda: giving_up_words(table),
        failure=table.failure,
        position=lambda: table.position,
    )
