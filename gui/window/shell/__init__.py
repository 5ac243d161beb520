"""What a screen is, and what it may ask of the main window."""
