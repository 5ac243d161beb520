"""The one place where the view reads a table."""

from collections.abc import Callable
from dataclasses import dataclass

from carcanet.engine import Game
from carcanet.table import ChangeView, GamePosition, Problem, SeatView, Table, Turn


@dataclass(frozen=True)
class Snapshot:
    """A table whose game has begun, at one moment."""

    game: Game
    """A copy, which later moves leave alone."""
    seats: tuple[SeatView, ...]
    history: tuple[Turn, ...]
    version: int
    """It changes when the history does anything but grow."""
    changes: tuple[ChangeView, ...]
    deciding: SeatView | None
    my_turn: bool
    """Whether a person at this computer must move now, and may."""
    time_is_up: bool
    on_hold: bool
    failure: Problem | None
    position: Callable[[], GamePosition | None]
    """Slow to make, and seldom needed."""


def snapshot(table: Table) -> Snapshot:
    assert table.game is not None
    return Snapshot(
        game=table.game.copy(),
        seats=table.seats,
        history=tuple(table.history),
        version=table.history_version,
        changes=tuple(table.evening.changes),
        deciding=table.deciding_seat,
        my_turn=table.my_turn,
        time_is_up=table.evening.time_is_up,
        on_hold=table.holdups.on_hold,
        failure=table.failure,
        position=lambda: table.position,
    )
