"""Keeping one log the same on every peer, and deciding who may add to it."""
