"""The Help menu's windows: the rules, the shortcuts and the network's state."""
