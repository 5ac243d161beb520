"""All that an organiser can write in an event's log. Entrants go by name. Rounds and tables count from 1."""

from dataclasses import dataclass
from typing import Annotated

from carcanet.engine import MAX_PLAYERS
from carcanet.event.core.plan import MAX_ENTRANTS, Plan
from protocol.wire.schema import Count, GameId, Hash, Key, Name, between, sized

# Payments can take a score below nothing.
MAX_SCORE = 9999
Players = Annotated[tuple[Name, ...], sized(1, MAX_PLAYERS)]
Scores = Annotated[tuple[Annotated[int, between(-MAX_SCORE, MAX_SCORE)], ...], sized(0, MAX_PLAYERS)]
Places = Annotated[tuple[Annotated[int, between(1, MAX_PLAYERS)], ...], sized(0, MAX_PLAYERS)]
# For each player: how they gave up, or what befell them in their absence, or "".
RESIGNED, OUT_OF_TIME, GAVE_UP, STOOD_IN, TIMED_OUT_AWAY = MARKS = (
    "resign",
    "time",
    "gave-up",
    "bot",
    "away",
)
_IN_ABSENCE = frozenset((STOOD_IN, TIMED_OUT_AWAY))
Marks = Annotated[tuple[Annotated[str, ("", *MARKS).__contains__], ...], sized(0, MAX_PLAYERS)]


@dataclass(frozen=True)
class Opened:
    event: GameId
    name: Name
    organiser: Name
    key: Key
    # In seconds since 1970.
    date: Count
    # Whether it has a passphrase.
    locked: bool
    plan: Plan


@dataclass(frozen=True)
class Replanned:
    plan: Plan


@dataclass(frozen=True)
class Entered:
    name: Name
    # Of the computer at which they play. With none, their tables play on cardboard.
    key: Key | None


@dataclass(frozen=True)
class Left:
    """They are not paired again, unless they return."""

    name: Name
    # False if they asked for it.
    by_hand: bool


@dataclass(frozen=True)
class Returned:
    name: Name
    by_hand: bool


@dataclass(frozen=True)
class Paired:
    # Each in order of play. A table of one is a bye.
    tables: Annotated[tuple[Players, ...], sized(1, MAX_ENTRANTS)]


@dataclass(frozen=True)
class Played:
    """A result from a record that the organiser has replayed."""

    round: Count
    table: Count
    scores: Scores
    places: Places
    marks: Marks
    # Of the game's log.
    head: Hash

    def replaces(self, old: "Played | Typed") -> bool:
        """One player can end a game alone, with bots or on time. One that all saw out undoes that."""
        is_one_sided = isinstance(old, Played) and not _IN_ABSENCE.isdisjoint(old.marks)
        return is_one_sided and _IN_ABSENCE.isdisjoint(self.marks)


@dataclass(frozen=True)
class Typed:
    """A result from cardboard, or a correction."""

    round: Count
    table: Count
    scores: Scores
    places: Places
    marks: Marks


@dataclass(frozen=True)
class NoShow:
    """They lose this round and leave the event. Their table plays without them."""

    names: Players


@dataclass(frozen=True)
class Reseated:
    """That table of this round gets its no-shows back."""

    table: Count


@dataclass(frozen=True)
class Freed:
    """The next computer to enter under that name becomes theirs."""

    name: Name


@dataclass(frozen=True)
class Moved:
    name: Name
    key: Key
    # Whether for the table that waits for them too, or only from the next round.
    at_once: bool


@dataclass(frozen=True)
class Called:
    """Every table of this round is to play its last turns."""


@dataclass(frozen=True)
class Ended:
    """No more rounds."""


@dataclass(frozen=True)
class CarriedOn:
    """Signed by the new organiser, as is all that follows."""

    organiser: Name
    key: Key


Act = (Opened | Replanned | Entered | Left | Returned | Paired) | (
    Played | Typed | NoShow | Reseated | Freed | Moved | Called | Ended | CarriedOn
)
KINDS: dict[str, type[Act]] = {
    "opened": Opened,
    "replanned": Replanned,
    "entered": Entered,
    "left": Left,
    "returned": Returned,
    "paired": Paired,
    "played": Played,
    "typed": Typed,
    "no-show": NoShow,
    "reseated": Reseated,
    "freed": Freed,
    "moved": Moved,
    "called": Called,
    "ended": Ended,
    "carried-on": CarriedOn,
}
