"""Makes the project's .venv and installs into it, with nothing but Python. start.py and check.py use it."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)


def works(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def prepare(extra: str = "") -> None:
    """Installs the project, and an extra's tools, unless this pyproject.toml has been installed already."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Carcanet needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    # The path counts too: a .venv that was moved with its checkout points at the old place.
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamps = [VENV / f"installed-{name}" for name in dict.fromkeys(("game", extra or "game"))]
    if works(PYTHON, "-c", "") and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Installing into .venv. This is needed once, and takes a minute.", file=sys.stderr, flush=True)
    if not works(PYTHON, "-m", "pip", "--version") and not works(
        sys.executable, "-m", "venv", "--clear", VENV
    ):
        sys.exit(f"Python could not make {VENV}. On Debian or Ubuntu: sudo apt install python3-venv")
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else "."]
    result = subprocess.run(install, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if result.returncode:
        sys.exit(f"{result.stderr}\nThe installation failed. It needs the internet, this first time only.")
    for stamp in stamps:
        stamp.write_text(wanted)
