"""Names as people type them: in any case or width, or as the window shows them in any of its languages."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

# Written by scripts/translations.py, so that commands know the window's words without loading Qt.
SHOWN_NAMES = Path(__file__).with_name("shown_names.json")
# How much of a wrong name an error repeats.
MAX_QUOTED = 40


def split(text: str) -> tuple[str, ...]:
    """The items of a list, each as it was typed."""
    return tuple(part.strip() for part in re.split("[,，、;；]", text) if part.strip())


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def meant(typed: str, choices: Iterable[str]) -> str | None:
    """The one of `choices` that `typed` plainly is."""
    choices, wanted = list(choices), _bare(typed)
    fitting = [choice for choice in choices if _bare(choice) == wanted] or [
        choice for choice in choices if wanted in map(_bare, _shown_names().get(choice, ()))
    ]
    return fitting[0] if len(fitting) == 1 else None


def quoted(typed: str) -> str:
    """In its own script. Only what would not show as itself is escaped."""
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in typed[:MAX_QUOTED]) + "'"


def _bare(text: str) -> str:
    # Players leave off the word for "expansion", with which most of the Chinese names end.
    return re.sub(r"[\s_-]", "", folded(text)).removesuffix("擴充")


@cache
def _shown_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = json.loads(SHOWN_NAMES.read_bytes())
    return names
