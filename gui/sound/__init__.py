"""The game's sounds: what they are, when they are due, and how they reach the speaker."""
