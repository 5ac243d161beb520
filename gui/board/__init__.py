"""The board: where things lie, how they are painted, and what a click on them means."""
