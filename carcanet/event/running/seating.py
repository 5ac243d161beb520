"""The ordinary games at which an event's entrants sit, and those who watch them."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.records.match import Match, rules
from carcanet.table.options import Options
from carcanet.table.table import Table
from protocol import limits
from protocol.links.connections import Link
from protocol.links.locking import Locking
from protocol.peer import Peer, Phase
from protocol.wire.addresses import Address
from protocol.wire.chapters import LAST_ROUND
from protocol.wire.keys import Identity
from protocol.wire.messages import AddSeat
from protocol.wire.passphrase import Lock
from protocol.wire.terms import EventTable
from protocol.wire.text import tidy_name


class _Unlocked(Locking):
    """Proves the event's passphrase, which is that of its tables too, without its being typed again."""

    def __init__(self, passkey: Identity) -> None:
        super().__init__()
        self._passkey = passkey

    def proof_for(self, link: Link) -> bytes:
        return self._passkey.sign("passphrase", link.greeting)


class Seating:
    """One table of the event, for this computer. It has the same key there as in the event."""

    def __init__(
        self,
        state: EventState,
        pairing: Pairing,
        identity: Identity,
        passkey: Identity | None,
        options: Options,
    ) -> None:
        self.pairing, self.game, self.keys = replace(pairing), state.game_at(pairing), pairing.keys
        self._seats = list(zip(self.keys, pairing.players, strict=True))
        self.own = [name for key, name in self._seats if key == identity.key]
        self._event, self._name, self._plan = state.id, state.name, state.plan
        self._identity, self._passkey = identity, passkey
        self._options = replace(options, port=0)
        self._peer: Peer[Match] | None = None

    @property
    def plays(self) -> bool:
        return bool(self.own)

    @property
    def hosts(self) -> bool:
        return self.keys[0] == self._identity.key

    def host(self) -> Table:
        peer, pairing = self._new_peer(), self.pairing
        where = f" {pairing.round}-{pairing.number}"
        name = tidy_name(self._name[: limits.MAX_NAME_CHARS - len(where)] + where)
        lobby = peer.host(name, self._plan.setup, game=self.game)
        lobby.set_event(EventTable(self._event, pairing.round, pairing.number))
        lobby.set_clock(self._plan.clock)
        lobby.set_bank(self._plan.bank)
        lobby.set_anyone_watches(True)
        lobby.set_lock(Lock(self._event, self._passkey.key) if self._passkey else None)
        for each in self.own:
            lobby.request(AddSeat(each, None))
        return Table(peer, self._options)

    def join(self, addresses: Sequence[Address], watch_as: str) -> Table:
        """To watch, unless someone here plays at it."""
        peer = self._new_peer()
        first, host_key = (self.own[0], self.keys[0]) if self.own else (None, None)
        peer.join(addresses, first, self.game, watch_as=watch_as, host_key=host_key)
        assert peer.lobby
        for each in self.own[1:]:
            peer.lobby.request(AddSeat(each, None))
        return Table(peer, self._options)

    def start_when_all_sit(self, table: Table) -> None:
        """For the host. Whoever else has found the lobby is sent away."""
        terms = self._peer.terms if self._peer and table.is_host and table.phase is Phase.LOBBY else None
        if not terms:
            return
        ids = {(seat.key, seat.name): seat.id for seat in terms.seats}
        for stranger in ids.keys() - self._seats:
            table.lobby.remove_seat(ids[stranger])
        if ids.keys() == set(self._seats):
            table.lobby.set_order(tuple(ids[seat] for seat in self._seats))
            table.lobby.start()

    def heed_call(self, table: Table) -> None:
        """The organiser has called the round: ask for the game's last round, and agree to it."""
        evening = table.evening
        if table.phase is not Phase.PLAYING or evening.last_round or not self.plays:
            return
        if not (request := evening.request):
            first_here = next(seat for seat in table.seats if seat.connected and not seat.stand_in)
            if first_here.mine:
                evening.call_last_round()
        elif request.change.kind == LAST_ROUND and request.may_agree:
            evening.answer(request, agreed=True)

    def _new_peer(self) -> Peer[Match]:
        self._peer = peer = Peer(rules(), self._identity, secrets.token_bytes(32))
        if self._passkey:
            peer.door.locking = _Unlocked(self._passkey)
        return peer
