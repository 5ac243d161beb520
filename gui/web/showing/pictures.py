"""The window's own art as bitmaps: each is painted when a page first asks for it at some size."""

import re
import secrets
import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial

import trio
from PySide6.QtCore import QBuffer, QRect, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter, QPixmap

from gui.art import app_icon, figure_pixmap
from gui.art.table import wood
from gui.web.serving.server import File

SIZES = (32, 64, 96, 128, 192, 256, 384, 512, 1024)
# Of one request, whose pictures come one under another. A single picture may be larger.
MAX_PICTURES, MAX_PIXELS = 48, 2**19
# Past this, those asked for longest ago are forgotten.
MAX_KEPT_BYTES = 32 * 2**20
_JPEG_QUALITY = 78
# It paints for this long at a time, and then pauses so that the window can paint a frame.
_PAINTING_SECONDS, _PAUSE_SECONDS = 0.003, 0.001
_PATH = re.compile(r"/pictures/([\w,-]+)/(\d{2,4})", re.ASCII)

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
        self._opaque = {"light-wood", "dark-wood"}
        self._kept: dict[str, File] = {}
        self._kept_bytes = 0
        self._easel = trio.Lock()

    def name(self, key: Hashable, render: Render, *, opaque: bool = False) -> str:
        """Equal keys give equal pictures."""
        if (name := self._names.get(key)) is None:
            # By its first letter the page keeps the opaque ones together, which then go as JPEG.
            name = self._names[key] = f"{'o' if opaque else 'c'}{self._prefix}{len(self._names)}"
            self._opaque.update([name] * opaque)
            self._recipes[name] = render
        return name

    def figure(self, name: str, colour: str | None) -> str:
        return self.name(("figure", name, colour), partial(figure_pixmap, name, colour=colour))

    async def file(self, path: str) -> File | None:
        if not (found := _PATH.fullmatch(path)):
            return None
        names, pixels = found[1].split(","), int(found[2])
        is_known = pixels in SIZES and len(names) == len({name for name in names if name in self._recipes})
        if not is_known or len(names) > max(1, min(MAX_PICTURES, MAX_PIXELS // pixels**2)):
            return None
        if path not in self._kept:
            async with self._easel:
                if path not in self._kept:
                    self._keep(
                        path, await trio.to_thread.run_sync(_encoded, await self._strip(names, pixels))
                    )
                return self._kept[path]
        self._kept[path] = file = self._kept.pop(path)
        return file

    async def _strip(self, names: Sequence[str], pixels: int) -> QImage:
        is_opaque = self._opaque.issuperset(names)
        kind = QImage.Format.Format_RGB32 if is_opaque else QImage.Format.Format_ARGB32_Premultiplied
        strip, pause_at = QImage(pixels, pixels * len(names), kind), 0.0
        strip.fill(Qt.GlobalColor.transparent)
        for number, name in enumerate(names):
            if time.monotonic() > pause_at:
                await trio.sleep(_PAUSE_SECONDS)
                pause_at = time.monotonic() + _PAINTING_SECONDS
            picture = self._recipes[name](pixels)
            with QPainter(strip) as painter:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawPixmap(QRect(0, number * pixels, pixels, pixels), picture)
        return strip

    def _keep(self, path: str, file: File) -> None:
        while self._kept and self._kept_bytes > MAX_KEPT_BYTES:
            self._kept_bytes -= len(self._kept.pop(next(iter(self._kept))).data)
        self._kept[path] = file
        self._kept_bytes += len(file.data)


def _encoded(image: QImage) -> File:
    kind, quality = ("png", -1) if image.hasAlphaChannel() else ("jpeg", _JPEG_QUALITY)
    buffer = QBuffer()
    image.save(buffer, kind, quality)  # type: ignore[call-overload]
    return File(bytes(buffer.data().data()), f"image/{kind}", never_changes=True)
