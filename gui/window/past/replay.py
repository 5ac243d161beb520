"""Stepping and scrubbing through a saved game."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSlider

from carcanet.records import read_record
from gui.i18n import tr
from gui.story.credits import Credits
from gui.story.evening import thinking_texts
from gui.story.lines import HistoryLine
from gui.story.narrator import Narrator, earlier_tiles, last_tiles
from gui.turn.scene import Scene
from gui.turn.view import stage_of
from gui.window.board.board_view import BoardView
from gui.window.board.stage import StagePanel
from gui.window.controls.widgets import button, column, framed, ground, label, row, scrolling
from gui.window.panels.flights import Flights
from gui.window.panels.history import History
from gui.window.panels.players import PlayersPanel
from gui.window.panels.track import ScoreTrack, needs_track
from gui.window.play.screen import SIDE_WIDTH
from gui.window.shell.files import ask_to_save_board
from gui.window.shell.screen import Screen, Shell

_PLAYING_MS = 450
# The history shows this many moves back, which keeps scrubbing quick.
_MOVES_TOLD = 25
# The height of the buttons and a few lines of history.
_BESIDES_THE_PLAYERS = 240


class Recording:
    """A record with the state after every move. Raises RecordError."""

    def __init__(self, path: Path) -> None:
        self.path, self.record = path, read_record(path)
        agreed = self.record.position
        # In a stopped game, this computer may have taken moves beyond the last undisputed one.
        disputed = [str(turn.move) for turn in self.record.history[agreed.moves :]]
        whole = replace(agreed, played=agreed.played.after(disputed))
        self.states = [game.state.copy() for game in whole.games()]
        record = self.record
        self.credits = Credits(record.seats, record.history, record.credits.__getitem__, record.changes)
        self.position = 0

    def lines(self, narrator: Narrator) -> list[HistoryLine]:
        """Of the latest moves before `position`, and of what the table agreed to among them."""
        changes, lines = self.credits.change_lines(), list[HistoryLine]()
        for move in range(max(0, self.position - _MOVES_TOLD), self.position + 1):
            lines += [line for after, line in changes if after == move]
            if move < self.position:
                turn, players = self.record.history[move], self.credits.players_at(move)
                told = narrator.tell(turn, self.states[move], self.states[move + 1], players)
                lines += self.credits.marked(told, move)
        return lines

    def thinking(self) -> list[float]:
        """Each seat's seconds by `position`. At the end they include those of turns that were taken back."""
        record = self.record
        if self.position == len(record.history):
            return record.thinking
        seconds = [0.0] * len(record.seats)
        for turn, credit in zip(record.history[: self.position], record.credits, strict=False):
            seconds[turn.seat] += credit.seconds
        return seconds


class ReplayScreen(Screen):
    def __init__(self, shell: Shell, recording: Recording) -> None:
        super().__init__()
        self._shell, self._recording = shell, recording
        self._colours = [seat.colour for seat in recording.record.seats]
        self.board, self.track = BoardView(), ScoreTrack()
        self.history = History(self.board)
        self.stage = StagePanel(self.board)
        self.players = PlayersPanel(len(self._colours))
        self.flights = Flights(self, self.board, self.players)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(tr("Move"))
        self.slider.setRange(0, len(recording.record.history))
        self.slider.setValue(recording.position)
        self.slider.valueChanged.connect(self.refresh)
        self.counter = label(role="strong")
        self.counter.setMinimumWidth(140)
        self._clock = QTimer(self, interval=_PLAYING_MS)
        self._clock.timeout.connect(lambda: self._step(1))
        self.back, self.forward = (
            button(tr("Back"), lambda: self._step(-1)),
            button(tr("Forward"), lambda: self._step(1)),
        )
        self.play = button(
            tr("Play"), lambda: self._clock.start() if self.play.isChecked() else self._clock.stop()
        )
        self.play.setCheckable(True)
        self.close_button = button(tr("Close"), shell.go_back)
        save = button(tr("Save picture…"), self._save)
        self.coach = button(tr("Coach"), lambda: shell.open_coach(recording.path))
        self.coach.setToolTip(tr("See where the game was won and lost"))
        self.carry_on = button(
            tr("Play on from here…"), lambda: shell.carry_on(recording.record.position.at(recording.position))
        )
        controls = framed(row(self.back, self.play, self.forward, (self.slider, 1), self.counter, margin=3))
        buttons = column(row(self.close_button, None, save), row(self.coach, (self.carry_on, 1)), spacing=5)
        side = scrolling(
            column(buttons, self.stage, self.players, (framed(column(self.history, margin=4)), 1), spacing=5)
        )
        side.setFixedWidth(SIDE_WIDTH)
        self.setLayout(
            row(
                (column((framed(column(self.board), "rim"), 1), self.track, controls, spacing=5), 1),
                side,
                margin=6,
                spacing=6,
            )
        )
        ground(self, "table")
        self.track.setVisible(needs_track(recording.states[0]))
        self.first_focus = self.slider
        self.refresh()

    def refresh(self) -> None:
        recording, position = self._recording, self.slider.value()
        state, seats, turns = (
            recording.states[position],
            recording.credits.players_at(position),
            recording.record.history[:position],
        )
        events = turns[-1].events if position == recording.position + 1 else None
        if position != recording.position:
            self.board.show_light(None)
        if position < recording.position:
            self.flights.land_all()
        recording.position, narrator = position, Narrator()
        lines = recording.lines(narrator)
        self.board.animated = self._shell.settings.animations
        scene = Scene(
            state,
            seats,
            last_tiles(turns),
            aids=True,
            earlier_tiles=earlier_tiles(turns),
            trail=narrator.trail,
        )
        self.board.show_scene(scene, events)
        self.stage.show_stage(stage_of(state, seats), seats)
        self.players.show_state(state, seats, aids=True)
        self.players.show_thinking(thinking_texts(recording.thinking()))
        self.track.show_state(state, seats)
        self.carry_on.setEnabled(state.decision is not None)
        self.history.clear()
        self.history.add(lines, self._colours)
        self.counter.setText(tr("Move {number} of {count}", number=position, count=self.slider.maximum()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.track.fit_window(self.height())
        self.players.fit_into(self.height() - _BESIDES_THE_PLAYERS)

    def _step(self, moves: int) -> None:
        self.slider.setValue(self.slider.value() + moves)
        if self.slider.value() == self.slider.maximum() and self.play.isChecked():
            self.play.click()

    def _save(self) -> None:
        ask_to_save_board(
            self, self._recording.states[self._recording.position], self._colours, self._shell.notify
        )
