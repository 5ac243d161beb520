"""What a player must look for in a firewall's list of programs."""

import sys
from pathlib import Path


def firewall_name() -> str:
    """Run from source, the program is the interpreter."""
    return Path(sys.executable).stem.capitalize() if getattr(sys, "frozen", False) else "Python"
