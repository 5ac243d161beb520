"""Which key was meant, whatever the keyboard's layout.

A Latin letter counts as what it says, wherever it lies. Any other key counts as the one that an American
keyboard has in its place, if that is a letter or a digit.
"""

import sys
import unicodedata

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_Modifier = Qt.KeyboardModifier
COMMANDING = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier
HANDLE_KEYS: dict[int, str] = {
    Qt.Key.Key_R: "rotate",
    Qt.Key.Key_Escape: "back",
    Qt.Key.Key_Backspace: "back",
    Qt.Key.Key_Return: "confirm",
    Qt.Key.Key_Enter: "confirm",
}
_LETTERS = "QWERTYUIOPASDFGHJKLZXCVBNM"
_ROWS = {2: "1234567890", 16: "QWERTYUIOP", 30: "ASDFGHJKL", 44: "ZXCVBNM"}
_BY_SCAN_CODE = {first + n: key for first, row in _ROWS.items() for n, key in enumerate(row)}
# X11 and Wayland number the keys as Windows does, plus this.
_XKB_OFFSET = 8
_BY_MAC_KEY_CODE = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))
# For keys that come without their place, as from a remote desktop or a keyboard on the screen.
_LAYOUTS = (
    "ЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ",
    "  ΕΡΤΥΘΙΟΠΑΣΔΦΓΗΞΚΛΖΧΨΩΒΝΜ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "ㄆㄊㄍㄐㄔㄗㄧㄛㄟㄣㄇㄋㄎㄑㄕㄘㄨㄜㄠㄈㄌㄏㄒㄖㄙㄩ",
)
_BY_LETTER = {own: key for row in _LAYOUTS for own, key in zip(row, _LETTERS, strict=True) if own != " "}


def latin_key(event: QKeyEvent, platform: str = sys.platform) -> int:
    key, modifiers = event.key(), event.modifiers()
    # An input method or a dead key may hide which key it was. Qt's other codes above Unicode are for
    # keys that type nothing, such as the arrows.
    hidden = key in (0, Qt.Key.Key_unknown) or Qt.Key.Key_Dead_Grave <= key <= Qt.Key.Key_Dead_Horn
    if key > sys.maxunicode and not hidden:
        return key
    typed = event.text()[:1] if hidden else chr(key)
    # This makes full-width forms plain.
    typed = unicodedata.normalize("NFKC", typed).upper()[:1]
    if typed == " " or (typed.isascii() and typed.isalnum()):
        return ord(typed)
    place = "" if modifiers & _Modifier.KeypadModifier else _place(event, platform)
    if place.isdigit() and not modifiers & _Modifier.ShiftModifier:
        return ord(place)
    # Dvorak and AZERTY have punctuation in letters' places, and their letters elsewhere.
    if typed and typed.isascii():
        return ord(typed)
    letter = place if place.isalpha() else _BY_LETTER.get(typed)
    return ord(letter) if letter else key


def key_of(event: QKeyEvent) -> int:
    """For keys that act by themselves: none, while Ctrl, Alt or Cmd is held."""
    return Qt.Key.Key_unknown if event.modifiers() & COMMANDING else latin_key(event)


def _place(event: QKeyEvent, platform: str) -> str:
    if platform == "darwin":
        # The code of A is 0, which an event from no keyboard has too.
        known = event.nativeVirtualKey() or event.nativeScanCode() or event.nativeModifiers()
        return _BY_MAC_KEY_CODE.get(event.nativeVirtualKey(), "").strip() if known else ""
    return _BY_SCAN_CODE.get(event.nativeScanCode() - (0 if platform == "win32" else _XKB_OFFSET), "")
