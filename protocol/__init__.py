"""Lockstep for any turn-based game.

A game plugs in through `Rules`. `Peer` is the whole protocol without I/O, made of the packages `wire`,
`links`, `lobby` and `replication`. `network` drives it over TCP and finds it on the LAN, and `storage`
keeps it on disk.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_EXPORTS = {
    "protocol.effects": ["Store"],
    "protocol.lab.checking": ["check", "determinism_test"],
    "protocol.playing": ["play"],
    "protocol.replication.log": ["Log"],
    "protocol.subject": ["Dice", "Subject"],
    "protocol.monitor": ["Monitor"],
    "protocol.network.discovery": ["Browser"],
    "protocol.network.interfaces": ["listen", "own_hosts"],
    "protocol.network.lan": ["stay_findable"],
    "protocol.network.transport": ["Node"],
    "protocol.peer": ["Peer", "Phase", "Saved", "version_of"],
    "protocol.problems": ["Problem", "ProblemError"],
    "protocol.replication.sync": ["Pause"],
    "protocol.rules": ["Match", "Rules"],
    "protocol.storage.folder": ["Folder"],
    "protocol.wire.addresses": ["Address"],
    "protocol.wire.keys": ["Identity"],
    "protocol.wire.messages": ["AddSeat"],
    "protocol.wire.position": ["Position"],
}

if TYPE_CHECKING:
    from protocol.effects import Store
    from protocol.lab.checking import check, determinism_test
    from protocol.monitor import Monitor
    from protocol.network.discovery import Browser
    from protocol.network.interfaces import listen, own_hosts
    from protocol.network.lan import stay_findable
    from protocol.network.transport import Node
    from protocol.peer import Peer, Phase, Saved, version_of
    from protocol.playing import play
    from protocol.problems import Problem, ProblemError
    from protocol.replication.log import Log
    from protocol.replication.sync import Pause
    from protocol.rules import Match, Rules
    from protocol.storage.folder import Folder
    from protocol.subject import Dice, Subject
    from protocol.wire.addresses import Address
    from protocol.wire.keys import Identity
    from protocol.wire.messages import AddSeat
    from protocol.wire.position import Position
else:

    def __getattr__(name: str) -> object:
        # On first use, as trio and zeroconf take long to load, and the core needs neither.
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "AddSeat",
    "Address",
    "Browser",
    "Dice",
    "Folder",
    "Identity",
    "Log",
    "Match",
    "Monitor",
    "Node",
    "Pause",
    "Peer",
    "Phase",
    "Position",
    "Problem",
    "ProblemError",
    "Rules",
    "Saved",
    "Store",
    "Subject",
    "check",
    "determinism_test",
    "listen",
    "own_hosts",
    "play",
    "stay_findable",
    "version_of",
]
