"""What a review finds. Chances and points are in thousandths."""

from dataclasses import dataclass
from typing import NamedTuple

from carcanet.bots.weights import ONE
from carcanet.coach.words import Why
from carcanet.engine import Move


class Moment(NamedTuple):
    move: int
    """How many moves had been made."""
    tile: int
    """Which of the game's tiles was being played, counted from 1."""
    chances: tuple[int, ...]
    """Each player's chance of winning. Partners have the same."""


class Mistake(NamedTuple):
    player: int
    move: int
    """How many moves had been made before it."""
    tile: int
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    chance: int
    """The player's chance of winning after what was played."""
    better_chance: int
    points: int
    """What it cost against the other players."""
    why: Why


@dataclass(frozen=True)
class Review:
    moments: tuple[Moment, ...]
    """As each tile is about to be laid, and at the last move. In a long game, at first only some."""
    mistakes: tuple[tuple[Mistake, ...], ...]
    """For each player, the costliest first."""
    reviewed: tuple[int, ...] = ()
    """The players whose turns have been looked at so far."""
    percent: int = 0
    """How much of the work is done."""
    points_lost: tuple[int | None, ...] = ()
    """For each player, what all their choices cost, for each tile that they laid. None until it is known."""
    puzzles: tuple[Mistake, ...] = ()
    """The mistakes with a tile that the coach is surest about."""
    left_out: tuple[int, ...] = ()
    """For each player, how many turns are not judged because somebody else played them."""

    @property
    def complete(self) -> bool:
        return len(self.reviewed) == len(self.mistakes)

    def all_left_out(self, player: int) -> bool:
        return self.points_lost[player] is None and self.left_out[player] > 0


def percent(chance: int) -> int:
    """Only what is certain is shown as 0 or 100."""
    return chance // 10 if chance in (0, ONE) else min(max((chance + 5) // 10, 1), 99)


def whole_points(points: int) -> int:
    return (points + ONE // 2) // ONE


def points_text(points: int) -> str:
    """To a tenth of a point."""
    return "{}.{}".format(*divmod((points + 50) // 100, 10))
