"""Lockstep for any turn-based game.

A game plugs in through `protocol.rules`. `protocol.core.Peer` is the whole protocol without I/O;
`protocol.transport` drives it over TCP, and `protocol.discovery` finds it on the LAN.
"""
