"""Which phone has which seat. A seat is asked for and comes later, perhaps from another computer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from carcanet.records.match import Match
from protocol.lobby.joining import Joining
from protocol.peer import Peer, Phase
from protocol.wire.chapters import SEAT, Change
from protocol.wire.messages import EditSeat
from protocol.wire.terms import Seat
from protocol.wire.text import unique_name


@dataclass(eq=False)
class Phone:
    """A browser that has used an invitation. Only read it: `Table.phones` makes the changes."""

    token: str = field(repr=False)
    # Its IP address.
    host: str
    name: str = ""
    # The id of its seat.
    seat: int | None = None
    # It was invited to a seat that it does not have yet: a new one, or else `wanted`.
    invited: bool = False
    wanted: int | None = None
    # The lobby or the table has been asked for that seat, and before that for a bot in it.
    asked: bool = False
    offered_bot: bool = False
    # It was invited to a seat that it can no longer have, and only watches.
    missed_seat: bool = False
    # The colour that it would like, until it has a seat.
    colour: str = ""
    # Its seat is being played at the computer instead.
    taken_over: bool = False
    # Its token has come from this other address, and waits for a yes at the computer.
    knocking_from: str = ""
    connected: bool = False
    # It was connected when the game was over, and is no longer.
    left_at_the_end: bool = False
    wants_rematch: bool = False
    # Why it is no longer at the table: "removed" or "replaced".
    dismissed: str = ""

    @property
    def playing(self) -> int | None:
        """The id of the seat that it moves for."""
        return None if self.taken_over else self.seat


def seats_of(peer: Peer[Match]) -> Sequence[Seat]:
    return peer.log.seats if peer.log else peer.terms.seats if peer.terms else ()


def follow_seats(peer: Peer[Match], phones: Sequence[Phone]) -> None:
    """Gives each phone the seat that has come for it, and takes away one that has gone."""
    if not peer.terms or (isinstance(peer.lobby, Joining) and peer.lobby.reconnecting):
        return
    seats = seats_of(peer)
    own = {seat.id: seat for seat in seats if seat.key == peer.key and not seat.bot}
    for phone in phones:
        held = {other.seat for other in phones if other is not phone}
        free = [seat for seat in own.values() if seat.id not in held]
        if seat := (_come_for(phone, free, seats) if phone.seat is None else own.get(phone.seat)):
            _seat(peer, phone, seat)
        elif phone.seat is not None:
            # In a game it went to a latecomer, and the phone may watch on.
            phone.seat, phone.dismissed = None, "" if peer.log else "removed"
        elif phone.wanted is not None:
            _ask_the_table(peer, phone)
        elif peer.log and phone.invited:
            phone.invited, phone.missed_seat = False, True
        elif peer.lobby and len(seats) >= peer.lobby.capacity:
            phone.asked = False


def _come_for(phone: Phone, free: Sequence[Seat], seats: Sequence[Seat]) -> Seat | None:
    if phone.wanted is not None:
        return next((seat for seat in free if seat.id == phone.wanted), None)
    if not phone.asked:
        return None
    # A lobby adds a number to a name that was taken meanwhile.
    named = (
        seat
        for seat in free
        if seat.name == unique_name(phone.name, {other.name for other in seats if other is not seat})
    )
    return max(named, key=lambda seat: (seat.name == phone.name, seat.id), default=None)


def _seat(peer: Peer[Match], phone: Phone, seat: Seat) -> None:
    if peer.lobby and phone.colour not in ("", seat.colour):
        peer.lobby.request(EditSeat(seat.id, None, phone.colour))
    phone.seat, phone.name, phone.colour = seat.id, seat.name, ""
    phone.invited, phone.wanted, phone.asked = False, None, False


def _ask_the_table(peer: Peer[Match], phone: Phone) -> None:
    """The seat of a computer that has left must first go to a bot, which the table agrees to as well."""
    sync, seat_id = peer.sync, phone.wanted
    if not sync or seat_id is None or not phone.name or phone.asked or peer.phase is not Phase.PLAYING:
        return
    log = sync.log
    if log.allows(Change(SEAT, peer.key, seat_id, phone.name), log.holder_of):
        if not peer.asked:
            phone.asked = True
            others = {seat.name for seat in log.seats if seat.id != seat_id}
            sync.requests.ask(SEAT, seat_id, unique_name(phone.name, others))
    elif not (seat := log.so_far.seat(seat_id)) or seat.key not in peer.absent:
        # Its own computer has come back.
        phone.invited, phone.wanted, phone.missed_seat = False, None, True
    elif not phone.offered_bot and peer.may_offer_bot:
        phone.offered_bot = True
        peer.offer_bot(seat.key)
