"""Real cores without sockets, for tests that script every step. Random faults are the simulator's job."""

from collections import deque
from dataclasses import replace
from hashlib import sha256

from protocol.effects import Close, Dial, Report, Send, persist
from protocol.limits import TICK_SECONDS
from protocol.peer import Peer, Phase, Saved
from protocol.simulation import counting
from protocol.storage.items import encode_items, read_log, read_notes
from protocol.wire.addresses import Address
from protocol.wire.chapters import Vote
from protocol.wire.codec import encode, frame
from protocol.wire.entries import Entry, Signed
from protocol.wire.keys import Identity
from protocol.wire.messages import AddSeat

# Four seats, so that a full lobby is soon reached.
RULES = replace(counting.RULES, max_seats=4)
SEALED_RULES = replace(counting.SEALED_RULES, max_seats=4)


class Body(bytes):
    """Sent in place of a message: framed and encrypted as one is. Other bytes go on the wire as they are."""

    @classmethod
    def of(cls, value):
        return cls(encode(value))


class Disk:
    def __init__(self):
        self.items, self.notes, self.asides = [], [], []

    def remember(self, notes):
        self.notes += notes

    def write(self, items):
        self.items += items

    def rewrite(self, items):
        self.asides.append(self.items)
        self.items = list(items)


class Member(Peer):
    def __init__(self, name, host, rules, salt):
        super().__init__(
            rules, Identity(sha256(name.encode()).digest()), sha256(f"{salt}/{name}".encode()).digest()
        )
        self.name = name
        self.address = Address(host, 1000)
        self.listening([host], 1000)
        self.store, self.problems, self.sent = Disk(), [], []
        # What it sends goes through this. Returning None drops the message.
        self.tamper = lambda message: message
        # And then its frames go through this, as through a router, with the message that each holds.
        self.on_wire = lambda data, message: data

    @property
    def disk(self):
        return self.store.items

    @property
    def game(self):
        return self.switchboard.game

    def say(self, name, text):
        self.chat.say(self.terms, name, text)

    @property
    def codes(self):
        return [problem.code for problem in self.problems]

    @property
    def statuses(self):
        return self.sync._statuses

    @property
    def place(self):
        return next(place for place, seat in enumerate(self.log.seats) if seat.key == self.key)

    def entry(self, move, signer=None, **changes):
        """A signed entry for the next position, made without touching our own log."""
        log = self.log
        draft = Entry(self.terms.game, log.chapter, log.moves + 1, log.head, move, bytes(32), b"")
        return (signer or self).signed(replace(draft, **changes))

    def signed(self, step):
        return replace(step, signature=self.identity.sign("move", step.hash))

    def withhold(self, *kinds):
        """It sends no message of these kinds, and all others."""
        self.tamper = lambda message: None if isinstance(message, kinds) else message

    def digest_after(self, move):
        twin = counting.Counting({"goal": 0}, 0, self.log.match.seed)
        twin.total, twin.turns = self.log.match.total, self.log.match.turns
        twin.apply(move)
        return twin.digest()

    def tell(self, other, message):
        self.links.send(self.links.to(other.key), message)


class Network:
    def __init__(self, salt=0, rules=RULES):
        self.rules = rules
        self.members, self.now, self.salt = [], 0.0, salt
        self.added = 0
        # The date at which `now` was 0, if the members have calendars.
        self.calendar = None
        # Pairs that cannot connect, and between which nothing is delivered.
        self.blocked = set()
        self.wires, self.queues = {}, {}
        # All that anyone on the network could have read.
        self.overheard = []

    def add(self, name, rules=None):
        self.added += 1
        host = f"192.0.2.{self.added}"
        self.members.append(Member(name, host, rules or self.rules, (self.salt, self.added)))
        return self.members[-1]

    def kill(self, member):
        """It stops at once. What it had not yet written or sent is lost."""
        self.members.remove(member)
        for end, far in self.wires.items():
            if end[0] is member:
                self.queues[far].append(None)

    def revive(self, dead, hints=(), keep=None):
        """Resume at a new address, from the first `keep` items of the record."""
        member = self.add(dead.name)
        member.store, member.takeover, member.unattended = dead.store, dead.takeover, dead.unattended
        member.store.items = member.disk[:keep]
        played = read_log(self.rules, encode_items(member.disk))
        notes, _ = read_notes(encode_items(member.store.notes), member.key)
        member.resume(Saved(played.log, played.evidence, notes), hints)
        return member

    def host(self, name="Ann", goal=30):
        member = self.add(name)
        member.host("Test", {"goal": goal}).request(AddSeat(name, None))
        return member

    def join(self, name, host, *, watch=False, rules=None, passphrase=""):
        member = self.add(name, rules)
        member.join([host.address], None if watch else name, passphrase=passphrase, watch_as=name)
        self.wait(TICK_SECONDS)
        return member

    def watch(self, name, player, passphrase=""):
        """Knock at a player's door, and be let in."""
        member = self.join(name, player, watch=True, passphrase=passphrase)
        player.let_in(member.key)
        self.wait(TICK_SECONDS)
        return member

    def lobby(self, size, goal=30):
        host = self.host(goal=goal)
        return [host, *(self.join(name, host) for name in ("Bob", "Cat", "Dan")[: size - 1])]

    def game(self, size, goal=30, clock=None):
        members = self.lobby(size, goal)
        members[0].lobby.set_clock(clock)
        members[0].start()
        self.wait(1)
        assert {member.phase for member in members} == {Phase.PLAYING}
        return members

    def mover(self):
        return next((member for member in self.members if member.may_move), None)

    def play(self, moves=10_000):
        """Move for as long as anyone can, with no time passing."""
        while moves and (mover := self.mover()):
            mover.play("1")
            self.settle()
            moves -= 1

    def wait(self, seconds):
        for _ in range(round(seconds / TICK_SECONDS)):
            self.now += TICK_SECONDS
            for member in self.members:
                member.switchboard.tick(self.now, self.calendar and self.calendar + self.now)
            self.settle()

    def block(self, one, other):
        self.blocked |= {(one, other), (other, one)}

    def isolate(self, member):
        for other in self.members:
            self.block(member, other)

    def settle(self):
        while ready := self.ready():
            self.deliver(ready[0])

    def ready(self):
        """The ends of links that have something to read."""
        for member in self.members:
            while effects := member.switchboard.take_effects():
                persist(effects, member.store)
                for effect in effects:
                    self._carry_out(member, effect)
        waiting = [end for end, queue in self.queues.items() if queue and end[0] in self.members]
        return [end for end in waiting if (end[0], self.wires[end][0]) not in self.blocked]

    def deliver(self, end):
        member, link = end
        data = self.queues[end].popleft()
        if data:
            member.switchboard.received(link, data)
        else:
            member.switchboard.closed(link, "closed")

    def _carry_out(self, member, effect):
        match effect:
            case Report(problem):
                member.problems.append(problem)
            case Send(link, message):
                if isinstance(message, Signed) and message in member.log.steps:
                    assert message in member.disk, "sent before it was written"
                if isinstance(message, Vote) and member.terms.keys[message.player] == member.key:
                    assert message in member.store.notes, "sent before it was noted"
                if (message := member.tamper(message)) is not None:
                    member.sent.append(message)
                    if data := member.on_wire(_frame_of(replace(effect, message=message)), message):
                        self.overheard.append(data)
                        self.queues[self.wires[member, link]].append(data)
            case Close(link) if (member, link) in self.wires:
                self.queues[self.wires[member, link]].append(None)
            case Dial(link, address):
                other = next((other for other in self.members if other.address == address), None)
                if other is None or (member, other) in self.blocked:
                    member.switchboard.closed(link, "nobody there")
                    return
                near, far = (member, link), (other, other.switchboard.accepted(member.address.host))
                self.wires |= {near: far, far: near}
                self.queues |= {near: deque(), far: deque()}
                member.switchboard.connected(link, address.host)
                persist(effects := other.switchboard.take_effects(), other.store)
                for queued in effects:
                    self._carry_out(other, queued)


def _frame_of(send):
    if isinstance(body := send.message, Body):
        return frame(send.cipher.encrypt(bytes(body)) if send.cipher else body)
    return send.message if isinstance(send.message, bytes) else send.frame()
