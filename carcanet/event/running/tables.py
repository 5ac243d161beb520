"""The tables that this computer has open in this round. They open, resume and close by themselves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import trio

from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.files import EventFile
from carcanet.event.network.messages import Seated
from carcanet.event.network.switchboard import EventSwitchboard
from carcanet.event.running.seating import Seating
from carcanet.event.tickets import Ticket
from carcanet.table.files.keyfile import key_path
from carcanet.table.files.saved import forget_game
from carcanet.table.nearby.glance import percent_played
from carcanet.table.options import Options
from carcanet.table.table import Table
from protocol.door import NOT_LET_IN, SENT_OUT
from protocol.links.connections import Link
from protocol.peer import Phase
from protocol.problems import CAUSES, Problem, ProblemError
from protocol.wire.addresses import Address
from protocol.wire.keys import Identity

# A game's end can still be undone by a player who played further. One who is away is waited for so long.
SETTLE_SECONDS = 10.0
_RETRY_SECONDS = 2.0
# A request for the last round lapses if it is not answered, and so is made again.
_CALL_AGAIN_SECONDS = 1.0
# Why a table can fail just because its host is slow, asleep or starting again.
_PASSING = (*CAUSES, "unreachable", "host-left", "start-aborted", "other-game", "removed", "not-host")


@dataclass
class _Open:
    seating: Seating
    table: Table
    sought: tuple[Address, ...] = ()
    over_since: float | None = None
    # The game's moves and its history's version, when its record was last kept.
    kept: tuple[int, int] | None = None


class Tables:
    """`Event.tables`."""

    def __init__(
        self,
        board: EventSwitchboard,
        ticket: Ticket,
        file: EventFile,
        options: Options,
        finished: Callable[[Pairing, bytes], None],
        warn: Callable[[Problem], None],
    ) -> None:
        # While it has any, every table is watched at which nobody here plays.
        self.big_screens: set[object] = set()
        # Told of each table before it runs, and of who here plays at it.
        self.opening: Callable[[Table, Sequence[str]], None] = lambda table, names: None
        self._board, self._ticket, self._file, self._options = board, ticket, file, options
        self._finished, self._warn = finished, warn
        self._open: dict[bytes, _Open] = {}
        self._news: dict[tuple[bytes, bytes], Seated] = {}
        self._not_before: dict[bytes, float] = {}
        self._warned: set[tuple[bytes, str]] = set()
        self._next_call = 0.0

    @property
    def signature(self) -> object:
        return [(each.table, each.table.phase) for each in self._open.values()], [*self._news.values()]

    @property
    def open(self) -> list[Table]:
        return [each.table for each in self._open.values()]

    def at(self, pairing: Pairing) -> Table | None:
        """That game, once it has started, if this computer plays or watches it. Do not run or leave it."""
        found = self._board.log and self._open.get(self._board.log.state.game_at(pairing))
        return found.table if found and found.table.game else None

    def of(self, name: str) -> Table | None:
        """The same, for the table at which that entrant sits in this round."""
        current = self._board.log and self._board.log.state.current
        pairing = current.table_of(name) if current else None
        return self.at(pairing) if pairing else None

    def percent_played(self, pairing: Pairing) -> int | None:
        """As far as this computer has heard. None for a game that has not started."""
        assert self._board.log
        game = self._board.log.state.game_at(pairing)
        news = filter(None, (self._news.get((game, key)) for key in pairing.keys))
        return max((each.percent for each in news if each.percent is not None), default=None)

    def has_started(self, pairing: Pairing) -> bool:
        return self.percent_played(pairing) is not None

    # For the event

    def welcome(self, link: Link) -> None:
        for news in self._news.values():
            if self._board.organising or news.key == self._board.key:
                self._board.send(link, news)

    def hear(self, link: Link, news: Seated) -> None:
        state = self._board.log.state if self._board.log else None
        if not state or link.key not in (news.key, state.organiser_key) or news.key == self._board.key:
            return
        if any(news.key in each.keys and state.game_at(each) == news.game for each in state.playing):
            self._note(news, pass_on=self._board.organising)

    def tend(self, state: EventState, nursery: trio.Nursery) -> None:
        """Call it every tick, and whenever the log has changed."""
        current = {state.game_at(each): each for each in state.current.tables} if state.current else {}
        self._news = {about: news for about, news in self._news.items() if news.game in current}
        playing = state.playing
        for game, opened in list(self._open.items()):
            pairing = current.get(game)
            # A finished game stays open, for its last moves to reach everyone, and for the chat.
            played_out = (
                pairing and pairing.result and (not pairing.by_hand or opened.table.phase is Phase.OVER)
            )
            if not (pairing in playing or played_out) or not (opened.seating.plays or self.big_screens):
                del self._open[game]
                opened.table.leave()
        for game, pairing in current.items():
            if game in self._open:
                self._attend(state, self._open[game])
            elif pairing in playing and (new := self._sit(state, pairing)):
                self._open[game] = new
                self.opening(new.table, new.seating.own)
                nursery.start_soon(self._run, new)
        if state.current and state.current.called and self._board.clock.now >= self._next_call:
            self._next_call = self._board.clock.now + _CALL_AGAIN_SECONDS
            for opened in self._open.values():
                opened.seating.heed_call(opened.table)

    def leave(self) -> None:
        for opened in self._open.values():
            opened.table.leave()

    # Its own work

    def _sit(self, state: EventState, pairing: Pairing) -> _Open | None:
        ticket, keys = self._ticket, pairing.keys
        if not (self._board.key in keys or (keys and self.big_screens and self.has_started(pairing))):
            return None
        if self._board.clock.now < self._not_before.get(state.game_at(pairing), 0):
            return None
        passkey = Identity(ticket.passkey) if ticket.passkey else None
        seating = Seating(state, pairing, ticket.identity, passkey, self._options)
        if (key := key_path(seating.game, self._board.key)).exists():
            return _Open(seating, Table.resume(key, options=replace(self._options, port=None)))
        if seating.plays and self._file.record(state, pairing):
            return None
        if seating.hosts:
            return _Open(seating, seating.host())
        addresses = self._addresses(seating.game, keys[:1] if seating.plays else keys)
        return _Open(seating, seating.join(addresses, ticket.player), addresses) if addresses else None

    async def _run(self, opened: _Open) -> None:
        table, game = opened.table, opened.seating.game
        await table.run()
        if game not in self._open:
            # Its round has gone on without it, so the start screen should not offer it.
            with suppress(ProblemError):
                if table.saving.path and opened.seating.plays:
                    forget_game(table.saving.path)
        elif self._open[game] is opened:
            del self._open[game]
            why = table.failure.code if table.failure else ""
            # With no failure, its player has handed the seat to a bot and gone.
            for_good = why in ("", SENT_OUT, NOT_LET_IN)
            self._not_before[game] = float("inf") if for_good else self._board.clock.now + _RETRY_SECONDS
            if table.failure and why not in _PASSING and (game, why) not in self._warned:
                self._warned.add((game, why))
                self._warn(table.failure)

    def _attend(self, state: EventState, opened: _Open) -> None:
        seating, table, now = opened.seating, opened.table, self._board.clock.now
        others = tuple(key for key in seating.keys if key != self._board.key)
        if (addresses := self._addresses(seating.game, others)) != opened.sought:
            for address in set(addresses) - set(opened.sought):
                table.holdups.seek(address)
            opened.sought = addresses
        if not seating.plays:
            return
        if table.addresses:
            percent = percent_played(table.game) if table.game else None
            news = Seated(seating.game, self._board.key, table.addresses[0].port, percent)
            self._note(news, pass_on=True)
        seating.start_when_all_sit(table)
        if table.phase is not Phase.OVER:
            opened.over_since = None
            return
        opened.over_since = opened.over_since or now
        version = len(table.history), table.history_version
        if opened.kept != version and (table.settled or now - opened.over_since > SETTLE_SECONDS):
            opened.kept = version
            self._finished(seating.pairing, table.saving.record)

    def _note(self, news: Seated, *, pass_on: bool) -> None:
        if self._news.get((news.game, news.key)) != news:
            self._news[news.game, news.key] = news
            if pass_on:
                self._board.broadcast(news)

    def _addresses(self, game: bytes, keys: tuple[bytes, ...]) -> tuple[Address, ...]:
        heard = (news for key in keys if (news := self._news.get((game, key))))
        found = (
            Address(place.host, news.port)
            for news in heard
            for place in self._board.mesh.addresses_of(news.key)
        )
        return tuple(dict.fromkeys(found))
