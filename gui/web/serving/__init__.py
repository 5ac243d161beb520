"""HTTP and WebSockets, within limits. Nothing here knows the game."""
