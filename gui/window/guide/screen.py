"""The guided game on screen: the table's own board and prompt bar, with the tutor beside them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Self

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPixmap, QShortcut

from carcanet import table as tables
from carcanet.engine import Move
from carcanet.engine.events import Event, Laid, WentHome
from carcanet.expansions import make_setup
from gui.art import tile_pixmap
from gui.board.light import Light, light_feature
from gui.board.targets import Target
from gui.guide.lessons import LESSONS
from gui.guide.progress import BEGINNINGS, COUNT, FAREWELL, LEARNER, MISTAKES, TUTOR, GuideProgress, Need
from gui.i18n import tr
from gui.rulebook.example import COLOURS, ExamplePlayer
from gui.story.lines import award_line
from gui.story.result import by_scores
from gui.turn.composer import Composer
from gui.turn.scene import Scene
from gui.window.board.camera import bounds
from gui.window.controls.guard import Guard
from gui.window.controls.keys import HANDLE_KEYS, key_of
from gui.window.controls.widgets import button, column, framed, ground, row, set_button_text
from gui.window.guide import instructions
from gui.window.guide.board import GuidedBoard
from gui.window.guide.panel import TutorPanel
from gui.window.panels.flights import Flights
from gui.window.panels.players import PlayersPanel
from gui.window.panels.prompt import PromptBar
from gui.window.result.celebration import Confetti, WinnersBanner
from gui.window.result.count import CountShow
from gui.window.shell.screen import Screen, Shell
from gui.window.sound.tones import Sound
from gui.words.names import BOTS

_SIDE_WIDTH, _MODEL_TILE = 330, 64


class GuideScreen(Screen):
    def __init__(self, shell: Shell, progress: GuideProgress) -> None:
        super().__init__()
        self._shell, self.progress = shell, progress
        names = (shell.settings.name or tables.default_player(), tr("Tutor"))
        self._sides = [ExamplePlayer(name, colour) for name, colour in zip(names, COLOURS, strict=True)]
        self.composer: Composer | None = None
        self._note = ""
        """Why the last click did nothing."""
        self.bar, self.board, self.tutor = PromptBar(), GuidedBoard(), TutorPanel(*self._sides[TUTOR])
        self.players = PlayersPanel(len(self._sides))
        self.flights = Flights(self, self.board, self.players)
        titles = [*(tr(lesson.title) for lesson in LESSONS), tr("Final count")]
        self.lessons = [
            button(title, partial(self._go_to, first))
            for title, first in zip(titles, (*BEGINNINGS, COUNT), strict=True)
        ]
        self.back = button(tr("Go back"), lambda: self._go_to(progress.number - 1))
        self.next = button("", self._go_on, "primary")
        self.show_me = button(tr("Show me"), self._show_the_way)
        self.leave = button(tr("Leave"), shell.go_back)
        over = GuideProgress(FAREWELL)
        result = by_scores(self._sides, over.state.rules.setup, over.state.scores)
        self.count = CountShow(self.board, over.state, over.events, result, shell.settings.animations)
        self.banner = WinnersBanner(result, self.count.scores_after(0))
        self.confetti = Confetti(self.board)
        self._lay_out()
        self.count.stepped.connect(lambda: self._shell.play_sound(Sound.SCORE))
        self.count.finished.connect(lambda: self._go_to(FAREWELL))
        self.bar.handled.connect(self._handle)
        self.board.handled.connect(self._handle)
        self.board.chosen.connect(self._choose)
        self.board.refused.connect(self._explain)
        self.board.missed.connect(lambda cell: self.composer and self._explain(self.composer.why_not(cell)))
        self.board.tapped.connect(self._point_to_next)
        self.next.installEventFilter(self)
        QShortcut(QKeySequence.StandardKey.Undo, self, partial(self._handle, "back"), autoRepeat=False)
        self.board.animated = shell.settings.animations
        self._begin_step()

    def _lay_out(self) -> None:
        ground(self, "table")
        ground(self.count, "card")
        self.count.setContentsMargins(8, 8, 8, 8)
        for tab in (*self.lessons, self.leave):
            tab.setStyleSheet("padding: 3px 10px")
        for tab in self.lessons:
            tab.setCheckable(True)
        buttons = row(self.back, None, (self.show_me, 50), (self.next, 50), spacing=5)
        self._side = framed(column(self.players, (self.tutor, 1), buttons, spacing=5), "")
        for side in (self._side, self.count):
            side.setFixedWidth(_SIDE_WIDTH)
        table = column(self.bar, self.banner, (framed(column(self.board), "rim"), 1), spacing=5)
        top = row(*self.lessons, None, self.leave, spacing=3)
        self.setLayout(
            column(top, (row((table, 1), self._side, self.count, spacing=6), 1), margin=6, spacing=5)
        )

    def refresh(self) -> None:
        self.board.animated = self.count.animated = self._shell.settings.animations

    def take_over(self, old: Self) -> None:
        if self.progress.number == COUNT:
            self.count.start(old.count.position or 0, playing=False)

    def dispose(self) -> None:
        self.composer = None
        self.count.play(False)

    # From step to step

    def _go_to(self, number: int) -> None:
        onward = number == self.progress.number + 1
        self.progress.go_to(number)
        self.flights.land_all()
        self._begin_step(self.progress.news if onward else None)
        self.first_focus.setFocus()
        Guard.of(self).hold()
        if onward and number == FAREWELL:
            self._shell.play_sound(Sound.WIN)
            if self._shell.settings.animations:
                self.confetti.throw(self.banner.colours)
        elif onward and any(isinstance(event, Laid) for event in self.progress.news):
            self._shell.play_sound(Sound.SCORE if self.progress.awards else Sound.TILE)

    def _go_on(self) -> None:
        if self.progress.number == FAREWELL:
            self._play_for_real()
        elif not self.composer:
            self._go_to(self.progress.number + 1)

    def _begin_step(self, events: Sequence[Event] | None = None) -> None:
        progress, self._note, self.composer = self.progress, "", None
        if progress.wanted:
            self.composer = Composer(progress.state, self._sides, self._on_draft, self._send)
            self.composer.work = progress.work or self.composer.work
        for number, tab in enumerate(self.lessons):
            tab.setChecked(number == progress.lesson)
        counting = progress.number == COUNT
        self.count.play(False)
        self.confetti.stop()
        wanted = {
            self.count: counting,
            self._side: not counting,
            self.bar: progress.number < COUNT,
            self.banner: progress.number == FAREWELL,
        }
        # Hiding comes first, or the window would grow to hold both.
        for part in sorted(wanted, key=wanted.__getitem__):
            part.setVisible(wanted[part])
        self.first_focus = self.count if counting else self.board
        if counting:
            self.board.aim = self.board.ghost = None
            # It waits to be stepped, since all of it is new to a learner.
            self.count.start(playing=False)
            return
        self.back.setEnabled(progress.number > 0)
        self.next.setVisible(not self.composer)
        set_button_text(self.next, tr("Play an easy bot") if progress.number == FAREWELL else tr("Next"))
        self.players.show_state(progress.shown_state, self._sides, aids=False)
        scores = [(award_line(award, self._sides).text, COLOURS[award.player]) for award in progress.awards]
        self.tutor.say(self._words(), scores)
        self._show_move(events)
        self.board.fit()
        if not self.composer:
            # No room is needed for the cells around the tiles.
            self.board.frame(bounds(progress.state.board.tiles))

    def _words(self) -> str:
        progress = self.progress
        if progress.step:
            return tr(progress.step.text, **progress.facts)
        return tr(
            "You won, {yours} to {mine}. Now you know the whole game!\n\nIn a real one the tiles come by "
            "chance, and every choice is yours. Hint suggests a move, and F1 opens the rules.",
            yours=progress.state.scores[LEARNER],
            mine=progress.state.scores[TUTOR],
        )

    def _play_for_real(self) -> None:
        shell = self._shell
        table = tables.Table.local(self._sides[LEARNER].name, setup=make_setup(), options=shell.options)
        table.lobby.add_bot("easy", tr(BOTS["easy"]))
        table.lobby.start()
        shell.sit(table)

    # What is shown

    def _light(self) -> Light | None:
        progress, step = self.progress, self.progress.step
        if not (step and step.about):
            return None
        draft = self.composer.draft if self.composer else None
        # With the tile on trial, so that the light spreads to it.
        state = draft.state if draft else progress.state
        spots = state.board.feature(step.about).spots
        gone = [e.piece for e in (draft.events if draft else progress.news) if isinstance(e, WentHome)]
        owners = {piece.owner for piece in (*state.pieces, *gone) if piece.spot in spots}
        light = light_feature(state, step.about, min(owners) if len(owners) == 1 else None, gone)
        # Nothing is dimmed for a learner who has sides to compare.
        bright = state.board.tiles if step.unaided else [draft.cell] if draft and draft.cell else []
        return light._replace(cells=light.cells.union(bright))

    def _show_move(self, events: Sequence[Event] | None = None) -> None:
        progress, composer, board = self.progress, self.composer, self.board
        scene = Scene(progress.shown_state, self._sides, progress.last_tiles, light=self._light())
        board.aim = board.ghost = None
        self.show_me.setVisible(composer is not None and not progress.shows_the_way)
        if composer is None:
            board.show_scene(scene, events)
            self.bar.hold(None, 0)
            left = tr("Tiles left: {count}", count=progress.state.tiles_left)
            self.bar.say(self.lessons[progress.lesson].accessibleName(), left, urgent=False)
            self.bar.offer((), ())
            self.tutor.ask(self._note, begun=bool(self._note))
            return
        draft, design, tile = composer.draft, progress.state.drawn, progress.wanted[0]
        assert design is not None
        assert tile.cell is not None
        need, scene = progress.need(draft), composer.dress(scene)
        if need is Need.OTHER_CELL:
            # Its floating buttons could lie over the right cell, and its dots would lead further astray.
            cells = [target for target in scene.targets if target.depth == 0]
            scene = replace(scene, handles_at=None, refused=(), targets=cells)
        board.aim = instructions.aim(progress, need, scene)
        if progress.shows_the_way and need in (Need.CELL, Need.OTHER_CELL):
            board.ghost = tile.cell, design, tile.turns or 0
        board.show_scene(scene, events)
        if need is Need.OTHER_CELL:
            # The board would draw near to the tile, and leave the right cell out of view.
            board.fit()
        self.bar.hold(design, draft.turns)
        self.bar.say(*composer.words, composer.trial.text, urgent=True)
        self.bar.offer((), composer.handles, composer.confirming)
        self.tutor.ask(
            "\n".join(filter(None, (self._note, instructions.instruction(progress, need)))),
            self._model_tile(tile) if need is Need.TURNING else None,
            begun=bool(draft.moves or self._note),
        )

    def _model_tile(self, move: Move) -> QPixmap:
        assert self.progress.state.drawn is not None
        ratio = self.devicePixelRatioF()
        picture = tile_pixmap(self.progress.state.drawn, move.turns or 0, round(_MODEL_TILE * ratio))
        picture.setDevicePixelRatio(ratio)
        return picture

    # The learner's move

    def _on_draft(self) -> None:
        assert self.composer is not None
        self._note, self.progress.work = "", self.composer.work
        self._show_move()

    def _choose(self, target: Target) -> None:
        if self.composer:
            self.composer.choose(target)
            if self.progress.need(self.composer.draft) in MISTAKES:
                self.progress.misses += 1
                self._show_move()

    def _handle(self, name: str) -> None:
        if not (composer := self.composer):
            return
        if name == "confirm" and self.progress.need(composer.draft) is not Need.CONFIRMING:
            self._explain(tr("Not quite yet."))
        else:
            composer.handle(name, self.board.pointed and self.board.pointed.move.cell)

    def _send(self, moves: list[Move]) -> None:
        """They are the lesson's, since no others can be confirmed."""
        self._go_to(self.progress.number + 1)

    def _explain(self, why: str) -> None:
        self._note = why
        self.progress.misses += 1
        self._show_move()

    def _point_to_next(self) -> None:
        if self.progress.step:
            self._explain(tr("Click Next when you are ready."))

    def _show_the_way(self) -> None:
        self.progress.ask_the_way()
        self.board.fit()
        self._show_move()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # The second click of a double click would pass over a step unread.
        return event.type() == QEvent.Type.MouseButtonDblClick

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_of(event)
        if self.progress.number == COUNT:
            self.count.keyPressEvent(event)
        elif event.isAutoRepeat():
            event.ignore()
        elif key == Qt.Key.Key_Escape and self.window().focusWidget() is not self.board:
            self.board.setFocus()
        elif HANDLE_KEYS.get(key) == "confirm" and not self.composer:
            self._go_on()
        elif key in HANDLE_KEYS:
            self._handle(HANDLE_KEYS[key])
        elif key == Qt.Key.Key_H:
            self._show_the_way()
        else:
            event.ignore()
