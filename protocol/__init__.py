"""Lockstep for any turn-based game.

A game plugs in through `protocol.rules`. `protocol.peer.Peer` is the whole protocol without I/O, made of the
packages `wire`, `links`, `lobby` and `replication`. `network` drives it over TCP and finds it on the LAN,
and `storage` keeps it on disk.
"""

from protocol.old_names import OLD_NAMES, keep_working

keep_working(OLD_NAMES)
