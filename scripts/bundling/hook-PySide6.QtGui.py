"""Takes the place of PyInstaller's own hook. Each of Qt's plug-ins brings libraries, so only these go in."""

from pathlib import Path

from PyInstaller.utils.hooks.qt import add_qt6_dependencies

_WANTED = {
    *("qwindows", "qcocoa", "qxcb", "qwayland", "qwayland-generic", "qoffscreen", "xdg-shell", "bradient"),
    # For typing Chinese and accents on Linux, and for its dark mode and file dialogs.
    *("ibusplatforminputcontextplugin", "composeplatforminputcontextplugin", "qxdgdesktopportal"),
    # Tiles go to phones as JPEG.
    "qjpeg",
}

hiddenimports, _found, datas = add_qt6_dependencies(__file__)
binaries = [
    (source, folder)
    for source, folder in _found
    if "plugins" not in Path(folder).parts or Path(source).stem.removeprefix("lib") in _WANTED
]
