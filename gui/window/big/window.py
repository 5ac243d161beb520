"""The big screen's window. It follows the main window's event, or else its table."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QComboBox, QWidget

from carcanet.event import Event
from carcanet.table import Table
from gui.i18n import tr
from gui.story.big_screen import LISTS, Programme, invitation, live_tables
from gui.story.event import event_view
from gui.window.big.boards import Boards
from gui.window.big.lettering import AMBER, FAINT, GROUND, MIDDLE, RIGHT, across, down, letter
from gui.window.big.poster import Poster
from gui.window.controls.full_screen import FULL_SCREEN_KEY, toggle_full_screen
from gui.window.controls.widgets import button, framed, row
from gui.window.shell.screen import Shell

_TICK_MS = 250
_FIRST_SIZE = (1280, 720)


class BigScreen(QWidget):
    def __init__(self, shell: Shell, subject: Callable[[], Event | Table | None]) -> None:
        super().__init__()
        self._shell, self._subject = shell, subject
        self._event: Event | None = None
        self._heading = ("", "")
        self._ticks, self._programme = 0, Programme()
        self.boards, self.poster = Boards(), Poster()
        self.showing = QComboBox()
        self.showing.setAccessibleName(tr("Big screen"))
        self.showing.addItems([tr("Each in turn"), tr("Boards"), tr("Pairings and standings")])
        self.showing.activated.connect(self.refresh)
        self.full = button(tr("Full screen"), lambda: toggle_full_screen(self))
        self._controls = framed(row(self.showing, self.full), "")
        for part in (self.boards, self.poster, self._controls):
            part.setParent(self)
        QShortcut(QKeySequence(FULL_SCREEN_KEY), self, lambda: toggle_full_screen(self))
        QShortcut(QKeySequence(Qt.Key.Key_Escape), self, self.showNormal)
        self.setWindowTitle(f"{tr('Big screen')} – Carcanet")
        self.resize(*_FIRST_SIZE)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)

    def open_beside(self, main: QWidget) -> None:
        """It fills a projector, if there is one."""
        others = [screen for screen in QGuiApplication.screens() if screen is not main.screen()]
        if others and not self.isVisible():
            self.setScreen(others[0])
            self.setGeometry(others[0].geometry())
            self.showFullScreen()
        self.show()
        self.raise_()
        self._timer.start()
        self.refresh()

    def refresh(self) -> None:
        subject = self._subject()
        self._watch(subject if isinstance(subject, Event) else None)
        if isinstance(subject, Event) and subject.state:
            heading, tables = self._follow(subject)
        else:
            heading, tables = ("", ""), [subject] if isinstance(subject, Table) and subject.game else []
            self.boards.enlarged = None
        self.boards.show_tables(tables, self._shell.settings.animations)
        self.boards.setVisible(bool(tables))
        self.poster.setVisible(any(heading) and not tables)
        self.showing.setVisible(any(heading))
        self._controls.setVisible(not self.isFullScreen())
        if heading != self._heading or not (tables or any(heading)):
            self._heading = heading
            self.update()
        self._arrange()

    def _follow(self, event: Event) -> tuple[tuple[str, str], list[Table]]:
        """The heading, and the tables to show now. With none, it is the poster's turn."""
        showing = self.showing.currentIndex()
        tables, page = self._programme.now(event, self._ticks * _TICK_MS / 1000, showing)
        if self.boards.enlarged not in live_tables(event) or showing == LISTS:
            self.boards.enlarged = None
        view = event_view(event, None)
        self.poster.show_event(view, invitation(event), page)
        return (view.name, view.stage), [self.boards.enlarged] if self.boards.enlarged else tables

    def _watch(self, event: Event | None) -> None:
        if self._event:
            self._event.tables.big_screens.discard(self)
        self._event = event
        if event:
            event.tables.big_screens.add(self)

    def _tick(self) -> None:
        self._ticks += 1
        self.refresh()

    def _parts(self) -> list[QRectF]:
        """For the heading, and for the rest."""
        margin = self.height() / 50
        inside = self.rect().toRectF().adjusted(margin, margin, -margin, -margin)
        return down(inside, 1, 12, gap=margin) if any(self._heading) else [QRectF(), inside]

    def _arrange(self) -> None:
        for part in (self.boards, self.poster):
            part.setGeometry(self._parts()[1].toRect())
        self._controls.adjustSize()
        self._controls.move(
            self.width() - self._controls.width() - 8, self.height() - self._controls.height() - 8
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        heading, rest = self._parts()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), GROUND)
            if any(self._heading):
                name, stage = across(heading, 3, 2)
                letter(painter, name, self._heading[0], 0.75)
                letter(painter, stage, self._heading[1], 0.75, AMBER, RIGHT)
            elif not self.boards.shown:
                words = tr("A game or an event appears here once it starts.")
                letter(painter, rest, words, 0.05, FAINT, MIDDLE)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._timer.stop()
        self._watch(None)
        self.boards.enlarged = None
        self.boards.show_tables([], False)
