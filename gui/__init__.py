"""Showing a table, and turning a player's choices into moves. No rules, no sockets."""
