"""What is said of the base game, ready for translation. No Qt."""
