"""The three ways to come to an event: opening it, going on with a copy, and joining by the network."""

import os
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import trio

from carcanet.event.core.acts import Opened
from carcanet.event.core.log import EventLog
from carcanet.event.core.plan import Plan
from carcanet.event.files import SUFFIX, Stored, read_event
from carcanet.event.problems import EventError
from carcanet.event.tickets import HeldTicket, Ticket, folder, tickets
from carcanet.records.files import free_name
from carcanet.records.match import rules
from protocol import limits
from protocol.network.discovery import event_version, greeting_at
from protocol.network.interfaces import may_dial
from protocol.peer import version_of
from protocol.problems import Problem, ProblemError
from protocol.problems import problem as protocol_problem
from protocol.wire.addresses import Address
from protocol.wire.keys import Identity
from protocol.wire.messages import Hello, Version
from protocol.wire.passphrase import stretch, tidy_passphrase

# For the organiser to answer: to a newcomer, and to one who can go on without an answer.
_PATIENCE_SECONDS, _BRIEFLY_SECONDS = limits.JOIN_SECONDS + limits.CONNECT_SECONDS, 2.0


@dataclass(frozen=True)
class Arrival:
    held: HeldTicket
    # None until another computer has sent it.
    log: EventLog | None = None
    stored: Stored | None = None
    torn: Problem | None = None
    # Why the file cannot be read. It is left alone until another computer has sent the log.
    damage: Problem | None = None
    # The ticket was made just now.
    is_new: bool = False


def version() -> Version:
    return event_version(version_of(rules()))


def opening(path: Path | None, name: str, plan: Plan, player: str, passphrase: str) -> Arrival:
    """Raises ProblemError."""
    event = secrets.token_bytes(16)
    passkey = _passkey(event, passphrase)
    ticket = Ticket.new(event, player, path or _usual_file(event), passkey)
    opened = Opened(event, name, player, ticket.identity.key, int(time.time()), bool(passkey), plan)
    log = EventLog.open(opened, ticket.identity)
    return Arrival(HeldTicket(replace(ticket, proved=True)), log, is_new=True)


def going_on(path: Path, player: str, passphrase: str) -> Arrival:
    """With this home's ticket for that copy, or else its organiser's, or a new one. Raises ProblemError."""
    file = os.fsencode(path.resolve())
    try:
        stored = read_event(path)
    except EventError as error:
        known = next((each for each in tickets() if each.file == file and each.whereabouts), None)
        if not known or error.problem.code != "event-damaged":
            raise
        return coming_back(known)
    state, ours = stored.log.state, list(tickets(stored.log.state.id))
    fitting = (
        [each for each in ours if each.file == file]
        or [each for each in ours if each.player == player]
        or [each for each in ours if each.identity.key == state.organiser_key]
    )
    ticket = (
        replace(fitting[0], file=file, listed=True) if fitting else Ticket.new(state.id, player, path, None)
    )
    if state.locked and not ticket.proved:
        # The file cannot tell whether it is right, or its holder could guess it. The other computers do.
        passkey = _passkey(state.id, passphrase)
        ticket = replace(ticket, passkey=passkey.secret if passkey else ticket.passkey)
        if not ticket.passkey:
            raise EventError("event-passphrase-needed")
    return Arrival(HeldTicket(ticket), stored.log, stored, stored.torn, is_new=not fitting)


def coming_back(ticket: Ticket) -> Arrival:
    """A copy that is damaged or gone is fetched again. Raises ProblemError."""
    held, path = HeldTicket(replace(ticket, listed=True)), ticket.event_file
    try:
        return _with_copy(ticket.event, path, held)
    except ProblemError:
        held.close()
        raise


async def joining(
    addresses: Sequence[Address], player: str, passphrase: str, path: Path | None, bind: str | None
) -> Arrival:
    """Whoever has been at that event under that name comes back as themselves. Raises ProblemError."""
    came_by, file = str(addresses[0]), os.fsencode(path.resolve()) if path else None
    ours = [each for each in tickets() if each.player == player and not each.in_use]
    # With the organiser away, the tables must still go on.
    last = [each for each in ours if (each.file == file if file else each.came_by == came_by and each.listed)]
    hello = await _first_hello(addresses, bind, _BRIEFLY_SECONDS if last else _PATIENCE_SECONDS)
    if fitting := [each for each in ours if each.event == hello.game] if hello else last:
        return coming_back(replace(fitting[0], came_by=came_by, file=file or fitting[0].file))
    if not (hello and hello.game):
        raise EventError("no-event", address=came_by)
    if hello.salt and not tidy_passphrase(passphrase):
        raise EventError("event-passphrase-needed")
    passkey = _passkey(hello.game, passphrase) if hello.salt else None
    ticket = Ticket.new(hello.game, player, path or _usual_file(hello.game), passkey)
    return replace(coming_back(replace(ticket, came_by=came_by)), is_new=True)


def _with_copy(event: bytes, path: Path, held: HeldTicket) -> Arrival:
    if not os.path.lexists(path) or (path.is_file() and not path.stat().st_size):
        return Arrival(held)
    try:
        stored = read_event(path)
    except EventError as error:
        if error.problem.code != "event-damaged":
            raise
        return Arrival(held, damage=error.problem)
    if stored.log.state.id != event:
        raise EventError("other-event", path=path)
    return Arrival(held, stored.log, stored, stored.torn)


async def _first_hello(addresses: Sequence[Address], bind: str | None, seconds: float) -> Hello | None:
    """None if nothing answers in time. ProblemError for a game, or an event of another release."""
    ours, answers = version(), list[tuple[Address, Version, Hello | None]]()

    async def ask(address: Address) -> None:
        while not answers:
            with suppress(OSError, UnicodeError):
                theirs, hello = await greeting_at(address, ours)
                if theirs:
                    answers.append((address, theirs, hello))
                    nursery.cancel_scope.cancel()
            await trio.sleep(limits.TICK_SECONDS)

    with trio.move_on_after(seconds):
        async with trio.open_nursery() as nursery:
            for address in addresses:
                if may_dial(bind, address.host):
                    nursery.start_soon(ask, address)
    if not answers:
        return None
    address, theirs, hello = answers[0]
    if theirs.program == rules().name:
        raise EventError("game-not-event", address=address)
    if not theirs.suits(ours):
        raise ProblemError(protocol_problem("other-version", who=address, theirs=theirs, ours=ours))
    return hello


def _passkey(event: bytes, passphrase: str) -> Identity | None:
    return stretch(passphrase, event) if tidy_passphrase(passphrase) else None


def _usual_file(event: bytes) -> Path:
    """Never named by what a user typed, and unlike that of any other program in this home."""
    start = f"{time.strftime('%Y-%m-%d')}-{event[:2].hex()}"
    return free_name(folder() / f"{start}{secrets.token_hex(2)}{SUFFIX}" for _ in count())
