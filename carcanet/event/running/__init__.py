"""The parts of a running `Event`."""
