"""Real sockets, the real clock and zeroconf. Only this package and `storage` do I/O."""
