"""The lobby: seats, expansions and rules."""
