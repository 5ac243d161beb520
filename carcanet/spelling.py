"""Names as people type them: in any case or width, or as the window shows them in any of its languages."""

import json
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from carcanet.languages import headings, sound_languages

# The window's English for each name, written by scripts/translations.py so that commands need not load Qt.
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
        choice for choice in choices if wanted in _spellings(choice)
    ]
    return fitting[0] if len(fitting) == 1 else None


def quoted(typed: str) -> str:
    """In its own script. Only what would not show as itself is escaped."""
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in typed[:MAX_QUOTED]) + "'"


def _bare(text: str) -> str:
    return re.sub(r"[\s_-]", "", folded(text))


@cache
def _spellings(name: str) -> set[str]:
    """Bare, as every language shows it or lets it be typed."""
    found = set()
    for language in sound_languages():
        titles = [language.say(title, {}) for title in _shown_names().get(name, ())]
        for shown in map(_bare, [*titles, *language.also_typed.get(name, ())]):
            found |= {shown, *(shown.removesuffix(_bare(ending)) for ending in language.optional_endings)}
    if name in headings():
        found.add(_bare(headings()[name].name))
    return found - {""}


@cache
def _shown_names() -> dict[str, list[str]]:
    names: dict[str, list[str]] = json.loads(SHOWN_NAMES.read_bytes())
    return names
