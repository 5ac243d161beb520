"""The promises that must hold after every step. It keeps its own books, from what peers write and send."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from protocol.effects import Effect, Remember, Report, Rewrite, Send, Write
from protocol.lobby.hosting import Hosting
from protocol.peer import Peer
from protocol.replication.log import Log
from protocol.simulation.listening import ListenFirst
from protocol.simulation.machine import Machine
from protocol.simulation.network import Network
from protocol.simulation.people import People
from protocol.simulation.timekeeper import Timekeeper
from protocol.simulation.witnesses import Witnesses
from protocol.simulation.world import Violation, World
from protocol.storage.items import encode_items
from protocol.wire.chapters import SEAT, Change, Chapter, Vote
from protocol.wire.entries import Draw, Entry, Signed, Step
from protocol.wire.messages import Desync, Fork, Note
from protocol.wire.terms import Opening, Seat

# Problems that blame a peer. Only a liar may be blamed.
_BLAME = {
    "bad-message": "who",
    "illegal-move": "who",
    "two-moves": "who",
    "desync": "author",
    "time-understated": "who",
}


class Referee:
    def __init__(self, world: World, network: Network) -> None:
        self._world = world
        self._network = network
        self._opened: set[Machine] = set()
        # By a step's hash: for each player, the player that moves for it; and the seat that moves next.
        self._holder_of: dict[bytes, tuple[int, ...]] = {}
        # And the seats, with their owners by place among the players.
        self._seats: dict[bytes, tuple[tuple[Seat, ...], tuple[bytes, ...]]] = {}
        self._deciders: dict[bytes, int | None] = {}
        # The head that each peer last wrote.
        self._heads: dict[Machine, bytes] = {}
        self._authors: dict[bytes, Machine] = {}
        self._encoded: dict[bytes, bytes] = {}
        # The first entry that an honest peer held after each hash, and that each honest peer signed there.
        self._held: dict[bytes, Signed] = {}
        self._signed: dict[tuple[Machine, bytes], Signed] = {}
        self._votes: set[tuple[bytes, bytes]] = set()
        # The entries of its own that each peer has sent, by hash.
        self._sent: dict[Machine, dict[bytes, Signed]] = {}
        # The entries that each peer has signed, and those of them that an old copy of its key does not know.
        self._journals: dict[Machine, list[Signed]] = {}
        self._forgotten: dict[bytes, Signed] = {}
        self._excused: set[str] = set()
        self._listen_first = ListenFirst(world)
        self._people = People(world, network)
        self.timekeeper = Timekeeper(world, network)
        self._witnesses = Witnesses(network.machines)
        # Those whom the host could see in its lobby, by name, before it pressed Start.
        self._in_lobby: set[bytes] = set()

    def has_opened(self, machine: Machine) -> bool:
        return machine in self._opened

    def watch(self, machine: Machine, peer: Peer[Any]) -> None:
        self._listen_first.watch(machine, peer)

    def saw_resume(self, machine: Machine, log: Log[Any], notes: Sequence[Note]) -> None:
        # A write that lost power may have been whole all the same, and nobody has seen it yet.
        if log.head not in self._holder_of:
            self._world.reached["step first seen on resuming"] += 1
        for item in (log.opening, *log.steps):
            self._check_written(machine, log, item)
        self.check_kept(machine, log)
        if log.draw_due:
            self._world.reached["resume in the middle of a draw"] += 1
        self._listen_first.resumed(machine, log, notes)

    def saw_wake(self, machine: Machine, slept: float) -> None:
        self._listen_first.woke(machine, slept)

    def saw_restore(self, machine: Machine) -> None:
        """It is not the peer that lost what an older copy lacks."""
        sent = self._sent.get(machine, {})
        for entry in list(sent.values()):
            if not machine.disk.holds(self._bytes(entry)):
                del sent[entry.hash]
        for entry in self._journals.get(machine, ()):
            if entry.signature not in machine.disk.journal:
                self._forgotten[entry.previous] = entry

    def saw(self, machine: Machine, effects: Sequence[Effect]) -> None:
        """`machine` has written these effects to disk, and is about to carry out the rest."""
        assert machine.peer
        sync, rewritten = machine.peer.sync, False
        for effect in effects:
            if isinstance(effect, Send):
                if isinstance(effect.message, Signed | Vote):
                    self._check_sent(machine, effect.message)
            elif isinstance(effect, Remember):
                if not self._has_voted_before(machine, effect.note):
                    self._listen_first.check(machine, effect.note)
                self.saw_signed(machine, [effect])
            elif isinstance(effect, Write):
                assert sync
                self._check_written(machine, sync.log, effect.item)
            elif isinstance(effect, Rewrite):
                assert sync
                rewritten = True
                self._world.note(f"{machine.name} follows another branch", "branch followed")
                left = self._heads[machine]
                for item in effect.items:
                    self._check_written(machine, sync.log, item)
                told = [each.problem.code for each in effects if isinstance(each, Report)]
                had_seat = any(seat.key == machine.identity.key for seat in self._seats[left][0])
                self._people.saw_follow(
                    machine, left, self._heads[machine], sync.log, told, had_seat=had_seat
                )
            elif isinstance(effect, Report):
                self._world.note(
                    f"{machine.name} reports: {effect.problem}", f"report: {effect.problem.code}"
                )
                self._check_blame(machine, effect.problem.code, dict(effect.problem.params))
        if isinstance(lobby := machine.peer.lobby, Hosting) and not lobby.draw:
            self._in_lobby.update(watcher.key for watcher in lobby.watchers)
        if sync and not sync.replica.stopped:
            self._deciders.setdefault(sync.log.head, sync.log.decider)
        if sync and rewritten:
            self.check_kept(machine, sync.log)

    def saw_signed(self, machine: Machine, effects: Sequence[Effect]) -> None:
        """A note counts from the moment it is signed, as it may outlive a crash that tore its batch."""
        for effect in effects:
            if isinstance(effect, Remember) and isinstance(effect.note, Vote):
                self._votes.add((machine.identity.key, effect.note.proposal.hash))
            elif isinstance(effect, Remember) and isinstance(effect.note, Signed):
                for each in self._network.machines:
                    if each.seer and machine.peer and machine.peer.log:
                        each.seer.saw_signed(machine, machine.peer.log, effect.note)
                self._journals.setdefault(machine, []).append(effect.note)
                if self._forgotten.get(effect.note.previous, effect.note) != effect.note:
                    self._excused.add(machine.name)

    def check_kept(self, machine: Machine, log: Log[Any]) -> None:
        for entry in self._sent.get(machine, {}).values():
            if entry.hash not in log.positions and not machine.disk.holds(self._bytes(entry)):
                raise Violation(f"{machine.name} has lost move {entry.number}, which it had sent")

    def check_state(self, machine: Machine, log: Log[Any]) -> None:
        if log.entries and not machine.liar and log.match.digest() != log.so_far.digests[-1]:
            raise Violation(f"{machine.name} took move {log.moves}, though its own digest differs")

    def check_end(self, machine: Machine, log: Log[Any]) -> None:
        self.check_state(machine, log)
        self._people.check_end(machine, log)
        self.timekeeper.check_end(machine, log)

    def _has_voted_before(self, machine: Machine, note: Note) -> bool:
        """An old copy of a key notes its own later vote again, when another peer shows it."""
        return isinstance(note, Vote) and (machine.identity.key, note.proposal.hash) in self._votes

    def _check_sent(self, machine: Machine, message: Signed | Vote) -> None:
        if isinstance(message, Vote):
            assert machine.peer
            assert machine.peer.terms
            own = machine.peer.terms.keys[message.player : message.player + 1] == (machine.identity.key,)
            if own and machine.disk.journal.rfind(message.signature) < 0:
                raise Violation(f"{machine.name} sent a vote before writing it")
            return
        sent = self._sent.setdefault(machine, {})
        if message.hash in sent:
            return
        if not machine.disk.holds(self._bytes(message)):
            raise Violation(f"{machine.name} sent move {message.number} before writing it")
        if self._author(message) is machine:
            sent[message.hash] = message
            if message.previous in self._forgotten:
                return
            # A witness's part is the same whenever it is made, and so needs no note.
            as_witness = isinstance(message, Draw) and message.commitment is not None
            if not as_witness and machine.disk.journal.rfind(message.signature) < 0:
                raise Violation(f"{machine.name} sent move {message.number} before writing it")
            if self._signed.setdefault((machine, message.previous), message).hash != message.hash:
                raise Violation(f"{machine.name} signed two entries as move {message.number}")

    def _check_written(self, machine: Machine, log: Log[Any], item: Step | Opening | Desync | Fork) -> None:
        if isinstance(item, Opening):
            if machine not in self._opened:
                self._check_let_in(machine, item)
            self._opened.add(machine)
            if item.hash not in self._holder_of:
                if self._holder_of:
                    raise Violation(f"{machine.name} began the game from a second opening")
                self._holder_of[item.hash] = tuple(range(len(item.terms.keys)))
                self._seats[item.hash] = (item.seating, item.terms.keys)
                self._world.note(f"the game starts: {', '.join(seat.name for seat in log.seats)}")
        elif isinstance(item, Desync | Fork):
            assert machine.peer
            why = machine.peer.failure
            assert why
            self._world.note(f"{machine.name} stops: {why}", f"stop: {why.code}")
            self._check_blame(machine, why.code, dict(why.params))
            return
        elif item.hash not in self._holder_of:
            if isinstance(item, Entry):
                self._check_entry(machine, log, item)
            elif isinstance(item, Draw):
                self._check_draw(machine, log, item)
            else:
                self._check_chapter(machine, log, item)
            self.timekeeper.saw(log, item)
        self._heads[machine] = item.hash

    def _check_entry(self, machine: Machine, log: Log[Any], entry: Entry) -> None:
        seats, keys = self._seats[entry.hash] = self._seats[entry.previous]
        author = self._author(entry)
        holder_of = self._holder_of[entry.hash] = self._holder_of[entry.previous]
        if entry.previous not in self._deciders:
            self._deciders[entry.previous] = log.up_to(entry.previous).decider
        seat = self._deciders[entry.previous]
        owner = None if seat is None else keys.index(seats[seat].key)
        self._world.note(f"{author.name} plays {entry.number}. {entry.move}")
        if seat is None or owner is None or keys[holder_of[owner]] != author.identity.key:
            raise Violation(
                f"{machine.name} took move {entry.number} from {author.name}, not the seat's holder"
            )
        self._witnesses.saw(entry, seat)
        has_bot = seats[seat].bot or self.timekeeper.has_given_up(seats[seat].id, entry.previous)
        self._people.saw_entry(entry, author, own_seat=holder_of[owner] == owner and not has_bot)
        if holder_of[owner] != owner:
            self._world.reached["move by a stand-in"] += 1
        twice = self._held.setdefault(entry.previous, entry) is not entry
        if twice and not author.liar and entry.previous not in self._forgotten:
            raise Violation(f"two different entries are held as move {entry.number}, by {author.name}")
        if author.liar and entry.hash not in author.player.signed and entry.hash in log.positions:
            # Replayed, as a draw may have followed it at once.
            self.check_state(machine, log.up_to(entry.hash))

    def _check_draw(self, machine: Machine, log: Log[Any], draw: Draw) -> None:
        seats, keys = self._seats[draw.hash] = self._seats[draw.previous]
        holder_of = self._holder_of[draw.hash] = self._holder_of[draw.previous]
        self._witnesses.check(machine, draw, [keys[holder_of[keys.index(seat.key)]] for seat in seats])
        self._people.saw_other_step(draw, (), ())
        self._world.reached["part of a draw"] += 1
        for each in self._network.machines:
            if each.seer:
                each.seer.saw_draw(log, draw)

    def _check_let_in(self, machine: Machine, opening: Opening) -> None:
        key, machines = machine.identity.key, self._network.machines
        persons = [m for m in machines if m.identity.key in opening.terms.keys and not m.player.unattended]
        need_not_ask = key in opening.terms.keys or key in self._in_lobby or opening.terms.anyone_watches
        # A latecomer may have the seat of the only person.
        unasked = persons and not self._world.reached["agreed: seat"]
        if unasked and not need_not_ask and not any(key in m.player.let_in for m in machines):
            raise Violation(f"{machine.name} was shown the game, and no player had let it in")

    def _check_chapter(self, machine: Machine, log: Log[Any], chapter: Chapter) -> None:
        (seats, keys), proposal = self._seats[chapter.previous], chapter.proposal
        for player in sorted({*proposal.signers, *proposal.holders}):
            if (keys[player], chapter.hash) not in self._votes:
                who = log.terms.names_of(keys[player])
                raise Violation(
                    f"{machine.name} followed chapter {proposal.number}, which {who} never signed"
                )
        before, after = self._holder_of[chapter.previous], proposal.holders
        self._holder_of[chapter.hash] = after
        self._seats[chapter.hash] = (seats, keys)
        if proposal.change:
            self._check_change(machine, chapter, proposal.change)
        owners = [m for m in self._network.machines if any(seat.key == m.identity.key for seat in seats)]
        holders = [m for m in self._network.machines if m.identity.key in [keys[at] for at in after]]
        self._witnesses.saw(chapter)
        self._people.saw_other_step(chapter, owners, holders)
        names = [log.terms.names_of(key) for key in keys]
        if self._deciders.get(chapter.previous, 0) is None:
            self._world.reached["chapter in the middle of a draw"] += 1
        self._world.note(f"{machine.name} opens chapter {proposal.number}", "chapter")
        for player, (old, new) in enumerate(zip(before, after, strict=True)):
            if old != new == player:
                self._world.note(f"{names[player]} has the seat back", "seat reclaimed")
            elif old != new:
                self._world.note(f"{names[new]} moves for {names[player]}", "seat taken over")

    def _check_change(self, machine: Machine, chapter: Chapter, change: Change) -> None:
        seats, keys = self._seats[chapter.previous]
        holder_of = list(chapter.proposal.holders)
        self._world.note(
            f"the table makes the change {change.kind} {change.number}", f"agreed: {change.kind}"
        )
        if change.kind == SEAT:
            (old,) = (seat for seat in seats if seat.id == change.number)
            holder = holder_of[keys.index(old.key)]
            if not old.bot and keys[holder] == old.key:
                raise Violation(f"{machine.name} gave away a seat that {old.name} was playing")
            keys = tuple(dict.fromkeys((*keys, change.key)))
            if all(seat.key != change.key for seat in seats):
                holder_of[keys.index(change.key) : keys.index(change.key) + 1] = [holder]
            seats = tuple(replace(seat, key=change.key, bot=None) if seat is old else seat for seat in seats)
            self._seats[chapter.hash], self._holder_of[chapter.hash] = (seats, keys), tuple(holder_of)

    def _check_blame(self, machine: Machine, code: str, params: dict[str, str | int]) -> None:
        liars = [other.name for other in self._network.machines if other.liar and other.liar.told]
        if code == "two-moves" and params["who"] in self._excused:
            self._world.reached["two moves from an old key"] += 1
        elif code == "key-mismatch" or (code in _BLAME and params[_BLAME[code]] not in liars):
            raise Violation(f"{machine.name} reports '{code}', and no liar is to blame")

    def _author(self, entry: Signed) -> Machine:
        if entry.hash not in self._authors:
            # The peer that shows it first has nearly always signed it, and has it in its journal.
            machines = sorted(self._network.machines, key=lambda m: m.disk.journal.rfind(entry.signature) < 0)
            author = next((machine for machine in machines if entry.is_signed_by(machine.identity.key)), None)
            if author is None:
                raise Violation(f"move {entry.number} is in a log, and nobody signed it")
            self._authors[entry.hash] = author
        return self._authors[entry.hash]

    def _bytes(self, entry: Signed) -> bytes:
        if entry.hash not in self._encoded:
            self._encoded[entry.hash] = encode_items([entry])
        return self._encoded[entry.hash]
