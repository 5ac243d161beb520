"""The guided game on screen."""
