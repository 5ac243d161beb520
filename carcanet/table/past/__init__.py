"""Past games, and the standings made of them."""
