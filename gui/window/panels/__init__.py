"""The panels that several screens show."""
