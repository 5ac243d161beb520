"""A peer's seats and questions, in the players' names rather than in keys."""

from collections.abc import Iterable
from dataclasses import dataclass

from carcanet.records.match import Match
from protocol.peer import Peer
from protocol.replication.branches import SinceSplit, Split
from protocol.replication.takeover import Consent

# Quick, so that a borrowed computer is not kept busy, and no pushover.
STAND_IN_LEVEL = "easy"


@dataclass(frozen=True)
class BotOffer:
    """How far the players present have agreed to a bot for an absent seat."""

    agreed: tuple[str, ...]
    needed: tuple[str, ...]
    # Whether we are among those who have agreed.
    mine: bool


@dataclass(frozen=True)
class BranchSide:
    """What was played in one of two games since they parted."""

    # The people who moved there.
    players: tuple[str, ...] = ()
    moves: int = 0
    # Those made by people in their own seats, which decide between the two.
    peoples_moves: int = 0
    # The kinds of what the table agreed to there: "take-back", "last-round" or "seat".
    changes: tuple[str, ...] = ()

    @classmethod
    def of(cls, side: SinceSplit) -> "BranchSide":
        names, changes = tuple(seat.name for seat in side.people), tuple(each.kind for each in side.changes)
        return cls(names, side.moves, side.peoples_moves, changes)


@dataclass(frozen=True)
class BranchQuestion:
    """The game went on in two places, and the other is the one that everybody follows."""

    # Those who played on there.
    players: tuple[str, ...]
    # The last move that both have, and how many of ours since then would be set aside.
    move: int
    set_aside: int
    ours: BranchSide = BranchSide()
    theirs: BranchSide = BranchSide()

    @classmethod
    def of(cls, split: Split) -> "BranchQuestion":
        ours, theirs = BranchSide.of(split.ours), BranchSide.of(split.theirs)
        return cls(theirs.players, split.move, ours.moves, ours, theirs)


@dataclass(frozen=True)
class SeatView:
    # Names the seat in the methods of `Table`. It is not a position.
    id: int
    name: str
    # One of `COLOURS`, and unique at a table.
    colour: str
    # The level of the bot that plays it, if one does.
    bot: str | None
    # Played on this computer, by a person or a bot.
    mine: bool
    # Whether the computer that plays it now, or its own player, is there.
    connected: bool
    # A bot plays it for a player who is away. `mine` is then about the bot's computer.
    stand_in: bool = False
    # Set while it is not connected in a game that is being played.
    offer: BotOffer | None = None
    # Its player is back, and gets the seat from the bot once those present have settled who else is missing.
    returning: bool = False
    # Its player's computer answers, but is in a game that parted from this one.
    elsewhere: bool = False
    # Its player is connected and not at the computer, where a bot plays until `evening.set_away(False)`.
    away: bool = False
    # "resign" or "time" once it has given up. A bot then plays it for good.
    forfeit: str | None = None
    # Its player sits at a phone that this computer serves.
    phone: bool = False
    # That phone has no socket just now. Its player is waited for all the same.
    dark: bool = False

    @property
    def at_keyboard(self) -> bool:
        """A person plays it on this computer's own screen."""
        return self.mine and not (self.bot or self.phone)


class Seating:
    def __init__(self, peer: Peer[Match], autoplay: str | None) -> None:
        # Whether each seat's phone is connected.
        self.on_phones: dict[int, bool] = {}
        self._peer = peer
        self._autoplay = autoplay
        self._known: tuple[object, tuple[SeatView, ...]] = (None, ())

    def seats(self) -> tuple[SeatView, ...]:
        peer, sync = self._peer, self._peer.sync
        if sync:
            seats, holders, present = sync.log.seats, sync.log.holders, sync.presence.here
        else:
            seats = peer.terms.seats if peer.terms else ()
            holders = tuple(seat.key for seat in seats)
            present = set(holders)
        elsewhere, back = (sync.presence.elsewhere, sync.takeover.returning) if sync else (set(), set())
        absent = {} if present.issuperset(holders) else peer.absent
        away = [seat.id for seat in seats if sync.talk.is_away(seat)] if sync else []
        forfeits = dict(sync.log.so_far.forfeits) if sync else {}
        # Read several times a move, and these are all that it rests on.
        basis = (seats, holders, present, elsewhere, back, away, absent, forfeits, self.on_phones)
        if basis != self._known[0]:
            found = []
            for place, (seat, holder) in enumerate(zip(seats, holders, strict=True)):
                forfeit = forfeits.get(place)
                mine, stand_in = holder == peer.key, holder != seat.key
                returning = seat.key in back
                phone = seat.id in self.on_phones and seat.key == peer.key
                is_away = seat.id in away and not (seat.bot or stand_in or forfeit)
                bot = seat.bot or (self._autoplay if mine and not phone else None)
                bot = bot or (STAND_IN_LEVEL if stand_in or is_away or forfeit else None)
                connected = returning or holder in present
                offer = self._offer(absent[holder]) if holder in absent and not connected else None
                found.append(
                    SeatView(
                        *(seat.id, seat.name, seat.colour, bot, mine, connected, stand_in, offer),
                        returning=returning,
                        elsewhere=seat.key in elsewhere,
                        away=is_away,
                        forfeit=forfeit,
                        phone=phone,
                        dark=phone and not self.on_phones[seat.id],
                    )
                )
            self._known = (basis, tuple(found))
        return self._known[1]

    def deciding(self) -> SeatView | None:
        """The seat that must move now, while playing."""
        log = self._peer.log
        seat = log.decider if log and not self._peer.failure else None
        return None if seat is None else self.seats()[seat]

    def drawing(self) -> SeatView | None:
        """A seat of the computer whose part of a draw the game waits for."""
        log = self._peer.log
        if not (log and (due := log.draw_due)) or self._peer.failure:
            return None
        held = [seat for seat, holder in zip(self.seats(), log.holders, strict=True) if holder == due.author]
        return min(held, key=lambda seat: (seat.stand_in, seat.id))

    def holder_of(self, seat_id: int) -> bytes | None:
        log = self._peer.log
        held = zip(log.seats, log.holders, strict=True) if log else ()
        return next((holder for seat, holder in held if seat.id == seat_id), None)

    def _offer(self, consent: Consent) -> BotOffer:
        mine = self._peer.key in consent.agreed
        return BotOffer(self._names(consent.agreed), self._names(consent.needed), mine)

    def _names(self, keys: Iterable[bytes]) -> tuple[str, ...]:
        assert self._peer.terms
        return tuple(map(self._peer.terms.names_of, keys))
