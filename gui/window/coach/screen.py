"""The coach's screen. The review runs in other processes, and the screen fills in as it comes."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QProgressBar, QStackedWidget

from carcanet.coach import Mistake
from carcanet.coach.background import BackgroundReview, ReviewFailed
from gui.i18n import tr
from gui.story.coach import lost_text, reason_text
from gui.story.narrator import last_tiles
from gui.turn.scene import Scene
from gui.window.board.board_view import BoardView
from gui.window.coach.boards import TurnBoard
from gui.window.coach.chart import ChanceChart, moment_of
from gui.window.coach.coaching import Coaching
from gui.window.coach.lists import MistakeList, PlayerList
from gui.window.controls.widgets import button, column, framed, label, row, set_role
from gui.window.panels.scoreline import scoreline
from gui.window.shell.screen import Screen, Shell
from gui.words.bots import with_bots_named

_SIDE_WIDTH = 270
# In a lower window the reason is set smaller, and the boards get the room.
_ROOMY_HEIGHT = 560
_NEWS_MS = 100


class CoachScreen(Screen):
    def __init__(self, shell: Shell, coaching: Coaching) -> None:
        super().__init__()
        self._shell, self._coaching, self._seats = shell, coaching, with_bots_named(coaching.record.seats)
        self._shown: object = None
        self.work: BackgroundReview | None = None
        if coaching.player is None:
            coaching.player = self._own_seat()
        self._make_widgets()
        self._lay_out()
        self.first_focus = self.turns if coaching.mistakes else self.players
        self._news = QTimer(self, interval=_NEWS_MS)
        self._news.timeout.connect(self._take_news)
        if not coaching.complete:
            self._start()
        self.refresh()

    def _make_widgets(self) -> None:
        self.close_button = button(tr("Close"), self._shell.go_back)
        self.players, self.turns = PlayerList(self._seats), MistakeList(self._seats)
        self.players.setCurrentItem(self.players.rows[self._coaching.player or 0])
        self.players.currentItemChanged.connect(lambda row: self._choose_player(self.players.rows.index(row)))
        self.turns.currentRowChanged.connect(self._choose_mistake)
        self._chances_title = label(tr("Chance of winning"), "strong", wrap=True)
        self.lost = label(wrap=True)
        self.lost.setToolTip(tr("On average, against the best move that the coach found. Less is better."))
        self.status = label(role="muted", wrap=True)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setMaximumHeight(8)
        self.progress.setAccessibleName(tr("Coach"))
        self.again = button(tr("Try again"), self._start)
        self.again.hide()
        self.carry_on = button(tr("Play on from here…"), self._carry_on)
        self.how = label(tr("Click the chart to see the board at that point."), "muted", wrap=True)
        self.retry = button(tr("Try this turn again…"), self._carry_on, "primary")
        self.play_better = button(tr("Play on from the better move…"), self._play_better)
        self.heading, self.reason = label(role="muted", wrap=True), label(role="heading", wrap=True)
        self.played, self.better = TurnBoard(tr("As played")), TurnBoard(tr("Better move"))
        self.board = BoardView()
        self.board.animated = False
        self.chart = ChanceChart(self._seats)
        self.chart.moment_chosen.connect(self._choose_moment)
        self.chart.mistake_chosen.connect(self._choose_mistake)

    def _lay_out(self) -> None:
        side = framed(
            column(
                row(label(tr("Coach"), "heading"), None, self.close_button),
                self._chances_title,
                self.players,
                self.lost,
                label(tr("Costliest turns"), "strong"),
                self.status,
                self.progress,
                self.again,
                (self.turns, 1),
                self.how,
                self.retry,
                self.play_better,
                self.carry_on,
                margin=10,
                spacing=5,
            )
        )
        side.setFixedWidth(_SIDE_WIDTH)
        self._pair = framed(row((self.played, 1), (self.better, 1), spacing=6), "")
        self._boards = QStackedWidget()
        self._boards.addWidget(self.board)
        self._boards.addWidget(self._pair)
        words = framed(column(self.heading, self.reason, margin=8, spacing=1))
        chart = framed(column(self.chart, margin=4))
        chart.setMaximumHeight(190)
        main = column(words, (self._boards, 7), (chart, 2), spacing=6)
        self.setLayout(row(side, (main, 1), margin=6, spacing=6))

    def _own_seat(self) -> int:
        """The one with the player's name, or else the first person's."""
        name, seats = self._shell.settings.name, self._seats
        return min(range(len(seats)), key=lambda seat: (seats[seat].name != name, bool(seats[seat].bot)))

    # The review

    def _start(self) -> None:
        self.work = BackgroundReview(self._coaching.record, self._coaching.player or 0)
        self._news.start()
        self.refresh()

    def _take_news(self) -> None:
        assert self.work is not None
        try:
            review = self.work.latest()
        except ReviewFailed:
            self._stop()
        else:
            if review is None:
                return
            self._coaching.take(review)
            if review.complete:
                self._shell.guest.spawn(self._coaching.keep)
                self._stop()
        self.refresh()

    def _stop(self) -> None:
        self._news.stop()
        if self.work is not None:
            self.work.stop()
            self.work = None

    def dispose(self) -> None:
        self._stop()

    # Choosing

    def _choose_player(self, player: int) -> None:
        self._coaching.player, self._coaching.rank = player, 0
        self.refresh()

    def _choose_mistake(self, rank: int) -> None:
        if rank >= 0:
            self._coaching.rank = rank
            self.refresh()

    def _choose_moment(self, moment: int) -> None:
        assert self._coaching.review is not None
        self._coaching.rank, self._coaching.move = None, self._coaching.review.moments[moment].move
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._shell.go_back()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        set_role(self.reason, "heading" if self.height() >= _ROOMY_HEIGHT else "strong")

    def _carry_on(self) -> None:
        self._shell.carry_on(self._coaching.position.at(self._move))

    def _play_better(self) -> None:
        if mistake := self._coaching.mistake:
            before = self._coaching.position.at(mistake.move)
            self._shell.carry_on(replace(before, played=before.played.after(list(map(str, mistake.better)))))

    @property
    def _move(self) -> int:
        """How many moves lead to what is on show."""
        coaching = self._coaching
        return coaching.mistake.move if coaching.mistake else coaching.move

    # Showing

    def refresh(self) -> None:
        coaching, move = self._coaching, self._move
        review, mistake, mistakes = coaching.review, coaching.mistake, coaching.mistakes or ()
        assert coaching.player is not None
        self._show_status()
        if (
            shown := (review and len(review.moments), coaching.player, mistakes, mistake, move)
        ) == self._shown:
            return
        self._shown, rank = shown, coaching.rank if mistake else None
        self.turns.show_mistakes(mistakes, rank)
        if review is not None:
            moment = moment_of(review.moments, move)
            self.players.show_chances(review.moments[moment].chances)
            before = tr("Chances before tile {number}", number=review.moments[moment].tile)
            self._chances_title.setText(before if move < coaching.position.moves else tr("Chance of winning"))
            self.chart.show_chances(review.moments, moment, coaching.player, mistakes, rank)
        self._boards.setCurrentWidget(self._pair if mistake else self.board)
        self.retry.setVisible(mistake is not None)
        self.play_better.setVisible(mistake is not None)
        self.carry_on.setVisible(mistake is None)
        self.how.setVisible(mistake is None and review is not None)
        if mistake:
            self._show_mistake(mistake)
        else:
            self._show_position(move)

    def _show_status(self) -> None:
        coaching, working = self._coaching, self.work is not None
        failed, player = not working and not coaching.complete, coaching.player or 0
        if failed:
            text = tr("The coach stopped before it had finished.")
        elif coaching.mistakes is None:
            text = tr("Looking through the game…")
        elif coaching.mistakes or (coaching.review and coaching.review.all_left_out(player)):
            text = ""
        else:
            text = tr("The coach found no costly turn by {who}.", who=self._seats[player].name)
        lost = lost_text(coaching.review, player, self._seats[player].name) if coaching.review else ""
        self.lost.setText(lost)
        self.lost.setVisible(bool(lost))
        self.status.setText(text)
        self.status.setVisible(bool(text))
        self.again.setVisible(failed)
        self.progress.setVisible(working)
        self.progress.setValue(coaching.review.percent if coaching.review else 0)

    def _show_mistake(self, mistake: Mistake) -> None:
        who = self._seats[mistake.player].name
        self.heading.setText(
            tr(
                "{who}, tile {number}. Judged by what could be known then, not by what came next.",
                who=who,
                number=mistake.tile,
            )
        )
        self.reason.setText(reason_text(mistake.why, mistake.player, self._seats))
        for board in (self.played, self.better):
            state = self._coaching.states[mistake.move]
            board.show_turn(mistake, state, self._seats, better=board is self.better)
        # The better move may have been the game's last.
        scene = self.better.board.scene
        self.play_better.setEnabled(scene is not None and scene.state.decision is not None)

    def _show_position(self, move: int) -> None:
        coaching = self._coaching
        state = coaching.states[move]
        self.board.show_scene(
            Scene(state, self._seats, last_tiles(coaching.record.history[:move]), aids=True)
        )
        self.carry_on.setEnabled(state.decision is not None)
        self.heading.setText(scoreline((seat.name for seat in self._seats), state.scores))
        if state.decision is None:
            self.reason.setText(tr("The end of the game"))
        elif move == coaching.position.moves and coaching.record.result:
            self.reason.setText(tr("The game was given up here"))
        elif move == coaching.position.moves:
            self.reason.setText(tr("The game was left unfinished here"))
        else:
            assert coaching.review is not None
            moments = coaching.review.moments
            self.reason.setText(tr("Before tile {number}", number=moments[moment_of(moments, move)].tile))
