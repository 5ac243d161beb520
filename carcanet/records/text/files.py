"""Text games in files."""

import unicodedata
from pathlib import Path

from carcanet.records.files import read_bytes
from carcanet.records.format import RecordError
from carcanet.records.position import GamePosition
from carcanet.records.text.lines import FIRST_LINE, MAX_TEXT_BYTES, TextError, decode_text
from carcanet.records.text.reading import game_from_text


def is_text_game(data: bytes) -> bool:
    """Whether it is meant as one, sound or not."""
    try:
        return FIRST_LINE in " ".join(unicodedata.normalize("NFKC", decode_text(data)).lower().split())
    except TextError:
        return data.lstrip().lower().startswith(FIRST_LINE.encode())


def read_text_game(path: Path, data: bytes | None = None) -> GamePosition:
    """From the file, or from `data` that came under that name. Raises RecordError."""
    try:
        return game_from_text(read_bytes(path, MAX_TEXT_BYTES) if data is None else data)
    except TextError as error:
        raise RecordError("bad-text", path=path, number=error.line, reason=error.reason) from error
