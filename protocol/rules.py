"""All that the protocol needs to know about a game."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from typing import Any, Generic, Protocol, TypeVar


class Match(Protocol):
    """One game being played. It must be deterministic: chance comes from its seeds alone.

    It may also have `describe()`, which gives its state as a dict fit for JSON, for reports and `diff`.
    """

    def decider(self) -> int | None:
        """The seat that moves next, or None once the game is over."""

    def apply(self, move: str) -> None:
        """Make a move, or raise ValueError and change nothing."""

    def digest(self) -> bytes:
        """32 bytes that cover all that can affect the future."""


M = TypeVar("M", bound=Match)


@dataclass(frozen=True)
class Rules(Generic[M]):
    # Up to 15 lower-case letters: it is also the name of the zeroconf service.
    name: str
    # The program's version, for people to read.
    release: str
    # Peers talk to each other only if these bytes are equal.
    fingerprint: bytes
    min_seats: int
    max_seats: int
    colours: tuple[str, ...]
    # Raises ValueError for a set-up that cannot be played.
    check_setup: Callable[[dict[str, Any]], object]
    # From a set-up, the number of seats and a seed.
    new_match: Callable[[dict[str, Any], int, bytes], M]
    # Peers play a set-up together only if this gives equal bytes. Without it, `fingerprint` serves for all.
    setup_fingerprint: Callable[[dict[str, Any]], bytes] | None = None
    # Makes a match's chance come from a new seed. Without it, a game carried on keeps its old luck.
    reshuffle: Callable[[M, bytes], None] | None = None
    # Makes a match end with the round under way, however often it is called. Without it, none ends early.
    call_last_round: Callable[[M], None] | None = None
    # Whether a table with this set-up may take moves back. Without it, every one may.
    allows_take_backs: Callable[[dict[str, Any]], bool] | None = None
    # Whether the next move starts a turn, so that the clock starts again. It always does for another seat.
    starts_turn: Callable[[M], bool] | None = None
    # These two seal a game's draws. The first names the chance that a match waits for, such as "roll", or
    # gives None. The second answers that one chance from a seed.
    pending_chance: Callable[[M], str | bool | None] | None = None
    draw: Callable[[M, bytes], None] | None = None
    # An independent copy of a match. Without it, each take-back replays the game from its start.
    copy: Callable[[M], M] | None = None
    # For a set-up that names seats by their colours. From it and the colours in order of play: the set-up
    # that `new_match` gets.
    seated: Callable[[dict[str, Any], Sequence[str]], dict[str, Any]] | None = None
    # From a set-up and a lobby's colours: the pairs that must sit opposite. Raises ValueError if these
    # players cannot start.
    opposite: Callable[[dict[str, Any], Sequence[str]], tuple[tuple[str, str], ...]] | None = None
    # From a set-up and the number of seats: the places that play together. A game ends when all who have not
    # given up are of one team. Without it, each seat is a team of one.
    teams: Callable[[dict[str, Any], int], Sequence[Sequence[int]]] | None = None

    def __post_init__(self) -> None:
        if (self.pending_chance is None) != (self.draw is None):
            raise ValueError("sealed draws need both pending_chance and draw")

    def teams_of(self, setup: dict[str, Any], seats: int) -> Sequence[Sequence[int]]:
        return self.teams(setup, seats) if self.teams else [(place,) for place in range(seats)]

    def fingerprint_of(self, setup: dict[str, Any]) -> bytes:
        return self.setup_fingerprint(setup) if self.setup_fingerprint else self.fingerprint


def description_of(match: Match) -> dict[str, Any]:
    """As it would be after a trip through JSON. Empty for a match that has no `describe`."""
    return dict(_as_json(getattr(match, "describe", dict)()))


def _as_json(value: object) -> Any:
    if isinstance(value, Mapping):
        return {
            key if type(key) is str else str(_as_json(key)): _as_json(item) for key, item in value.items()
        }
    if isinstance(value, list | tuple | Set):
        items = list(map(_as_json, value))
        return sorted(items, key=repr) if isinstance(value, Set) else items
    if isinstance(value, Enum):
        return value.name
    if is_dataclass(value):
        return {each.name: _as_json(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, bytes):
        return value.hex()
    return value if value is None or isinstance(value, str | int | float) else repr(value)
