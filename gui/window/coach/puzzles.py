"""A costly turn from a past game, to be tried until a move as good as the coach's is found."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut

from carcanet.coach.results import whole_points
from carcanet.engine import Move
from gui.i18n import tr
from gui.story.coach import reason_text
from gui.story.narrator import last_tiles
from gui.turn.composer import Composer
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.coach.boards import TurnBoard
from gui.window.coach.puzzling import Puzzling
from gui.window.controls.keys import HANDLE_KEYS, key_of
from gui.window.controls.widgets import button, column, framed, ground, label, row, set_role
from gui.window.panels.players import PlayersPanel
from gui.window.panels.prompt import PromptBar
from gui.window.shell.screen import Screen, Shell
from gui.window.sound.tones import Sound
from gui.words.bots import with_bots_named

_SIDE_WIDTH = 330


class PuzzleScreen(Screen):
    def __init__(self, shell: Shell, puzzling: Puzzling, go_on: Callable[[], None]) -> None:
        """`go_on` opens the next puzzle."""
        super().__init__()
        self._shell, self.puzzling, self._seats = shell, puzzling, with_bots_named(puzzling.record.seats)
        self.composer = Composer(puzzling.state, self._seats, self._show, self._send)
        self.judging = self._disposed = False
        self._note = ""
        """Why the last click did nothing."""
        self.bar, self.board, self.players = PromptBar(), BoardView(), PlayersPanel(len(self._seats))
        self.verdict = label(role="strong", wrap=True)
        self.played, self.reason = TurnBoard(tr("As played")), label(wrap=True)
        self.played.show_moves(puzzling.state, puzzling.played, puzzling.better, puzzling.why, self._seats)
        self.reason.setText(reason_text(puzzling.why, puzzling.puzzle.player, self._seats))
        self.answer = button(tr("Show the answer"), self._show_answer)
        self.next = button(tr("Next puzzle"), go_on)
        self.close_button = button(tr("Close"), shell.go_back)
        self._lay_out()
        self.bar.handled.connect(self._select)
        self.bar.chosen.connect(self._select)
        self.board.handled.connect(self._select)
        self.board.chosen.connect(lambda target: self._select(target.id))
        self.board.refused.connect(self._explain)
        self.board.missed.connect(lambda cell: self._explain(self.composer.why_not(cell)))
        QShortcut(QKeySequence.StandardKey.Undo, self, partial(self._select, "back"), autoRepeat=False)
        self.first_focus = self.board
        self._show()

    def _lay_out(self) -> None:
        puzzling, puzzle = self.puzzling, self.puzzling.puzzle
        title = tr("Puzzle {number} of {count}", number=puzzling.number + 1, count=len(puzzling.puzzles))
        task = tr(
            "With tile {number} of this game, {who} lost about {points:# point|# points}. "
            "Find the best move.",
            number=puzzle.tile,
            who=self._seats[puzzle.player].name,
            points=whole_points(puzzle.points),
        )
        top = row(label(title, "heading"), None, self.close_button)
        left = label(tr("Tiles left: {count}", count=puzzling.state.tiles_to_lay), "muted")
        self._task = framed(column(label(task, wrap=True), left, None), "")
        self._lesson = framed(column(self.reason, (self.played, 1)), "")
        words = column(
            top, self.verdict, (self._task, 1), (self._lesson, 1), row(self.answer, self.next), margin=10
        )
        side = framed(column(self.players, (framed(words), 1), spacing=5), "")
        side.setFixedWidth(_SIDE_WIDTH)
        table = column(self.bar, (framed(column(self.board), "rim"), 1), spacing=5)
        ground(self, "table")
        self.setLayout(row((table, 1), side, margin=6, spacing=6))
        self.players.show_state(puzzling.state, self._seats, aids=False)
        self.next.setVisible(not puzzling.is_last)

    def dispose(self) -> None:
        self._disposed = True

    def _show(self) -> None:
        puzzling, composer = self.puzzling, self.composer
        scene = Scene(puzzling.state, self._seats, last_tiles(puzzling.record.history), aids=True)
        scene = composer.dress(scene)
        self.board.show_scene(replace(scene, targets=(), handles=()) if self._is_over else scene)
        heading, detail = composer.words
        self.bar.hold(composer.draft.tile, composer.draft.turns)
        if self._is_over:
            heading, detail = self._verdict(), ""
        self.bar.say(heading, self._note or detail, urgent=not self._is_over)
        if self._is_over:
            self.bar.offer((), ())
        else:
            self.bar.offer(composer.choices, composer.handles, composer.confirming, composer.not_open)
        self.verdict.setText(self._verdict())
        # The bar says the verdict once the move can no longer be changed.
        self.verdict.setVisible(bool(self.verdict.text()) and not self._is_over)
        # Any sooner, the lesson would give the answer away. On a small screen it needs all the side.
        taught = puzzling.solved or puzzling.answer_seen
        self._task.setVisible(not taught)
        self.players.setVisible(not taught)
        self._lesson.setVisible(taught)
        set_role(self.next, "primary" if puzzling.solved else "")
        self._note = ""

    @property
    def _is_over(self) -> bool:
        """Whether the move on the board can no longer be changed."""
        return self.judging or self.puzzling.solved

    def _verdict(self) -> str:
        puzzling = self.puzzling
        if self.judging:
            return tr("Thinking…")
        if puzzling.behind is None:
            return tr("The coach's move is on the large board.") if puzzling.answer_seen else ""
        if puzzling.solved:
            return tr("Solved! That is as good as the coach's move.")
        points = whole_points(puzzling.behind)
        return tr("Not yet: a move is about {points:# point|# points} better. Try again.", points=points)

    def _select(self, id_: str) -> None:
        if not self._is_over:
            self.composer.select(id_, self.board.pointed and self.board.pointed.move.cell)

    def _explain(self, why: str) -> None:
        self._note = why
        self._show()

    def _send(self, moves: list[Move]) -> None:
        self.judging = True
        self._show()
        self._shell.guest.spawn(partial(self._judge, moves))

    async def _judge(self, moves: list[Move]) -> None:
        await self.puzzling.judge(moves)
        if not self._disposed:
            self.judging = False
            if self.puzzling.solved:
                self._shell.play_sound(Sound.SCORE)
            else:
                self.composer = Composer(self.puzzling.state, self._seats, self._show, self._send)
            self._show()

    def _show_answer(self) -> None:
        puzzling = self.puzzling
        if not self.judging:
            puzzling.answer_seen, puzzling.behind, puzzling.solved = True, None, False
            self.composer.suggest(puzzling.better)
            if cell := self.composer.draft.cell:
                self.board.point_out(cell)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_of(event)
        if key == Qt.Key.Key_Escape:
            self._shell.go_back()
        elif key in HANDLE_KEYS and not event.isAutoRepeat():
            self._select(HANDLE_KEYS[key])
        else:
            event.ignore()
