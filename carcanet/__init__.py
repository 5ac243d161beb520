"""Carcassonne between laptops in one room."""

__version__ = "0.1.0"
