"""Plays the final count on a board, step by step, beside a ranking that follows it."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from carcanet.engine import State
from carcanet.engine.events import Event
from gui.i18n import tr
from gui.story.final_count import CountStep, count_steps, scores_without
from gui.story.lines import HistoryLine
from gui.story.result import Result
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.board.camera import area_of
from gui.window.controls.icons import picture_icon
from gui.window.controls.keys import key_of
from gui.window.controls.theme import theme
from gui.window.controls.widgets import button, column, label, row, scrolling, set_button_text
from gui.window.result.ranking import Ranking

# How long a step stays: the least time, the extra for one worth watching, and for each further line.
_STEP_MS, _WATCHING_MS, _LINE_MS = 1300, 1300, 700
_FEW_POINTS = 3
# By then the board has stopped moving.
_AT_REST_MS = 500
_KEYS: dict[int, str] = {
    **dict.fromkeys((Qt.Key.Key_Right, Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter), "next"),
    **dict.fromkeys((Qt.Key.Key_Left, Qt.Key.Key_Backspace), "previous"),
    **dict.fromkeys((Qt.Key.Key_Escape, Qt.Key.Key_End), "skip"),
    Qt.Key.Key_P: "pause",
}


class _Caption(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._picture, self._words = label(), label(wrap=True)
        self.setLayout(row(self._picture, (self._words, 1)))

    def write(self, line: HistoryLine, colour: str) -> None:
        self._picture.setPixmap(picture_icon(str(line.picture), colour).pixmap(26, 26))
        font = self.font()
        font.setPixelSize(15)
        font.setBold(line.is_score)
        self._words.setFont(font)
        self._words.setText(line.text)


class CountShow(QWidget):
    stepped = Signal()
    """It has gone on to a step that pays."""
    finished = Signal()
    """The last step is over, or the rest was skipped."""

    def __init__(
        self,
        board: BoardView,
        state: State,
        events: Iterable[Event],
        result: Result,
        animated: bool,
    ) -> None:
        """For a finished game. Unless `animated`, it waits to be stepped. Nothing shows before `start`."""
        super().__init__()
        players, self._result = result.players, result
        self._board, self._players, self.animated = board, players, animated
        self._scene = Scene(state, players)
        self.steps = [] if state.decision else count_steps(state, events, players)
        """A game that was given up has none."""
        self.position: int | None = None
        """How many steps have been counted, while it is on."""
        self.ranking = Ranking(result)
        self.counter, self.title = label(role="muted"), label(role="heading", wrap=True)
        self._progress = QProgressBar(textVisible=False, maximum=max(1, len(self.steps)))
        self._progress.setFixedHeight(4)
        self._progress.setAccessibleName(tr("The final count"))
        self._progress.setStyleSheet(
            f"QProgressBar {{ border: none; background: {theme().line} }}"
            f"QProgressBar::chunk {{ background: {theme().accent} }}"
        )
        self._lines = column(spacing=4)
        self._captions: list[_Caption] = []
        self.previous = button(tr("Previous"), lambda: self._step_by_hand(-1))
        self.pause = button(tr("Pause"), lambda: self.play(not self.playing))
        self.next = button(tr("Next"), lambda: self._step_by_hand(1), "primary")
        self.skip = button(tr("Skip to the result"), self.finish)
        self._clock = QTimer(self, singleShot=True)
        self._clock.timeout.connect(self._go_on)
        self._resting = QTimer(self, singleShot=True, interval=_AT_REST_MS)
        self._resting.timeout.connect(self._prepare_next)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("The final count"))
        self.setLayout(
            column(
                (self.ranking, 1),
                self._progress,
                row((self.title, 1), self.counter),
                (scrolling(column(self._lines, None)), 1),
                row((self.previous, 1), (self.pause, 1), (self.next, 1), spacing=4),
                self.skip,
                spacing=6,
            )
        )

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def start(self, position: int = 0, playing: bool = True) -> None:
        self.position = None
        self._board.show_scene(self._scene)
        self._show(position)
        self.play(playing and self.animated)

    def finish(self) -> None:
        if self.position is not None:
            self._clock.stop()
            self.position = None
            self._board.change_light(None)
            self._board.fit()
            self.finished.emit()

    def scores_after(self, position: int) -> list[int]:
        to_come = (award for step in self.steps[position:] for award in step.awards)
        return scores_without(self._scene.state.scores, to_come)

    def _step_by_hand(self, by: int) -> None:
        if self.position is not None:
            self.play(False)
            self._show(max(0, self.position + by))

    def _go_on(self) -> None:
        assert self.position is not None
        self._show(self.position + 1)
        self.play(self.position is not None)

    def play(self, on: bool) -> None:
        self._clock.stop()
        if on and self.position is not None:
            step = self._step
            small = bool(step.awards) and sum(award.points for award in step.awards) <= _FEW_POINTS
            self._clock.start(_STEP_MS + _WATCHING_MS * (not small) + _LINE_MS * (len(step.lines) - 1))
        set_button_text(self.pause, tr("Pause") if self.playing else tr("Play on"))

    @property
    def _step(self) -> CountStep:
        if self.position:
            return self.steps[self.position - 1]
        words = tr("The last tile is down. What is unfinished is counted now, and the fields come last.")
        return CountStep(tr("The final count"), (HistoryLine(0, words, "tile-back"),), None)

    def _show(self, position: int) -> None:
        if position > len(self.steps):
            self.finish()
            return
        onward, self.position = self.position == position - 1, position
        step, scores = self._step, self.scores_after(position)
        before = self.scores_after(max(0, position - 1))
        gains = [now - then for now, then in zip(scores, before, strict=True)]
        self.ranking.show_scores(scores, gains, self.animated and onward)
        self.title.setText(step.title)
        self.counter.setText(
            tr("{number} of {count}", number=position, count=len(self.steps)) if position else ""
        )
        self._progress.setValue(position)
        self.previous.setEnabled(position > 0)
        self._write([*step.lines, *self._new_leader(before, scores)])
        self._board.change_light(step.light)
        if step.light:
            self._board.frame(area_of(step.light))
        else:
            self._board.fit()
        self._resting.start()
        if onward and any(gains):
            self.stepped.emit()

    def _prepare_next(self) -> None:
        for step in self.steps[self.position :][:1] if self.position is not None else ():
            if step.light:
                self._board.expect_light(step.light)

    def _new_leader(self, before: list[int], scores: list[int]) -> list[HistoryLine]:
        was, now = map(self._result.with_scores, (before, scores))
        return [HistoryLine(now.winners[0], words, is_score=True)] if (words := now.new_lead(was)) else []

    def _write(self, lines: Sequence[HistoryLine]) -> None:
        while len(self._captions) < len(lines):
            self._captions.append(_Caption())
            self._lines.addWidget(self._captions[-1])
        for caption, line in zip_longest(self._captions, lines):
            caption.setVisible(line is not None)
            if line is not None:
                caption.write(line, self._players[line.player].colour)
        self.setAccessibleDescription(" ".join([self.title.text(), *(line.text for line in lines)]))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = _KEYS.get(key_of(event))
        if name is None or self.position is None:
            event.ignore()
        # The key that confirmed the last move may still be down.
        elif not event.isAutoRepeat() or event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            getattr(self, name).click()
