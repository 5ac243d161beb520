"""The sounds: how they are made, when they are due, and playing them."""
