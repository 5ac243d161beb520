"""Carcassonne between laptops in one room."""

from carcanet import shadows

__version__ = "0.2.0"

shadows.guard()
