"""Where a bundle starts."""

import sys


def _use_terminal() -> None:
    """A Windows program without a console of its own can still print to the one that it was typed in."""
    if sys.platform == "win32":
        import ctypes

        parent = -1
        if not (sys.stdout and sys.stderr) and ctypes.windll.kernel32.AttachConsole(parent):
            console = open("CONOUT$", "w", buffering=1, encoding="utf-8")  # noqa: SIM115
            sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console


if __name__ == "__main__":
    if len(sys.argv) > 1:
        import multiprocessing

        # A tournament's workers are this same program, and would each start a tournament.
        multiprocessing.freeze_support()
        _use_terminal()

    from carcanet.cli import main

    sys.exit(main())
