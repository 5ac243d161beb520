"""Loading the program behind the start screen, and running trio in Qt's event loop."""
