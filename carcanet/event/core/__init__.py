"""An event's log, pairings and standings. No I/O, clock or randomness."""
