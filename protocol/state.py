"""The parts of one peer, and what can be read from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic

from protocol import limits
from protocol.links.chat import Talk
from protocol.links.connections import Links
from protocol.links.mesh import Mesh
from protocol.lobby.hosting import Hosting
from protocol.lobby.joining import Joining
from protocol.problems import Problem
from protocol.replication.log import Log
from protocol.replication.sync import Sync
from protocol.rules import M, Rules
from protocol.wire.keys import Identity
from protocol.wire.messages import PROTOCOL_VERSION, Desync, Fork, Note, Version
from protocol.wire.terms import Terms


class Phase(StrEnum):
    CONNECTING = "connecting"
    LOBBY = "lobby"
    STARTING = "starting"
    PLAYING = "playing"
    OVER = "over"
    # The game began and cannot go on.
    STOPPED = "stopped"
    # The game never began.
    FAILED = "failed"


@dataclass(frozen=True)
class Saved(Generic[M]):
    """What a peer left on disk: the record's log and last word, and the key file's notes."""

    log: Log[M]
    evidence: Desync | Fork | None
    notes: Sequence[Note]


def version_of(rules: Rules[Any]) -> Version:
    return Version(PROTOCOL_VERSION, rules.name, rules.release, rules.fingerprint)


class PeerState(Generic[M]):
    def __init__(self, rules: Rules[M], identity: Identity, entropy: bytes) -> None:
        self.rules = rules
        self.key = identity.key
        self.links = Links(version_of(rules), identity, entropy)
        # The lobby until entry 0 exists, and `sync` from then on.
        self.lobby: Hosting | Joining | None = None
        self.sync: Sync[M] | None = None
        self.mesh = Mesh(self.links)
        self.talk = Talk(self.links, entropy)

    @property
    def terms(self) -> Terms | None:
        if self.sync:
            return self.sync.log.opening.terms
        return self.lobby.terms if self.lobby else None

    @property
    def failure(self) -> Problem | None:
        if self.sync:
            return self.sync.stopped
        return self.lobby.failure if isinstance(self.lobby, Joining) else None

    @property
    def phase(self) -> Phase:
        if self.sync:
            return Phase.STOPPED if self.sync.stopped else Phase.OVER if self.sync.over else Phase.PLAYING
        if self.failure:
            return Phase.FAILED
        if self.lobby and self.lobby.draw:
            return Phase.STARTING
        return Phase.LOBBY if self.terms else Phase.CONNECTING

    @property
    def spectators(self) -> int:
        """The most that we, or any player linked to us, have a link to."""
        links = self.links.admitted()
        counts = [link.heartbeat.spectators for link in links if link.heartbeat and self._seated(link.key)]
        own = 0 if isinstance(self.lobby, Joining) else sum(not self._seated(link.key) for link in links)
        return min(max([own, *counts]), limits.MAX_SPECTATORS)

    def listening(self, hosts: Sequence[str], port: int) -> None:
        self.links.hosts, self.links.port = tuple(hosts[: limits.MAX_ADDRESSES]), port

    def _seated(self, key: bytes) -> bool:
        return self.terms is not None and key in self.terms.keys
