"""The parts of the start screen and the lobby."""
