"""Whether Qt can open a window here. It is asked first, because Qt aborts the process when it cannot."""

import os
import re
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

_HEADLESS = "Or play without a window: carcanet host --headless"
# Debian's package for a library, where it is not the library's name and number run together.
_PACKAGES = {"libglib-2.0.so.0": "libglib2.0-0", "libgthread-2.0.so.0": "libglib2.0-0"}
_LISTING_SECONDS = 10


def obstacle() -> str | None:
    """One line that says what is missing and how to get it, or None."""
    spec = find_spec("PySide6")
    if spec is None or spec.origin is None:
        return f"The window needs Qt: pip install PySide6-Essentials. {_HEADLESS}"
    plugins = Path(spec.origin).parent / "Qt" / "plugins" / "platforms"
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        return advice(_missing(plugins / "libqxcb.so", error), error)
    if sys.platform != "linux":
        return None
    chosen = os.environ.get("QT_QPA_PLATFORM", "")
    if chosen not in ("", "xcb") or (not chosen and os.environ.get("WAYLAND_DISPLAY")):
        return None
    if not os.environ.get("DISPLAY"):
        return f"There is no display (DISPLAY is not set): use a desktop, or 'ssh -X'. {_HEADLESS}"
    import ctypes

    try:
        if (plugins / "libqxcb.so").exists():
            ctypes.CDLL(str(plugins / "libqxcb.so"))
        return (
            None
            if _display_answers()
            else f"The display {os.environ['DISPLAY']!a} does not answer. {_HEADLESS}"
        )
    except OSError as error:
        return advice(_missing(plugins / "libqxcb.so", error), error)


def advice(libraries: list[str], error: Exception) -> str:
    if not libraries:
        return f"Qt cannot be loaded ({error}). Try: pip install --force-reinstall PySide6-Essentials"
    packages = " ".join(dict.fromkeys(debian_package(library) for library in libraries))
    return (
        f"Qt needs {', '.join(libraries)}. On Debian or Ubuntu: sudo apt install {packages}. "
        f"On Fedora: sudo dnf install {' '.join(f'/usr/lib64/{library}' for library in libraries)}"
    )


def debian_package(library: str) -> str:
    name, _, number = library.lower().partition(".so.")
    return _PACKAGES.get(library, f"{name}{'-' if name[-1].isdigit() else ''}{number}")


def _missing(plugin: Path, error: Exception) -> list[str]:
    """The loader names only the first missing library; ldd, where there is one, names them all."""
    missing = re.findall(r"(lib[\w.+-]+\.so\.\d+): cannot open", str(error))
    if missing and plugin.exists() and (ldd := shutil.which("ldd")):
        import subprocess

        listing = subprocess.run(
            [ldd, plugin], capture_output=True, text=True, timeout=_LISTING_SECONDS
        ).stdout
        missing += re.findall(r"(\S+) => not found", listing)
    return sorted(set(missing))


def _display_answers() -> bool:
    import ctypes

    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed
