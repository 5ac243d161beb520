"""Where a bundle starts."""

import os
import sys


def restore_environment() -> None:
    """A program that we open, such as a file manager, must not load the bundle's libraries or Qt's plug-ins.

    We no longer need the paths: the loader has read its own, and Qt finds its plug-ins beside itself.
    """
    for name in ("QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
        # Our workers are this same program, and would count on the path that we have just taken away.
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _use_terminal() -> None:
    """A Windows program without a console of its own can still print to the one that it was typed in."""
    if sys.platform == "win32":
        import ctypes

        parent = -1
        if not (sys.stdout and sys.stderr) and ctypes.windll.kernel32.AttachConsole(parent):
            console = open("CONOUT$", "w", buffering=1, encoding="utf-8")  # noqa: SIM115
            sys.stdout, sys.stderr = sys.stdout or console, sys.stderr or console


if __name__ == "__main__":
    restore_environment()
    if len(sys.argv) > 1:
        import multiprocessing

        # A tournament's workers are this same program, and would each start a tournament.
        multiprocessing.freeze_support()
        _use_terminal()

    from carcanet.cli import main

    sys.exit(main())
