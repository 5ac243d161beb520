"""The list of past games, and the replay of one."""
