"""An event: planning it, and its pairings and standings, with the desk of whoever organises it."""
