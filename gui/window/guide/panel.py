"""What the tutor says, and what to do next."""

from collections.abc import Sequence

from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QFrame

from gui.window.controls.widgets import clear, column, figure_icon, framed, label, row, scrolling, set_role

# On a panel lower than this, as at 150%, the words are smaller so that they need no scrolling.
_ROOMY = 400
_LARGE, _SMALL = 16, 14


class TutorPanel(QFrame):
    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        set_role(self, "card")
        self.words, self.task = label(wrap=True), label(role="strong", wrap=True)
        self._picture, self._scores = label(), column(spacing=4)
        self._task_box = framed(row(self._picture, (self.task, 1), margin=8), "alert")
        portrait = label()
        portrait.setPixmap(figure_icon("follower", colour).pixmap(44, 44))
        self._speaker = framed(row(portrait, (label(name, "heading"), 1)), "")
        self.page = scrolling(
            column(self._speaker, self.words, self._scores, self._task_box, None, spacing=10)
        )
        self.setLayout(column(self.page, margin=10))
        self.page.verticalScrollBar().rangeChanged.connect(self._keep_task_in_view)
        self._begun = False

    def say(self, words: str, scores: Sequence[tuple[str, str]]) -> None:
        """Each score is a line of the history, and its player's colour."""
        self.words.setText(words)
        self.page.verticalScrollBar().setValue(0)
        clear(self._scores)
        for text, colour in scores:
            figure = label()
            figure.setPixmap(figure_icon("follower", colour).pixmap(24, 24))
            line = framed(row(figure, (label(text, "strong", wrap=True), 1)), "")
            self._scores.addWidget(line)

    def ask(self, task: str, picture: QPixmap | None = None, *, begun: bool = False) -> None:
        """Once the learner has `begun`, the task matters more than the words above it."""
        self._begun = begun
        self.task.setText(task)
        self._task_box.setVisible(bool(task))
        self._picture.setPixmap(picture or QPixmap())
        self._picture.setVisible(picture is not None)
        self._keep_task_in_view()

    def _keep_task_in_view(self) -> None:
        if self._begun:
            bar = self.page.verticalScrollBar()
            bar.setValue(bar.maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = _LARGE if self.height() >= _ROOMY else _SMALL
        self._speaker.setVisible(size == _LARGE)
        for text in (self.words, self.task):
            text.setStyleSheet(f"font-size: {size}px")
