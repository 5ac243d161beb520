"""For one person in one language: what is on the board, what is asked, and what may be chosen. No Qt."""
