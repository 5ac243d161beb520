"""Translation. `scripts/translations.py` collects the literals given to `tr` and `phrase`."""

from __future__ import annotations

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from carcanet import languages
from carcanet import table as tables
from carcanet.languages import ENGLISH, MODEL, LanguageError
from protocol.problems import SENTENCES

# Each in its own language, so that it can be found from any other.
LANGUAGES = {code: heading.name for code, heading in languages.headings().items()}

_present = languages.english()
_installed: list[QTranslator] = []


def tr(text: str, /, **fields: object) -> str:
    """`text` in the present language, with its {fields} filled in. A plural is {count:# tile|# tiles}."""
    return _present.say(text, fields)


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
    return name if _present.capital_nouns else name.lower()


def problem_text(problem: tables.Problem) -> str:
    # The whole table loads the records, which a mistyped address on the start screen need not wait for.
    return tr(SENTENCES.get(problem.code) or tables.PROBLEMS[problem.code], **problem.params)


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


def system_language(locale: QLocale | None = None) -> str:
    served = map(languages.serving, (locale or QLocale.system()).uiLanguages())
    return next(filter(None, served), ENGLISH)


def use_language(language: str) -> str:
    """One of LANGUAGES, or the system's for the empty string. Text already shown does not change.

    If its file is broken, English is used and the complaint is returned.
    """
    global _present
    fonts, complaint = _present.fonts, ""
    try:
        _present = languages.language(language or system_language())
    except LanguageError as error:
        _present = languages.english()
        complaint = f"The language file {error.path} cannot be used: {error.reason}."
    _translate_qt(_present.code)
    if _present.fonts != fonts:
        _prefer_fonts(_present.fonts)
    return complaint


def _translate_qt(code: str) -> None:
    """Its own dialogs and context menus."""
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if code != ENGLISH and (translator := QTranslator()).load(QLocale(code), "qtbase", "_", folder):
        QCoreApplication.installTranslator(translator)
        _installed.append(translator)


def _prefer_fonts(families: list[str]) -> None:
    """For what the system's font lacks. Left alone, Qt may draw Chinese in another region's forms."""
    if isinstance(QApplication.instance(), QApplication):
        font = QApplication.font()
        font.setFamilies([font.family(), *filter(QFontDatabase.hasFamily, families)])
        QApplication.setFont(font)
