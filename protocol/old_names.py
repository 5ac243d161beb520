"""The paths that modules had in earlier releases. Importing one gives what has taken its place."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType


@dataclass(frozen=True)
class Moved:
    """A module that was split up, or some of whose names have changed."""

    into: tuple[str, ...]
    renamed: Mapping[str, str] = field(default_factory=dict)


OLD_NAMES: dict[str, str | Moved] = {
    "protocol.addresses": "protocol.wire.addresses",
    "protocol.branches": "protocol.replication.branches",
    "protocol.catching_up": "protocol.replication.catching_up",
    "protocol.chapters": "protocol.wire.chapters",
    "protocol.codec": "protocol.wire.codec",
    "protocol.core": "protocol.peer",
    "protocol.council": Moved(("protocol.replication.voting",), {"Council": "Voting"}),
    "protocol.discovery": "protocol.network.discovery",
    "protocol.disk": "protocol.storage.disk",
    "protocol.door": "protocol.links.admission",
    "protocol.draw": "protocol.lobby.draw",
    "protocol.evidence": "protocol.replication.evidence",
    "protocol.folder": "protocol.storage.folder",
    "protocol.hosting": "protocol.lobby.hosting",
    "protocol.interfaces": "protocol.network.interfaces",
    "protocol.joining": "protocol.lobby.joining",
    "protocol.keys": "protocol.wire.keys",
    "protocol.lan": "protocol.network.lan",
    "protocol.log": Moved(("protocol.replication.log", "protocol.wire.entries", "protocol.wire.terms")),
    "protocol.mesh": "protocol.links.mesh",
    "protocol.messages": "protocol.wire.messages",
    "protocol.passphrase": "protocol.wire.passphrase",
    "protocol.rates": "protocol.links.rates",
    "protocol.schema": "protocol.wire.schema",
    "protocol.simulation.dice": "protocol.subject",
    "protocol.state": Moved(("protocol.peer",), {"PeerState": "Peer"}),
    "protocol.sync": "protocol.replication.sync",
    "protocol.talk": Moved(("protocol.links.chat",), {"Talk": "Conversation"}),
    "protocol.text": "protocol.wire.text",
    "protocol.traffic": "protocol.monitor",
    "protocol.transport": "protocol.network.transport",
}


class _Finder:
    def __init__(self, table: Mapping[str, str | Moved]) -> None:
        self._table = table

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._table else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        new = self._table[old.__name__]
        if isinstance(new, str):
            # The very same module, so that patching it under either name has the same effect.
            sys.modules[old.__name__] = import_module(new)
            return
        names = {
            name: value
            for module in new.into
            for name, value in vars(import_module(module)).items()
            if not name.startswith("_")
        }
        vars(old).update(names, **{before: names[now] for before, now in new.renamed.items()})


def keep_working(table: Mapping[str, str | Moved]) -> None:
    # First, as a checkout that was updated in place may still hold the old files' caches.
    sys.meta_path.insert(0, _Finder(table))
