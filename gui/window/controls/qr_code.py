"""A QR code, black on white in either theme, as cameras expect."""

import io

import segno
from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel

_SIDE = 280


class QrCode(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_SIDE, _SIDE)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def show_text(self, text: str) -> None:
        self.setAccessibleName(text)
        picture, ratio = QPixmap(), self.devicePixelRatioF()
        if text:
            code, png = segno.make_qr(text), io.BytesIO()
            # Whole pixels to a module keep it sharp.
            code.save(png, kind="png", scale=int(_SIDE * ratio) // int(code.symbol_size()[0]))
            picture.loadFromData(png.getvalue())
            picture.setDevicePixelRatio(ratio)
        self.setPixmap(picture)
