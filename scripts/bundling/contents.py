"""What goes into a bundle, and what it says about itself."""

import re
import subprocess
from importlib import import_module
from pathlib import Path

from carcanet import __version__
from carcanet.languages import headings

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("carcanet", "gui", "protocol")
DATA = (
    "carcanet/shown_names.json",
    "carcanet/translations/*.json",
    "carcanet/bots/*.json",
    "carcanet/bots/opinion/*.json",
    "gui/web/static/*",
)
# Libraries import these only for what Carcanet does not use.
UNUSED_MODULES = [
    *("PIL", "PySide6.QtNetwork", "cffi", "curses", "numpy", "pydoc", "readline", "sqlite3", "tkinter"),
    *("lxml", "matplotlib", "open_spiel", "pandas", "pyspiel", "scipy", "yaml"),
    *("_pytest", "hypothesis", "pygments", "pytest", "setuptools", "unittest"),
]
INFO_PLIST = {
    "CFBundleShortVersionString": __version__,
    "LSMinimumSystemVersion": "13.0",
    "CFBundleLocalizations": [heading.locales[0] for heading in headings().values()],
    "NSHighResolutionCapable": True,
    # Without these, macOS refuses the local network without asking the player.
    "NSLocalNetworkUsageDescription": "Carcanet finds and plays games with the other computers in the room.",
    "NSBonjourServices": ["_carcanet._tcp"],
}
_UNUSED_FILES = re.compile(
    # Nothing is drawn with OpenGL.
    r"opengl32sw|d3dcompiler"
    # Every Linux desktop has these, and only its own suit its drivers, fonts and services.
    r"|lib(stdc\+\+|gcc_s|fontconfig|freetype|X11|X11-xcb|glib-2\.0|gthread-2\.0|dbus-1)\.so"
    r"|lib(asound|mvec|zstd)\.so"
    # Only those need these.
    r"|lib(Xau|Xdmcp|brotli\w+|bsd|cap|gcrypt|gpg-error|lz4|md|pcre2?(-8)?|png16|systemd)\.so"
)


def own_modules() -> list[str]:
    """All, since commands, screens, looks and advice are imported by name, some without complaint."""
    return sorted(name for package in PACKAGES for name in modules_of(package) if "__main__" not in name)


def own_data() -> list[tuple[str, str]]:
    """Each file, with its folder in the bundle."""
    return [(str(path), str(path.parent.relative_to(ROOT))) for each in DATA for path in ROOT.glob(each)]


def is_wanted(name: str) -> bool:
    """Of the files that PyInstaller would add."""
    path = Path(name)
    if path.suffix == ".qm":
        # Qt has one catalogue for some languages, and one for each country for others.
        return any(f"{path.stem}_".startswith(f"qtbase_{code.partition('_')[0]}_") for code in headings())
    return not _UNUSED_FILES.match(path.name)


def draw_icon(path: Path) -> None:
    """In the format that its suffix names."""
    from gui.art import app_icon
    from gui.window.app import application

    application()
    if not app_icon().pixmap(256).save(str(path)):
        raise SystemExit(f"Qt cannot write {path}.")


def modules_of(package: str) -> list[str]:
    """By its source files."""
    folder = Path(import_module(package).__path__[0])
    return [_module_name(path.relative_to(folder.parent)) for path in folder.rglob("*.py")]


def strip_symbols(folder: Path) -> None:
    """On Linux, Python and some wheels keep theirs. Qt has none, and a wheel's `.libs` would break."""
    for path in folder.rglob("*.so*"):
        if not any(
            part.lower().startswith(("pyside6", "shiboken6")) or ".libs" in part
            for part in path.relative_to(folder).parts
        ):
            subprocess.run(["strip", "--strip-unneeded", path], check=True)


def _module_name(path: Path) -> str:
    return ".".join(path.with_suffix("").parts).removesuffix(".__init__")
