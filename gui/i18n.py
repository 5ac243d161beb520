"""Translation. `scripts/translations.py` collects the literals given to `tr` and `phrase`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from carcanet import languages
from carcanet import table as tables
from carcanet.event.problems import SENTENCES as EVENT_SENTENCES
from carcanet.languages import MODEL, Language, LanguageError
from protocol.problems import SENTENCES

# Each in its own language, so that it can be found from any other.
LANGUAGES = {code: heading.name for code, heading in languages.headings().items()}


_viewers_language: ContextVar[Language] = ContextVar("language")
_widgets_language = languages.english()


def tr(text: str, /, **fields: object) -> str:
    """`text` in the present language, with its {fields} filled in. A plural is {count:# tile|# tiles}."""
    return present_language().say(text, fields)


def phrase(text: str) -> str:
    """Marks a literal in a table, to be given to `tr` when it is shown."""
    return text


def listed(items: list[str]) -> str:
    return tr(", ").join(items)


def all_of(names: list[str]) -> str:
    """For the middle of a sentence, as in "Ann, Bo and Cy"."""
    return tr("{some} and {last}", some=listed(names[:-1]), last=names[-1]) if names[1:] else listed(names)


def within_sentence(name: str) -> str:
    """A translated name as it is written in the middle of a sentence."""
    return name if present_language().capital_nouns else name.lower()


def problem_text(problem: tables.Problem) -> str:
    # The whole table loads the records, which a mistyped address on the start screen need not wait for.
    sentence = SENTENCES.get(problem.code) or EVENT_SENTENCES.get(problem.code)
    return tr(sentence or tables.PROBLEMS[problem.code], **problem.params)


def translators() -> list[str]:
    """Who wrote the translations, a line for each writer."""
    written: dict[str, list[str]] = {}
    for heading in languages.headings().values():
        if heading.by:
            written.setdefault(heading.by, []).append(heading.name)
    return [
        tr("{languages}: written by an AI model", languages=listed(names))
        if who == MODEL
        else tr("{languages}: written by {who}", languages=listed(names), who=who)
        for who, names in written.items()
    ]


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Within it, and only in this thread or task, all that is said is in one viewer's language."""
    token = _viewers_language.set(language)
    try:
        yield
    finally:
        _viewers_language.reset(token)


def present_language() -> Language:
    return _viewers_language.get(_widgets_language)


def use_language(code: str) -> str:
    """Sets the language outside `speaking`, which is that of the window's own widgets.

    If its file is broken, English is used and the complaint is returned.
    """
    global _widgets_language
    try:
        _widgets_language = languages.language(code)
    except LanguageError as error:
        _widgets_language = languages.english()
        return f"The language file {error.path} cannot be used: {error.reason}."
    return ""
