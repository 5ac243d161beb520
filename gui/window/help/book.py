"""The rule book: a list of chapters, with those in play first, and the open one."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from carcanet.engine import Setup
from carcanet.expansions import EXPANSIONS
from gui.i18n import tr
from gui.rulebook.chapter import chapters_in_play, emblem_of, title_of
from gui.rulebook.example import BASE
from gui.window.controls.icons import picture_icon
from gui.window.controls.widgets import column, framed, row, scrolling, text_list
from gui.window.help.chapter import chapter_page

_LIST_WIDTH = 210


class RuleBook(QWidget):
    def __init__(self, setup: Setup, chapter: str = BASE) -> None:
        super().__init__()
        self._setup = setup
        self.chapters = text_list(tr("Chapters"))
        self.chapters.setFixedWidth(_LIST_WIDTH)
        self.chapters.setIconSize(QSize(28, 28))
        self.page = scrolling(column())
        self.page.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.page.setAccessibleName(tr("Rules"))
        self._rows: dict[int, str] = {}
        self._list(tr("In this game"), chapters_in_play(setup))
        self._list(tr("Other expansions"), [name for name in EXPANSIONS if name not in setup.expansions])
        self.chapters.currentRowChanged.connect(self._show)
        self.setLayout(row(self.chapters, (self.page, 1)))
        self.turn_to(chapter)

    def turn_to(self, chapter: str) -> None:
        self.chapters.setCurrentRow(next(number for number, name in self._rows.items() if name == chapter))

    def _list(self, heading: str, chapters: list[str]) -> None:
        if chapters:
            item = QListWidgetItem(heading, self.chapters)
            item.setFlags(Qt.ItemFlag.NoItemFlags)
            font = item.font()
            font.setBold(True)
            item.setFont(font)
            item.setSizeHint(QSize(0, 30))
        for name in chapters:
            self._rows[self.chapters.count()] = name
            icon = picture_icon(emblem_of(name), "blue")
            QListWidgetItem(icon, title_of(name), self.chapters)

    def _show(self, number: int) -> None:
        if number in self._rows:
            self.page.setWidget(framed(chapter_page(self._rows[number], self._setup), ""))
