"""What the players agree to, and the opening in which they have all signed it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

from protocol import limits
from protocol.chance import SEALED
from protocol.limits import MAX_CLOCK_SECONDS, MAX_DETAIL_CHARS, MAX_SEATS, MIN_CLOCK_SECONDS
from protocol.rules import M, Rules
from protocol.wire.codec import Malformed
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.passphrase import Lock
from protocol.wire.position import Deal, FormerSeat, Position
from protocol.wire.schema import ADDED, Count, Fingerprint, GameId, Hash, Key, Name, Signature, between, sized


class UnknownSetup(Malformed):
    """A set-up that these rules refuse. It may be a later release's."""

    def __init__(self, error: ValueError) -> None:
        self.reason = str(error)[:MAX_DETAIL_CHARS]
        super().__init__(f"a set-up that cannot be played ({self.reason})")


@dataclass(frozen=True)
class Seat:
    id: Count
    key: Key
    name: Name
    colour: Name
    bot: Name | None


@dataclass(frozen=True)
class TimeBank:
    """Each person's time for the whole game. ValueError if it is out of range."""

    seconds: int
    # Added after each of their turns.
    gain: int = 0
    # Whether an empty bank loses the game. If not, a bot finishes the turn.
    loses: bool = False

    def __post_init__(self) -> None:
        if not limits.MIN_BANK_SECONDS <= self.seconds <= limits.MAX_BANK_SECONDS:
            raise Malformed(
                f"a time bank outside {limits.MIN_BANK_SECONDS} to {limits.MAX_BANK_SECONDS} seconds"
            )
        if not 0 <= self.gain <= limits.MAX_GAIN_SECONDS:
            raise Malformed(f"a gain outside 0 to {limits.MAX_GAIN_SECONDS} seconds a turn")


@dataclass(frozen=True)
class EventTable:
    """Where a game belongs in a tournament."""

    event: GameId
    round: Count
    table: Count


@dataclass(frozen=True)
class Terms:
    """What the players agree to before the seed is drawn."""

    game: GameId
    name: Name
    fingerprint: Fingerprint
    setup: dict[str, Any]
    seats: Annotated[tuple[Seat, ...], sized(0, MAX_SEATS)]
    # Counts the tries at starting, so that nothing from an aborted one fits the next.
    attempt: Count = 0
    # A peer that holds every seat has nobody to cheat, and may dictate the seed and the seating.
    fixed_seed: Annotated[bytes, sized(0, 256)] | None = None
    # Only in games stored before record format 3. A record with one lets its holder guess the passphrase.
    lock: Lock | None = None
    position: Position | None = field(default=None, metadata=ADDED)
    # The seconds for a turn.
    clock: Annotated[int, between(MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS)] | None = field(
        default=None, metadata=ADDED
    )
    # Whether each draw gets a seed of its own when it is due. If not, all chance follows from the opening.
    sealed: bool = field(default=False, metadata=ADDED)
    # Of the start, in seconds since 1970 by the host's calendar.
    date: Count | None = field(default=None, metadata=ADDED)
    # Whether watchers need not ask.
    anyone_watches: bool = field(default=False, metadata=ADDED)
    bank: TimeBank | None = field(default=None, metadata=ADDED)
    event: EventTable | None = field(default=None, metadata=ADDED)
    # The ids of the seats that play first, in that order. Any others follow by lot.
    order: Annotated[tuple[Count, ...], sized(0, MAX_SEATS)] = field(default=(), metadata=ADDED)
    # Pairs of colours that sit opposite, wherever the first of them comes.
    opposite: Annotated[tuple[Annotated[tuple[Name, ...], sized(2, 2)], ...], sized(0, MAX_SEATS)] = field(
        default=(), metadata=ADDED
    )

    @cached_property
    def keys(self) -> tuple[bytes, ...]:
        """The peers that hold seats, in order of first appearance."""
        return tuple(dict.fromkeys(seat.key for seat in self.seats))

    @property
    def is_strictly_timed(self) -> bool:
        """Whoever runs out loses. A bank then runs through an absence, and no bot helps a player out."""
        return self.bank is not None and self.bank.loses

    def names_of(self, *keys: bytes) -> str:
        """The first seat's name of each of these peers."""
        first = {seat.key: seat.name for seat in reversed(self.seats)}
        return ", ".join(first[key] for key in keys)

    def check(self, rules: Rules[M]) -> None:
        colours = {seat.colour for seat in self.seats}
        if self.position:
            self.position.check(rules)
            if not colours <= set(self.position.colours):
                raise Malformed("a seat that the position does not have")
        if not colours <= set(rules.colours) or len(self.seats) > rules.max_seats:
            raise Malformed("seats that this game does not have")
        if not len(self.seats) == len(colours) == len({seat.id for seat in self.seats}):
            raise Malformed("two seats that are alike")
        if self.fixed_seed is not None and len(self.keys) > 1:
            raise Malformed("a fixed seed for several peers")
        if self.sealed and (not rules.draw or (self.position and not self.position.is_sealed)):
            raise Malformed("sealed draws in a game that cannot have them")
        try:
            rules.check_setup(self.setup)
        except ValueError as error:
            raise UnknownSetup(error) from error


@dataclass(frozen=True)
class Opening:
    """Entry 0. `secrets` and `signatures` follow the order of `terms.keys`."""

    terms: Terms
    secrets: Annotated[tuple[Hash, ...], sized(1, MAX_SEATS)]
    signatures: Annotated[tuple[Signature, ...], sized(1, MAX_SEATS)]

    @cached_property
    def hash(self) -> bytes:
        return opening_hash(self.terms, self.secrets)

    @property
    def seed(self) -> bytes:
        fixed = self.terms.fixed_seed
        return hash_of("seed", self.hash) if fixed is None else fixed

    @property
    def seating(self) -> tuple[Seat, ...]:
        """The seats in order of play."""
        if position := self.terms.position:
            return tuple(sorted(self.terms.seats, key=lambda seat: position.colours.index(seat.colour)))
        if self.terms.fixed_seed is not None:
            return _in_pairs(self.terms.seats, self.terms.opposite)
        seed, order = self.seed, self.terms.order
        by_lot = sorted(self.terms.seats, key=lambda seat: hash_of("seating", seed, seat.id))
        seats = sorted(by_lot, key=lambda seat: order.index(seat.id) if seat.id in order else len(order))
        return _in_pairs(seats, self.terms.opposite)

    @property
    def start(self) -> Position:
        """Where the log's first move is made."""
        seats = tuple(FormerSeat(seat.name, seat.colour, seat.bot) for seat in self.seating)
        if not (position := self.terms.position):
            return Position(seats, (Deal(SEALED if self.terms.sealed else self.seed, ()),))
        reseeded = position.shuffled and not position.is_sealed
        deals = (*position.deals, Deal(self.seed, ())) if reseeded else position.deals
        return replace(position, seats=seats, deals=deals, shuffled=False)

    def check(self, rules: Rules[M]) -> None:
        terms = self.terms
        if not len(terms.keys) == len(self.secrets) == len(self.signatures):
            raise Malformed("an opening that not every player took part in")
        signed = zip(terms.keys, self.signatures, strict=True)
        if not all(is_signed(key, signature, "seal", self.hash) for key, signature in signed):
            raise Malformed("an opening with a false signature")
        terms.check(rules)
        if len(terms.seats) < (len(terms.position.seats) if terms.position else rules.min_seats):
            raise Malformed("an opening with too few seats")
        self.start.seated(rules, terms.setup)


def _in_pairs(seats: Sequence[Seat], opposite: Sequence[Sequence[str]]) -> tuple[Seat, ...]:
    """Each of the pairs across the table from each other. The other seats make pairs as they come."""
    if not opposite or len(seats) % 2:
        return tuple(seats)
    partner = {one: other for pair in opposite for one, other in (pair, pair[::-1])}
    waiting, near, far = list(seats), [], []
    while waiting:
        near.append(first := waiting.pop(0))
        wanted = first.colour if first.colour in partner else None
        suited = (seat for seat in waiting if partner.get(seat.colour) == wanted)
        far.append(next(suited, waiting[0]))
        waiting.remove(far[-1])
    return (*near, *far)


def opening_hash(terms: Terms, secrets: tuple[bytes, ...]) -> bytes:
    # Without the signatures: a signer can make many valid ones, and so could steer the seed.
    return hash_of("opening", terms, secrets)
