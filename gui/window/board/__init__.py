"""The board on screen: its camera, painting and animation, and what floats over it."""
