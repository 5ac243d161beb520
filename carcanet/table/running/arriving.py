"""The peers with which a table begins."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from carcanet.engine import Setup
from carcanet.expansions import make_setup, setup_from_data
from carcanet.expansions.catalogue import renewed
from carcanet.records import GamePosition
from carcanet.records.match import Match, rules
from carcanet.table.files.keyfile import game_of
from carcanet.table.files.saved import SavedGame
from carcanet.table.problems import problem
from protocol import limits
from protocol.network.discovery import FoundGame
from protocol.peer import Peer, Saved
from protocol.replication.log import Log
from protocol.wire.addresses import Address
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import AddSeat
from protocol.wire.terms import Terms


def new_peer(identity: Identity | None = None) -> Peer[Match]:
    return Peer(rules(), identity or Identity(secrets.token_bytes(32)), secrets.token_bytes(32))


def hosting_peer(
    player: str, name: str, setup: Setup | None, position: GamePosition | None, seed: bytes | None = None
) -> Peer[Match]:
    """ProblemError if `position` cannot be carried on."""
    if position and setup not in (None, position.setup):
        raise ValueError("a position has a set-up of its own")
    peer, setup = new_peer(), position.setup if position else setup or make_setup()
    position = position.sealed() if position and seed is None else position
    lobby = peer.host(name, dict(setup.to_data()), seed, position=position.played if position else None)
    lobby.request(AddSeat(player, None))
    return peer


def ask_to_join(
    peer: Peer[Match], name: str, watch: bool, passphrase: str, where: Address | FoundGame
) -> None:
    seat = None if watch else name
    if isinstance(where, Address):
        peer.join([where], seat, None, passphrase, watch_as=name)
    else:
        peer.join(where.addresses, seat, where.game, passphrase, limits.FOUND_JOIN_SECONDS, watch_as=name)


def go_on(peer: Peer[Match], saved: SavedGame, hints: Sequence[Address]) -> None:
    notes = saved.journal.notes if saved.journal else ()
    if saved.played:
        peer.resume(Saved(saved.played.log, saved.played.evidence, notes), hints)
    else:
        assert saved.key
        peer.recover(game_of(saved.key.path), notes, hints)


def rematch_host(log: Log[Match]) -> bytes:
    """The first player who was still there at the end."""
    return next(key for key in log.terms.keys if key in log.holders)


def rematch_peer(old: Peer[Match], player: str, patience: float, *, is_local: bool) -> Peer[Match]:
    """A spectator asks for a seat as `player`."""
    log = old.log
    assert log
    terms, creator = log.terms, rematch_host(log)
    peer, game = new_peer(old.identity), hash_of("rematch", terms.game)[:16]
    if old.key == creator or is_local:
        lobby = peer.host(terms.name, dict(renewed(setup_from_data(terms.setup)).to_data()), game=game)
        lobby.expect(log.seats)
        lobby.set_lock(old.door.locking.lock)
        lobby.set_anyone_watches(terms.anyone_watches)
        lobby.set_clock(terms.clock)
        lobby.set_bank(terms.bank)
    else:
        unanswered = problem("no-rematch", who=terms.names_of(creator))
        name = terms.names_of(old.key) if old.key in terms.keys else player
        places, passphrase = old.mesh.addresses_of(creator), old.door.locking.passphrase
        peer.join(places, None, game, passphrase, patience, unanswered, watch_as=name, host_key=creator)
    assert peer.lobby
    own = [seat for seat in sorted(log.seats, key=lambda seat: seat.id) if seat.key == old.key or is_local]
    for request in [AddSeat(seat.name, seat.bot) for seat in own] or [AddSeat(player, None)]:
        peer.lobby.request(request)
    return peer


def plant_desync(peer: Peer[Match], move: int) -> None:
    """Have every match of `peer` go wrong at `move`, unless no other player could notice it."""

    def astray(match: Match, terms: Terms | None) -> Match:
        earlier = len(terms.position.moves) if terms and terms.position else 0
        alone = terms is not None and terms.keys == (peer.key,)
        match.desync_at = None if alone or move <= earlier else move
        return match

    peer.switchboard.rules = replace(peer.rules, new_match=lambda *start: astray(Match(*start), peer.terms))
    if peer.log:
        astray(peer.log.match, peer.terms)
