"""Makes the project's .venv and installs into it, with nothing but Python. start.py and check.py use it."""

import hashlib
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")
OLDEST_PYTHON = (3, 11)
_SUPPORTED = "Python 3.11 to 3.14, 64-bit, on Windows 10, macOS 13 or Linux with glibc 2.34, or later ones"
# What pip prints, and what that means. Without a network it also finds no wheel, so the order matters.
_CAUSES = (
    (r"No space left|not enough space|quota exceeded", "The disk is full. It needs about 500 MB."),
    (
        r"CERTIFICATE_VERIFY_FAILED",
        "The package index's certificate was refused. Check this computer's date, and whether the Wi-Fi "
        "wants a login first.",
    ),
    (r"ensurepip is not", "This Python lacks a part. On Debian or Ubuntu: sudo apt install python3-venv"),
    (r"ProxyError", "The proxy that pip is set to use does not work."),
    (
        r"NewConnectionError|NameResolutionError|ConnectTimeout|Read ?timed? ?out|Connection (reset|aborted)",
        "The package index cannot be reached. It needs the internet, this first time only.",
    ),
    (
        r"Long Path|too long",
        "This folder's path is too long for Windows. Move it nearer the top of the drive.",
    ),
    (r"being used by another process", "A file in .venv is in use. Close Carcanet, and try again."),
    (
        r"Permission denied|Access is denied|Read-only file",
        "This folder cannot be written. Copy it elsewhere.",
    ),
    (
        r"No matching distribution found for (?P<package>[\w.-]+)",
        "pip found no build of {package} for {system}. Carcanet needs " + _SUPPORTED + ".",
    ),
)


def works(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def cause(output: str) -> str:
    """Why pip failed, from what it printed."""
    system = f"Python {platform.python_version()} on {platform.platform()}"
    for pattern, sentence in _CAUSES:
        # No newer syntax here, so that an old Python gets as far as being told so.
        match = re.search(pattern, output, re.IGNORECASE)
        if match:
            return sentence.format(system=system, **match.groupdict())
    return "The lines above say why."


def _must_run(command: "list[str]") -> None:
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, errors="replace")
    if result.returncode:
        output = (result.stdout + result.stderr).strip()
        sys.exit(f"{output}\n\nThe installation failed. {cause(output)}")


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
    if not works(PYTHON, "-m", "pip", "--version"):
        _must_run([sys.executable, "-m", "venv", "--clear", str(VENV)])
    # Only wheels: building a package would fail later, and obscurely, on a laptop with no compiler.
    install = [str(PYTHON), "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
    _must_run([*install, "--editable", f".[{extra}]" if extra else "."])
    for stamp in stamps:
        stamp.write_text(wanted)
