"""Translation. `scripts/translations.py` collects the literals given to `tr` and `phrase`."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from carcanet import table as tables
from protocol.problems import SENTENCES

CONTEXT = "carcanet"
CATALOGUES = Path(__file__).parent / "translations"
# Each in its own language, so that it can be found from any other.
LANGUAGES = {"en": "English", "zh_TW": "繁體中文"}

_installed: list[QTranslator] = []


def tr(text: str, /, **fields: object) -> str:
    """`text` in the present language, with its {fields} filled in."""
    return QCoreApplication.translate(CONTEXT, text).format(**fields)


def phrase(text: str) -> str:
    """Marks a literal in a table, to be given to `tr` when it is shown."""
    return text


def listed(items: list[str]) -> str:
    return tr(", ").join(items)


def problem_text(problem: tables.Problem) -> str:
    # The whole table loads the records, which a mistyped address on the start screen need not wait for.
    return tr(SENTENCES.get(problem.code) or tables.PROBLEMS[problem.code], **problem.params)


def system_language(locale: QLocale | None = None) -> str:
    for name in (locale or QLocale.system()).uiLanguages():
        language = QLocale(name).language()
        if language in (QLocale.Language.Chinese, QLocale.Language.Cantonese):
            return "zh_TW"
        if language == QLocale.Language.English:
            break
    return "en"


def use_language(language: str) -> None:
    """One of LANGUAGES, or the system's for the empty string. Text already shown does not change."""
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    language = language or system_language()
    qt_catalogues = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ((CONTEXT, str(CATALOGUES)), ("qtbase", qt_catalogues)):
        translator = QTranslator()
        if translator.load(f"{name}_{language}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
