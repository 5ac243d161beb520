"""What keeps a table going: its peer, its tasks, its seats and its bots."""
