"""The parts around the board."""
