"""The languages: each is one file in `translations/`, described in docs/translating.md. Needs no Qt."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

FOLDER = Path(__file__).with_name("translations")
# The language of the source, and so of whatever is not translated.
ENGLISH = "en"
# What a file's "by" says when no person wrote it.
MODEL = "an AI model"
# The largest is about 200 kB.
MAX_FILE_BYTES = 1 << 22
_TEXT, _TEXTS = "text in quotes", 'a list such as ["…", "…"]'
# Every key of a file, with what it has to be and its default.
_KEYS: dict[str, tuple[str, Any]] = {
    "name": (_TEXT, ""),
    "by": (_TEXT, ""),
    "locales": (_TEXTS, []),
    "plural": (_TEXT, "n != 1"),
    "capital_nouns": ("true or false", False),
    "fonts": (_TEXTS, []),
    "optional_endings": (_TEXTS, []),
    "also_typed": ('a table such as {"all": ["…"]}', {}),
    "phrases": ('a table such as {"Quit": "…"}', {}),
}


class LanguageError(ValueError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path}: {reason}")
        self.path, self.reason = path, reason


class Heading(NamedTuple):
    """Enough to offer a language, and to tell whether it is the system's."""

    name: str
    by: str
    locales: list[str]


class Language:
    def __init__(self, code: str, data: dict[str, Any]) -> None:
        self.code = code
        data = {key: default for key, (_, default) in _KEYS.items()} | data
        self._plural: str = data["plural"]
        self.phrases: dict[str, str] = data["phrases"]
        self.capital_nouns: bool = data["capital_nouns"]
        self.fonts: list[str] = data["fonts"]
        self.optional_endings: list[str] = data["optional_endings"]
        self.also_typed: dict[str, list[str]] = data["also_typed"]
        # Each phrase is checked when it is first shown, since a start screen shows very few.
        self._fillers: dict[str, Callable[[Mapping[str, object]], str]] = {}

    def say(self, text: str, fields: Mapping[str, object]) -> str:
        """`text` with its fields filled in: in this language, or in English for want of a translation."""
        if (fill := self._fillers.get(text)) is None:
            fill = self._fillers[text] = self._filler(text)
        return fill(fields)

    def _filler(self, text: str) -> Callable[[Mapping[str, object]], str]:
        translation = self.phrases.get(text)
        if translation and translation.strip() and not flaw(text, translation):
            text = translation
        elif self.code != ENGLISH:
            return english()._filler(text)
        if "|" not in text:
            return text.format_map
        plurals = _Plurals(_plural_rule(self._plural))
        return lambda fields: plurals.vformat(text, (), fields)


class _Plurals(Formatter):
    """Fills in {count:# tile|# tiles}."""

    def __init__(self, rule: Callable[[int], int]) -> None:
        self._rule = rule

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" not in format_spec:
            return format(value, format_spec)
        forms = format_spec.split("|")
        form = forms[-1]
        # A number may come already written out, with its sign.
        with suppress(ValueError, IndexError, ZeroDivisionError):
            form = forms[self._rule(int(str(value).lstrip("+-−")))]
        return form.replace("#", str(value))


def flaw(text: str, translation: str) -> str:
    """Why `translation` cannot stand for `text`, if it cannot."""
    try:
        ours, theirs = _fields(text), _fields(translation)
    except ValueError:
        return "its braces do not pair up"
    if {name for name, _ in theirs} != (names := {name for name, _ in ours}):
        return "its fields must be " + (" ".join(f"{{{name}}}" for name in sorted(names)) or "none")
    for name, form in sorted(theirs - ours):
        if form and ("|" not in form or "{" in form):
            return f"{{{name}}} must stand alone or have plural forms, as in {{{name}:# tile|# tiles}}"
    return ""


def _fields(text: str) -> set[tuple[str, str]]:
    return {
        (f"{name}!{conversion}" if conversion else name, form or "")
        for _, name, form, conversion in Formatter().parse(text)
        if name is not None
    }


@cache
def headings() -> dict[str, Heading]:
    """By code, English first. A broken file goes by its code, and says what is wrong when it is chosen."""
    # macOS leaves hidden twins of files on a USB stick.
    codes = sorted(path.stem for path in FOLDER.iterdir() if path.suffix == ".json" and path.name[0] != ".")
    return {code: _heading(code) for code in sorted(codes, key=lambda code: code != ENGLISH)}


def _heading(code: str) -> Heading:
    data = {}
    with suppress(LanguageError):
        data = read(FOLDER / f"{code}.json")
    return Heading(data.get("name", code), data.get("by", ""), [*data.get("locales", ()), code])


@cache
def language(code: str) -> Language:
    return Language(code, read(FOLDER / f"{code}.json"))


def english() -> Language:
    """It can do without its file, as its phrases are those of the source."""
    with suppress(LanguageError):
        return language(ENGLISH)
    return Language(ENGLISH, {})


def sound_languages() -> list[Language]:
    found = []
    for code in headings():
        with suppress(LanguageError):
            found.append(language(code))
    return found


def serving(locale: str) -> str | None:
    """The language that comes closest to a locale such as de-AT, zh-Hant-HK or pt_BR.UTF-8."""
    first, *rest = _subtags(locale)
    served = {tuple(_subtags(each)): code for code, heading in headings().items() for each in heading.locales}
    # A script comes before a region, and counts for more.
    closest = [(first, *rest), *((first, subtag) for subtag in rest), (first,)]
    return next((served[each] for each in closest if each in served), None)


def _subtags(locale: str) -> list[str]:
    return re.split("[-_]", locale.strip().lower().partition(".")[0])


def read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        if len(content) > MAX_FILE_BYTES:
            raise ValueError(f"it is larger than {MAX_FILE_BYTES >> 20} MB")
        return _checked(json.loads(content))
    except OSError as error:
        raise LanguageError(path, error.strerror or str(error)) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise LanguageError(path, f"line {line} is not UTF-8; save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise LanguageError(path, f"it is not JSON at {place} ({error.msg})") from error
    except (ValueError, RecursionError) as error:
        raise LanguageError(path, str(error)) from error


def _checked(data: object) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise ValueError("it must be one table, {…}")
    for key, value in data.items():
        if key not in _KEYS:
            raise ValueError(f"{key[:40]!r} is no key; the keys are {', '.join(_KEYS)}")
        if not _is_like(value, key):
            raise ValueError(f'"{key}" must be {_KEYS[key][0]}')
    if not data.get("name", "").strip():
        raise ValueError('it needs a "name", such as "Deutsch"')
    for text, translation in data.get("phrases", {}).items():
        if not isinstance(translation, str | None):
            raise ValueError(f"the translation of {text[:40]!r} must be {_TEXT}")
    try:
        if "plural" in data:
            _plural_rule(data["plural"])
    except (ValueError, SyntaxError) as error:
        raise ValueError('"plural" must be a formula in n, such as "n != 1"') from error
    return data


def _is_like(value: Any, key: str) -> bool:
    def texts(value: object) -> bool:
        return isinstance(value, list) and all(isinstance(each, str) for each in value)

    kind = type(_KEYS[key][1])
    if kind is list:
        return texts(value)
    return isinstance(value, kind) and (key != "also_typed" or all(map(texts, value.values())))


@cache
def _plural_rule(formula: str) -> Callable[[int], int]:
    return c2py(formula)
