"""The window's language, which Qt's own dialogs and the fonts follow."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from carcanet import languages
from carcanet.languages import ENGLISH
from gui.i18n import present_language, use_language

_installed: list[QTranslator] = []


def apply_language(code: str) -> str:
    """The system's for the empty string. Text already shown does not change. Returns any complaint."""
    fonts = present_language().fonts
    complaint = use_language(code or system_language())
    language = present_language()
    _translate_qt(language.code)
    if language.fonts != fonts:
        _prefer_fonts(language.fonts)
    return complaint


def system_language(locale: QLocale | None = None) -> str:
    served = map(languages.serving, (locale or QLocale.system()).uiLanguages())
    return next(filter(None, served), ENGLISH)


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
