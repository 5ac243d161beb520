"""The window: it draws a table and turns clicks into moves. No rules, no sockets."""

from importlib import import_module


def __getattr__(name: str) -> object:
    # Importing the window used to load the art, and programs may count on that.
    if name == "art":
        return import_module("gui.art")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
