"""Everything that the window says about the game, ready for translation."""
