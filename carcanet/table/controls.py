"""What a player can do at a table."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial

from carcanet.bots import LEVELS
from carcanet.engine import IllegalMove, Move, Setup
from carcanet.table.options import player_name
from carcanet.table.problems import problem
from carcanet.table.runner import TableRunner
from protocol.lobby.hosting import Hosting
from protocol.wire.addresses import Address
from protocol.wire.messages import AddSeat, EditSeat, RemoveSeat, SeatRequest
from protocol.wire.passphrase import make_lock
from protocol.wire.text import tidy_name

# Typed addresses that are still tried, the latest first.
_MAX_SOUGHT = 16


class TableControls(TableRunner):
    # What a spectator is called in the chat.
    _player = ""

    def add_seat(self, name: str) -> None:
        """Add a hot seat: another person at this computer. A name in use gets a number."""
        self._request(AddSeat(player_name(name), None))

    def add_bot(self, level: str, name: str = "") -> None:
        """Add a bot that this computer plays."""
        if level not in LEVELS:
            raise ValueError(f"there is no bot level {level!r}")
        self._request(AddSeat(tidy_name(name) or f"{level.capitalize()} bot", level))

    def remove_seat(self, seat_id: int) -> None:
        """Give up one of our seats. The host may remove anyone's."""
        self._request(RemoveSeat(seat_id))

    def rename(self, seat_id: int, name: str) -> None:
        """A blank name changes nothing."""
        self._request(EditSeat(seat_id, tidy_name(name) or None, None))

    def recolour(self, seat_id: int, colour: str) -> None:
        self._request(EditSeat(seat_id, None, tidy_name(colour) or None))

    def set_setup(self, setup: Setup) -> None:
        self._inbox.post(partial(self._as_host, lambda lobby: lobby.set_setup(dict(setup.to_data()))))

    def set_max_seats(self, count: int) -> None:
        self._inbox.post(partial(self._as_host, lambda lobby: lobby.set_capacity(count)))

    def set_name(self, name: str) -> None:
        """Rename the game in its lobby. A blank name changes nothing."""
        if name := tidy_name(name):
            self._inbox.post(partial(self._as_host, lambda lobby: lobby.set_name(name)))

    def set_passphrase(self, passphrase: str) -> None:
        """Ask newcomers for it, or with a blank for none. Players stay, and spectators must come in again.

        Stretching it takes about a tenth of a second, so call this once it is typed, not at every key.
        """

        def lock(lobby: Hosting) -> None:
            salt = lobby.terms.lock.salt if lobby.terms.lock else secrets.token_bytes(16)
            lobby.set_lock(make_lock(passphrase, salt))

        self._inbox.post(partial(self._as_host, lock))

    def start(self) -> None:
        self._inbox.post(partial(self._as_host, lambda lobby: self._peer.start()))

    def play(self, moves: Sequence[Move]) -> None:
        """Make all of `moves` or none. They answer the game as it is now, so a double click plays once."""
        self._inbox.post(partial(self._play, tuple(moves), self._head()))

    def say(self, text: str) -> None:
        """Add a line of up to `MAX_CHAT_CHARS` to everyone's `chat`. A blank one is dropped."""

        def job() -> None:
            if self._peer.terms:
                self._peer.talk.say(self._peer.terms, self._player, text)

        self._inbox.post(job)

    def offer_bot(self, seat_id: int) -> None:
        """Agree to a bot for this absent seat, and for any other that its computer plays.

        Bots take over once all who are present have agreed, for every absent seat: see `Seat.offer`.
        A player who comes back gets the seat back without asking.
        """
        self._inbox.post(partial(self._offer, seat_id, True))

    def withdraw_offer(self, seat_id: int) -> None:
        """Take back `offer_bot`, or for one of our own seats `hand_over`, unless it is too late."""
        self._inbox.post(partial(self._offer, seat_id, False))

    def hand_over(self) -> None:
        """Have another computer's bot take our seats, and then `leave`. `Table.resume` gets them back."""

        def job() -> None:
            sync = self._peer.sync
            if not sync or not self.deciding_seat or sync.council.me is None:
                self.leave()
            elif sync.council.staying(sync.log) - {sync.council.me}:
                sync.council.offers.add(sync.council.me)
            else:
                self._report(problem("nobody-to-hand-over"))

        self._inbox.post(job)

    def seek(self, address: Address) -> None:
        """Look for the other players here too, as when all have moved and discovery is blocked."""

        def job() -> None:
            self._peer.mesh.hints = tuple(dict.fromkeys((address, *self._peer.mesh.hints)))[:_MAX_SOUGHT]

        self._inbox.post(job)

    def accept_branch(self) -> None:
        """Answer `branch_question`: save our side aside, and join the others. Until then, ours goes on."""
        self._inbox.post(lambda: self._peer.sync.accept_branch() if self._peer.sync else None)

    def _offer(self, seat_id: int, agreed: bool) -> None:
        if sync := self._peer.sync:
            council, keys = sync.council, sync.log.opening.terms.keys
            for seat, holder in zip(sync.log.seats, sync.log.holders, strict=True):
                if seat.id == seat_id and not agreed:
                    council.offers.discard(keys.index(holder))
                elif seat.id == seat_id and holder not in sync.present():
                    council.offers.add(keys.index(holder))

    def _request(self, request: SeatRequest) -> None:
        def job() -> None:
            if self._peer.lobby:
                self._peer.lobby.request(request)
            elif self.game:
                self._report(problem("started"))

        self._inbox.post(job)

    def _as_host(self, action: Callable[[Hosting], None]) -> None:
        if isinstance(self._peer.lobby, Hosting):
            action(self._peer.lobby)
        elif not self.is_host:
            self._report(problem("not-yours"))

    def _play(self, moves: tuple[Move, ...], head: bytes | None) -> None:
        if head != self._head():
            if self._peer.sync and self._peer.sync.log.era == self._head():
                self._report(problem("seats-changing"))
            return
        if self.changing_seats:
            self._report(problem("seats-changing"))
            return
        if not self.game or not self.my_turn:
            self._report(problem("not-your-turn"))
            return
        trial, seats = self.game.copy(), self.seats
        for move in moves:
            player = trial.decision.player if trial.decision else None
            if player is None or not seats[player].mine or seats[player].bot:
                self._report(problem("not-your-turn"))
                return
            try:
                trial.apply(move)
            except IllegalMove as error:
                self._report(problem("move-refused", move=move, reason=error))
                return
        for move in moves:
            self._peer.play(str(move))
