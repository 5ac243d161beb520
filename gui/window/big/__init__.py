"""The big screen: a window of its own, to be read across a room."""
