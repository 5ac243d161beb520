"""What peers send and sign, and its encoding. Nothing here keeps any state."""
