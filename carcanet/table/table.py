"""The ways to come to a table."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

import trio

from carcanet.engine import MAX_PLAYERS, Setup
from carcanet.expansions import make_setup
from carcanet.records import RecordError
from carcanet.records.files import read_bytes
from carcanet.records.match import Match, rules
from carcanet.records.reader import replay, skim_record
from carcanet.records.writer import RecordWriter
from carcanet.table.browser import find_game
from carcanet.table.controls import TableControls
from carcanet.table.keyfile import KeyFile
from carcanet.table.options import Options, player_name
from carcanet.table.problems import problem
from carcanet.table.saved import find_key
from protocol import limits
from protocol.lobby.joining import Joining
from protocol.network.discovery import FoundGame
from protocol.peer import Peer
from protocol.problems import ProblemError
from protocol.state import Phase, Saved
from protocol.wire.addresses import Address
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import AddSeat
from protocol.wire.passphrase import make_lock
from protocol.wire.text import tidy_name

# How long a rematch waits for its creator to click too, and for the others to have the end of the last game.
REMATCH_SECONDS = 300.0
_SETTLE_SECONDS = 3.0
_DEFAULTS = Options()


class Table(TableControls):
    """Make one with `host`, `join`, `find`, `local`, `resume` or `rematch`, and then `await table.run()`.

    The other methods return at once and take effect shortly after, in order. Call them on trio's
    thread, inside a task or not, even before `run`. A refusal shows up in `take_problems`.
    """

    @classmethod
    def host(
        cls,
        player: str,
        *,
        name: str = "",
        setup: Setup | None = None,
        max_seats: int = MAX_PLAYERS,
        start_when_full: bool = False,
        passphrase: str = "",
        options: Options = _DEFAULTS,
    ) -> Self:
        """Open a lobby on the LAN, with `player` in the first seat."""
        player = player_name(player)
        name = tidy_name(name) or f"{player[:20].rstrip()}'s game {secrets.token_hex(2)}"
        table = cls(_hosting_peer(player, name, setup, None), options)
        table._start_when_full = start_when_full
        table._as_host(lambda lobby: lobby.set_capacity(max_seats))
        table._as_host(lambda lobby: lobby.set_lock(make_lock(passphrase, secrets.token_bytes(16))))
        return table

    @classmethod
    def local(
        cls,
        player: str,
        *,
        setup: Setup | None = None,
        seed: bytes | None = None,
        options: Options = _DEFAULTS,
    ) -> Self:
        """Open a lobby for hot seats and bots. A `seed` fixes the deck, the bots and the seating."""
        table = cls(_hosting_peer(player_name(player), "Local game", setup, seed), options, is_local=True)
        if seed is not None:
            table._bot_secret = hash_of("bots", seed)
        return table

    @classmethod
    def join(
        cls,
        where: Address | FoundGame,
        player: str,
        *,
        watch: bool = False,
        passphrase: str = "",
        options: Options = _DEFAULTS,
    ) -> Self:
        """Ask for a seat in someone's lobby, or only to `watch`, which a started game allows too."""
        table = cls(_new_peer(), options)
        table._player = player_name(player)
        table._knock(watch, passphrase, where)
        return table

    @classmethod
    def find(
        cls,
        name: str,
        player: str,
        *,
        watch: bool = False,
        passphrase: str = "",
        options: Options = _DEFAULTS,
    ) -> Self:
        """Like `join`, once a game called `name` appears on the LAN."""
        table = cls(_new_peer(), options)
        table._player = player_name(player)
        table._beside = partial(table._find, tidy_name(name), watch, passphrase)
        return table

    @classmethod
    def resume(
        cls, path: Path, peers: Sequence[Address] = (), *, player: str = "", options: Options = _DEFAULTS
    ) -> Self:
        """Go on with the record at `path`, which is replayed before this returns: see `game` or `failure`.

        The others are sought where they last were, by discovery, and at `peers`. `player` says whose key
        to use, if the record has moved and this home has several.
        """
        options, key = replace(options, save=None), None
        try:
            found = find_key(path, skim_record(path)[0].terms, tidy_name(player))
            # Locked before the record is read, or its last user could still be adding to it.
            key = KeyFile(found) if found else None
            played = replay(read_bytes(path), path)
            if not key and played.log.next_author and not played.stopped:
                raise RecordError("key-missing", path=path)
            writer = RecordWriter(path, played.whole_bytes) if key else None
        except RecordError as error:
            if key:
                key.close()
            table = cls(_new_peer(), options)
            table._failure = error.problem
            return table
        journal = key.journal if key else None
        port = journal.place.port if journal else 0
        table = cls(_new_peer(journal.identity if journal else None), options, is_local=not port)
        table._usual_port = port
        table._astray(played.log.match, played.log.opening.terms)
        table._autosave.go_on(writer, key)
        table._peer.resume(Saved(played.log, played.evidence, journal.notes if journal else ()), peers)
        if played.torn_bytes:
            table._report(problem("record-torn", path=path, number=len(played.log.entries)))
        return table

    def rematch(self) -> "Table":
        """A new table, to be run like any other, for the same people, bots, colours and set-up.

        This one leaves by itself. The creator's is the new lobby, and the others' are CONNECTING until it
        opens, or fail with `no-rematch`. A local one starts at once. ValueError if the game is not over.
        """
        old = self._peer
        if not old.terms or self.phase not in (Phase.OVER, Phase.STOPPED):
            raise ValueError("the game is not over")
        terms, game = old.terms, hash_of("rematch", old.terms.game)[:16]
        peer = _new_peer(old.links.identity)
        if old.key == terms.keys[0] or self.is_local:
            lobby = peer.host(terms.name, terms.setup, game=game)
            lobby.expected = terms.seats
            lobby.set_lock(terms.lock)
        else:
            where = old.mesh.addresses_of(terms.keys[0])
            peer.join(where, None, game, old.passphrase, REMATCH_SECONDS)
        assert peer.lobby
        if isinstance(peer.lobby, Joining):
            peer.lobby.if_unanswered = problem("no-rematch", who=terms.names_of(terms.keys[0]))
        for seat in terms.seats:
            if seat.key == old.key or self.is_local:
                peer.lobby.request(AddSeat(seat.name, seat.bot))
        table = Table(
            peer, replace(self.options, save=None, port=None, desync_at=None), is_local=self.is_local
        )
        table._player, table._usual_port, table._before = self._player, old.links.port, self._make_way
        if table.is_local:
            table.start()
        return table

    async def _make_way(self) -> None:
        """Leave, and so free the port at which the others will look for the rematch."""
        with trio.move_on_after(_SETTLE_SECONDS):
            while not (self.settled or self._ended.is_set()):
                await trio.sleep(limits.TICK_SECONDS)
        self.leave()
        with trio.move_on_after(_SETTLE_SECONDS + limits.FAREWELL_SECONDS):
            await self._ended.wait()

    def _knock(self, watch: bool, passphrase: str, where: Address | FoundGame) -> None:
        name = None if watch else self._player
        if isinstance(where, Address):
            self._peer.join([where], name, None, passphrase)
        else:
            self._peer.join(where.addresses, name, where.game, passphrase, limits.FOUND_JOIN_SECONDS)

    async def _find(self, name: str, watch: bool, passphrase: str, bind: str | None) -> None:
        if not self.options.discovery:
            self._fail(problem("needs-discovery"))
            return
        try:
            await find_game(name, bind, partial(self._knock, watch, passphrase), watch=watch)
        except ProblemError as error:
            self._fail(error.problem)


def _new_peer(identity: Identity | None = None) -> Peer[Match]:
    return Peer(rules(), identity or Identity(secrets.token_bytes(32)), secrets.token_bytes(32))


def _hosting_peer(player: str, name: str, setup: Setup | None, seed: bytes | None) -> Peer[Match]:
    peer = _new_peer()
    peer.host(name, dict((setup or make_setup()).to_data()), seed).request(AddSeat(player, None))
    return peer
