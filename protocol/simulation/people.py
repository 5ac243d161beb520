"""The referee's account of what each person has played and agreed to.

It is kept from the players' hands, and not from what the log says of who chose a move.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from protocol.replication.log import Log
from protocol.simulation.machine import Machine
from protocol.simulation.network import Network
from protocol.simulation.player import Yes
from protocol.simulation.world import Violation, World
from protocol.storage.items import Damaged, read_log
from protocol.wire.chapters import FORFEITS, LAST_ROUND, TAKE_BACK, Chapter
from protocol.wire.entries import BOT, CLOCK, HINT, Entry, Step


class _Made(NamedTuple):
    """A change that is in force."""

    yes: Yes
    chapter: bytes
    # The moves that it took back.
    undone: frozenset[bytes]


@dataclass(frozen=True)
class _Game:
    """As it stands after some step."""

    # Each move, with the person who chose it.
    moves: tuple[tuple[Entry, Machine | None], ...] = ()
    most_by_people: int = 0
    changes: tuple[_Made, ...] = ()
    # How many moves stood when the last round was called.
    last_round_at: int = 0


class People:
    def __init__(self, world: World, network: Network) -> None:
        self._world = world
        self._network = network
        self._after: dict[bytes, _Game] = {}

    def saw_entry(self, entry: Entry, author: Machine, *, own_seat: bool) -> None:
        before = self._after.get(entry.previous, _Game())
        # What a liar sends in place of its moves comes from no hand.
        forged = (
            own_seat
            and author.liar
            and entry.hash not in author.player.signed
            and entry.chooser not in (BOT, CLOCK)
        )
        if entry.hash in author.player.hinted and entry.chooser != HINT:
            raise Violation(f"{author.name} took a hint, and move {entry.number} does not show it")
        moves = (*before.moves, (entry, author if forged or author.player.signed.get(entry.hash) else None))
        most = max(before.most_by_people, sum(person is not None for _, person in moves))
        self._after[entry.hash] = _Game(moves, most, before.changes, before.last_round_at)

    def saw_other_step(self, step: Step, owners: Sequence[Machine], holders: Sequence[Machine]) -> None:
        game = self._after[step.hash] = self._after.get(step.previous, _Game())
        if not (isinstance(step, Chapter) and (change := step.proposal.change)):
            return
        moves, changes, last_round_at = game.moves, game.changes, game.last_round_at
        if change.kind == TAKE_BACK:
            moves = tuple(each for each in moves if each[0].number <= change.number)
            if last_round_at > change.number:
                changes = tuple(each for each in changes if each.yes.change.kind != LAST_ROUND)
        elif change.kind == LAST_ROUND:
            last_round_at = moves[-1][0].number if moves else 0
        undone = game.moves[len(moves) :]
        yes = Yes(change, undone[0][0].hash if undone else None)
        for entry, person in undone:
            if person and not _gives_up(person, entry, yes):
                raise Violation(f"move {entry.number} was taken back, and {person.name} never agreed to that")
        if change.kind not in FORFEITS:
            self._check_agreed(yes, owners, holders)
        made = _Made(yes, step.hash, frozenset(entry.hash for entry, _ in undone))
        self._after[step.hash] = _Game(moves, game.most_by_people, (*changes, made), last_round_at)

    def saw_follow(
        self,
        machine: Machine,
        left: bytes,
        joined: bytes,
        log: Log[Any],
        told: Sequence[str],
        *,
        had_seat: bool,
    ) -> None:
        """It has gone from the head `left` to `joined`, and its person was `told` these problems' codes."""
        old, new = (self._after.get(head, _Game()) for head in (left, joined))
        if new.most_by_people < old.most_by_people and not log.so_far.conceded:
            raise Violation(
                f"{machine.name} left a game of {old.most_by_people} people's moves "
                f"for one of {new.most_by_people}"
            )
        player, name = machine.player, machine.name
        lost = [(entry, person) for entry, person in old.moves if entry.hash not in log.positions]
        turns = sum(person is not None for person, _ in groupby(person for _, person in lost))
        standing = {entry.hash for entry, _ in new.moves}
        undone = [
            yes.change
            for yes, chapter, taken_back in old.changes
            if chapter not in log.positions
            and yes in player.consents
            and (yes.change.kind != TAKE_BACK or taken_back & standing)
        ]
        asked = player.unattended or player.agreed_at == self._world.now or not had_seat
        if turns > 1 and not asked:
            raise Violation(f"{name} set {turns} turns of people's play aside without asking")
        if undone and not asked:
            raise Violation(f"{name} undid a {undone[0].kind} that its person had agreed to, without asking")
        own = [entry for entry, person in lost if person is machine]
        if own and "moves-set-aside" not in told:
            raise Violation(f"{name} set its person's move {own[0].number} aside, and did not say so")
        if undone and "agreement-set-aside" not in told:
            raise Violation(f"{name} undid a {undone[0].kind}, and did not say so")
        if own or undone:
            self._check_copy(machine, left)

    def check_end(self, machine: Machine, log: Log[Any]) -> None:
        """The protocol's own account of who chose each move is the one that ranks the logs."""
        for entry, person in self._after.get(log.head, _Game()).moves:
            if (log.movers[entry.hash].person is None) != (person is None):
                raise Violation(f"{machine.name} is wrong about whether a person chose move {entry.number}")

    def _check_agreed(self, yes: Yes, owners: Sequence[Machine], holders: Sequence[Machine]) -> None:
        change = yes.change
        asker = next(each for each in self._network.machines if each.identity.key == change.key)
        if (asked_at := asker.player.consents.get(yes)) is None:
            raise Violation(f"the table made a {change.kind} that {asker.name} never asked for")
        for each in holders:
            if not _says(each, yes) and each.player.away_at < asked_at:
                raise Violation(f"the table made a {change.kind} that {each.name} never agreed to")
        persons = [each for each in owners if not each.player.unattended]
        if persons and not any(yes in each.player.consents for each in owners):
            raise Violation(f"the table made a {change.kind} that no person at it had agreed to")

    def _check_copy(self, machine: Machine, left: bytes) -> None:
        try:
            kept = any(
                left in read_log(self._world.subject.rules, aside).log.positions
                for aside in reversed(machine.disk.asides)
            )
        except Damaged:
            kept = False
        if not kept:
            raise Violation(f"{machine.name} has no copy that opens of the game that it set aside")


def _says(machine: Machine, yes: Yes) -> bool:
    """The program on an unattended peer is its person, and agrees to anything."""
    return machine.player.unattended or yes in machine.player.consents


def _gives_up(person: Machine, entry: Entry, yes: Yes) -> bool:
    """A yes does not cover the moves made after it, unless it is the asker's."""
    player = person.player
    if player.unattended or person.identity.key == yes.change.key:
        return _says(person, yes)
    # What a liar sends in place of its moves is in no account.
    return yes in player.gave_up and (entry.hash in player.gave_up[yes] or entry.hash not in player.signed)
