"""The pieces that a turn is made of: steps, follow-up tasks and decisions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from carcanet.engine.moves import Move

T = TypeVar("T")

# A step's order is about ten times its number in the rules' "Order within a turn". These are the base game's.
DRAW, PLACE, ACTION, SCORING, END = 25, 30, 70, 120, 140
# Where an extra tile starts: with any choice that comes instead of drawing.
BEFORE_DRAW = 20


class Decision(NamedTuple):
    """The one question that a game is waiting on."""

    kind: str
    player: int | None
    """Who decides, or None for chance."""
    moves: tuple[Move, ...]
    """The legal moves, in a fixed order. Where declining is allowed it comes first."""
    answer: Callable[..., None]
    """Called as `answer(state, move, *about)`."""
    about: tuple[Any, ...] = ()
    weights: tuple[int, ...] = ()
    """For chance, the odds of each move."""


class Task(NamedTuple):
    """Something to do before the next step, called as `run(state, *about)`. It may ask for a decision.

    Its name and `about` are part of the digest, so `about` holds only numbers, text and tuples.
    """

    name: str
    run: Callable[..., Decision | None]
    about: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    """A part of every turn, called as `run(state)`. It may ask for a decision."""

    order: int
    name: str
    run: Callable[..., Decision | None]


class Slot(Generic[T]):
    """A named place in the state for an expansion's data, read and written as `state[slot]`.

    Values are numbers, text and tuples, which copies can share. A slot at its default is left out of the
    digest, so adding one leaves old records valid.
    """

    __slots__ = ("default", "name")

    def __init__(self, name: str, default: T) -> None:
        self.name = name
        self.default = default
