"""A text game's lines, however they were typed and saved."""

import json
import re
import unicodedata
from dataclasses import dataclass

from protocol.wire.text import plain

TEXT_FORMAT = 1
FIRST_LINE = "carcanet game"
# In place of the seed of a game whose draws are all written out.
NO_SEED = "sealed"
# The longest game with every expansion, with its comments and in UTF-16, takes under 200 KiB.
MAX_TEXT_BYTES = 2 * 1024 * 1024
MAX_LINE_CHARS = 1000
_MAX_QUOTED = 60
_SETTING = re.compile(r"([^\W\d_]+(?:\s+[^\s:：]+){0,2}?)\s*[:：](.*)", re.DOTALL)
_SETTINGS = (
    "name",
    "date",
    "expansions",
    "rules",
    "set",
    "revision",
    "seed",
    "tiles",
    "player",
    "shuffle",
    "finish",
)
_LOOKALIKES = str.maketrans({"、": ",", "−": "-", "–": "-", "。": "."})


class TextError(ValueError):
    """A text is no game. Its own text is one sentence for the user, and `line` counts from 1."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {plain(reason)}")
        self.line, self.reason = line, plain(reason)


@dataclass(frozen=True)
class TextLine:
    number: int
    # A setting's name, or "" for a move. Only `player` has more words.
    words: tuple[str, ...]
    # In lower case and plain width, without its comment.
    value: str
    # As it was typed, for a name.
    verbatim: str

    @property
    def setting(self) -> str:
        return self.words[0] if self.words else ""

    @property
    def verb(self) -> str:
        return "" if self.words else self.value.partition(" ")[0]

    @property
    def quoted(self) -> str:
        return f"'{self.verbatim[:_MAX_QUOTED]}'"


def decode_text(data: bytes) -> str:
    if len(data) > MAX_TEXT_BYTES:
        raise TextError(1, f"a game has at most {MAX_TEXT_BYTES} bytes")
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        raise TextError(line, "this is neither UTF-8 nor UTF-16; save the file as UTF-8") from error


def read_lines(text: str) -> list[TextLine]:
    """Those after the first, which names the format, without blank ones and comments."""
    if len(text) > MAX_TEXT_BYTES:
        raise TextError(1, f"a game has at most {MAX_TEXT_BYTES} bytes")
    lines = []
    for number, typed in enumerate(re.split(r"\r\n|\r|\n", text.lstrip("\ufeff")), 1):
        if len(typed) > MAX_LINE_CHARS:
            raise TextError(number, f"a line has at most {MAX_LINE_CHARS} characters")
        found = _SETTING.fullmatch(typed.strip())
        words = tuple(_tidy(found[1]).split()) if found else ()
        if found and words and words[0] in _SETTINGS:
            lines.append(TextLine(number, words, _tidy(found[2]), found[2].strip()))
        elif found and re.fullmatch(r"[^\W\d]+", found[1].replace(" ", "")):
            raise TextError(
                number, f"'{found[1][:_MAX_QUOTED]}' is no setting; choose from {', '.join(_SETTINGS)}"
            )
        # Marks of a code block come along when a game is copied from a bug report.
        elif (value := _tidy(typed)) and not value.startswith("```"):
            lines.append(
                TextLine(number, (), re.sub(r"^\d+[.)] ?", "", value), re.split("[#＃]", typed)[0].strip())
            )
    first = re.fullmatch(rf"{FIRST_LINE} ?(\d{{1,9}})", lines[0].value) if lines else None
    if not first:
        raise TextError(lines[0].number if lines else 1, f"a game begins with '{FIRST_LINE} {TEXT_FORMAT}'")
    if int(first[1]) != TEXT_FORMAT:
        reason = (
            f"this is text format {int(first[1])}, and this version of Carcanet reads format {TEXT_FORMAT}"
        )
        raise TextError(lines[0].number, reason)
    return lines[1:]


def read_seed(line: TextLine) -> bytes:
    try:
        return bytes.fromhex(line.value.replace(" ", ""))
    except ValueError as error:
        raise TextError(line.number, f"a seed is pairs of hex digits, and {line.quoted} is not") from error


def _tidy(typed: str) -> str:
    text = unicodedata.normalize("NFKC", typed).translate(_LOOKALIKES).partition("#")[0].lower()
    return re.sub(r" ?([,:=]) ?", r"\1", " ".join(text.split()))
