"""The window's own art as bitmaps: each is painted when a page first asks for it at some size."""

import re
import secrets
from collections.abc import Callable, Hashable

import trio
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QGuiApplication, QImage, QPixmap

from gui.art import app_icon
from gui.art.table import wood
from gui.web.serving.server import File

SIZES = (32, 64, 96, 128, 192, 256, 384, 512, 1024)
# Past this, those asked for longest ago are forgotten.
MAX_KEPT_BYTES = 32 * 2**20
_JPEG_QUALITY = 78
# Between two pictures, so that the window can paint a frame.
_PAUSE_SECONDS = 0.001
_PATH = re.compile(r"/pictures/([\w-]+)/(\d{2,4})", re.ASCII)

Render = Callable[[int], QPixmap]
# Those that the page asks for by itself.
_FIXED: dict[str, Render] = {
    "icon": lambda pixels: app_icon().pixmap(pixels),
    "light-wood": lambda _: wood("#684830"),
    "dark-wood": lambda _: wood("#33241a"),
}


class Pictures:
    def __init__(self) -> None:
        # Without a window there is none yet, and painting needs one.
        self._application = QGuiApplication.instance() or QGuiApplication(
            ["carcanet", "-platform", "offscreen"]
        )
        # No stranger can guess a name, and no browser has another run's picture under it.
        self._prefix = secrets.token_urlsafe(6)
        self._names: dict[Hashable, str] = {}
        self._recipes = dict(_FIXED)
        self._kept: dict[tuple[str, int], File] = {}
        self._kept_bytes = 0
        self._easel = trio.Lock()

    def name(self, key: Hashable, render: Render) -> str:
        """Equal keys give equal pictures."""
        if (name := self._names.get(key)) is None:
            name = self._names[key] = f"{self._prefix}{len(self._names)}"
            self._recipes[name] = render
        return name

    async def file(self, path: str) -> File | None:
        found = _PATH.fullmatch(path)
        if not found or found[1] not in self._recipes or int(found[2]) not in SIZES:
            return None
        name, pixels = key = found[1], int(found[2])
        if key not in self._kept:
            async with self._easel:
                await trio.sleep(_PAUSE_SECONDS)
                if key not in self._kept:
                    self._keep(key, _encoded(self._recipes[name](pixels).toImage()))
                return self._kept[key]
        self._kept[key] = file = self._kept.pop(key)
        return file

    def _keep(self, key: tuple[str, int], file: File) -> None:
        while self._kept and self._kept_bytes > MAX_KEPT_BYTES:
            self._kept_bytes -= len(self._kept.pop(next(iter(self._kept))).data)
        self._kept[key] = file
        self._kept_bytes += len(file.data)


def _encoded(image: QImage) -> File:
    kind, quality = ("png", -1) if image.hasAlphaChannel() else ("jpeg", _JPEG_QUALITY)
    buffer = QBuffer()
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return File(bytes(buffer.data().data()), f"image/{kind}", never_changes=True)
