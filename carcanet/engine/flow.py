"""The pieces that a turn is made of: steps, follow-up tasks and decisions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from carcanet.engine.moves import Chooses, Move

T = TypeVar("T")

# A step's order is about ten times its number in the rules' "Order within a turn". These are the base game's.
DRAW, PLACE, ACTION, SCORING, END = 25, 30, 70, 120, 140
# Where an extra tile starts: with any choice that comes instead of drawing.
BEFORE_DRAW = 20
# From here to END come the steps that close a turn or the game. They are reached even when no tile is laid.
CLOSING = 135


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
    """What it concerns, as the named tuple that its kind declares."""
    weights: tuple[int, ...] = ()
    """For chance, the odds of each move."""


@dataclass(frozen=True, slots=True, eq=False)
class DecisionKind:
    """A kind of decision, declared so that the window and the bots can handle it without knowing it."""

    name: str
    verbs: Mapping[str, Chooses]
    """What its moves choose, by their verbs. Passing needs no entry."""
    about: type[tuple[Any, ...]] = tuple
    """A named tuple of numbers, text and tuples. Its values are part of the digest, in order."""
    lays_tile: bool = False
    with_tile: bool = False
    """Whether it belongs to the tile being laid, and so is confirmed together with it."""
    picks_tile: bool = False
    """Whether each move's `what` is the id of a tile, which its player is then to lay."""

    def ask(
        self,
        player: int | None,
        moves: tuple[Move, ...],
        answer: Callable[..., None],
        about: tuple[Any, ...] = (),
        weights: tuple[int, ...] = (),
    ) -> Decision:
        # The same as calling Decision, less one call on the busiest path.
        return tuple.__new__(Decision, (self.name, player, moves, answer, about, weights))


class Task(NamedTuple):
    """Something to do before the next step, called as `run(state, *about)`. It may ask for a decision.

    Its name and `about` are part of the digest, so `about` holds only numbers, text and tuples.
    """

    name: str
    run: Callable[..., Decision | None]
    about: tuple[Any, ...] = ()


@dataclass(frozen=True, slots=True)
class TurnStep:
    """A part of every turn, called as `run(state)`. It may ask for a decision."""

    order: int
    name: str
    run: Callable[..., Decision | None]


class Slot(str, Generic[T]):
    """A named place in the state for an expansion's data, read and written as `state[slot]`.

    Values are numbers, text and tuples, which copies can share. A slot at its default is left out of the
    digest, so adding one leaves old records valid. A slot is equal to its name, so a copied or pickled state
    still finds its data.
    """

    __slots__ = ("default", "name")
    default: T
    name: str

    def __new__(cls, name: str, default: T) -> "Slot[T]":
        slot = super().__new__(cls, name)
        slot.name, slot.default = name, default
        return slot

    def __reduce__(self) -> tuple[Any, ...]:
        return Slot, (self.name, self.default)


# Where the table plays with hands: the ids of each player's tiles, the oldest first.
HANDS: Slot[tuple[tuple[str, ...], ...]] = Slot("hands", ())
# Set once the table has agreed to finish the round under way, and then score.
LAST_ROUND = Slot("last round", False)
# Set once that round's last turn is over, for what expansions do before the final scoring.
WINDING_UP = Slot("winding up", False)
