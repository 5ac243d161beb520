#!/usr/bin/env python3
"""Installs Carcanet into .venv if need be, then runs `carcanet` with the arguments given."""

import os
import signal
import subprocess
import sys

from bootstrap import PYTHON, prepare


def main() -> int:
    try:
        prepare()
    except KeyboardInterrupt:
        return 130
    # -P keeps the current folder off the import path.
    command = [str(PYTHON), "-P", "-m", "carcanet", *sys.argv[1:]]
    if os.name != "nt":
        # The game takes over this process, so signals and the exit status are its own.
        os.execv(command[0], command)
    with subprocess.Popen(command) as game:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return game.wait()


if __name__ == "__main__":
    sys.exit(main())
