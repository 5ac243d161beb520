"""The page while there is a game: the board, and all that lies round it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF

from carcanet.engine import Cell
from carcanet.languages import Language
from carcanet.table import Phase
from gui.art import PLAYER_COLOURS
from gui.art.places import locate, pointer_at
from gui.art.scene import whole
from gui.art.scene.lamp import outlined
from gui.art.scene.marks import reached
from gui.board.light import Light
from gui.board.places import Pointer
from gui.i18n import tr
from gui.story.cards import Card, card_is_needed
from gui.story.clocks import clock_texts
from gui.story.last_tiles import announcement
from gui.story.players import PlayerCard, player_cards
from gui.turn.captions import Caption
from gui.turn.notices import status
from gui.turn.scene import Scene
from gui.turn.view import View
from gui.turn.viewer import DRAW_PATIENCE_SECONDS, Unsent, Viewer
from gui.web.showing.count import Count
from gui.web.showing.gestures import Gestures
from gui.web.showing.history import History
from gui.web.showing.kit import Kit, box_of
from gui.web.showing.lists import action_rows, deck_rows, notice_rows, player_rows
from gui.web.showing.page import Board, Button, Clock, Page, Player, Row, Team
from gui.web.showing.rules import rules_row
from gui.web.showing.turn import Turn


class Game:
    """For one seat, or none, in one language. `unsent` is the draft of the game that it replaces."""

    def __init__(self, kit: Kit, language: Language, unsent: Unsent | None) -> None:
        self.seat_id = kit.phone.playing
        seats = [] if self.seat_id is None else [self.seat_id]
        self.viewer = Viewer(kit.table, language, seats, unsent, self._on_draft, kit.spawn)
        self._kit = kit
        self._turn = Turn(kit, self.viewer, self._look_away)
        self._history, self._gestures = History(kit, self._show_light), Gestures(kit)
        self._count: Count | None = None
        self._card: Card | None = None
        self._farms = False
        self._turns = self._tiles_left = 0
        self._is_our_turn = False
        # What the player has asked to see: a line of the history, or a point of the board.
        self._lit: tuple[str, Light] | None = None
        self._looking_at: QPointF | None = None

    def update(self) -> None:
        """The table has changed."""
        kit, viewer, news = self._kit, self.viewer, self.viewer.update()
        self._history.add(news)
        self._gestures.update()
        if news.cards is not None or news.asks:
            self._turn.start_afresh()
        if news.asks or news.afresh:
            self._look_away()
        if news.cards is not None and viewer.expects_draw:
            kit.later(DRAW_PATIENCE_SECONDS, partial(self._lose_patience, len(kit.table.history)))
        if news.cards:
            self._card = news.cards[-1]
            if not card_is_needed(viewer.state):
                kit.toasts.extend(map(self._card_row, news.cards))
        if words := announcement(self._tiles_left, viewer.state):
            kit.toasts.append(Row(words, "strong", kit.picture("tile-back")))
        self._tiles_left = viewer.state.tiles_to_lay
        if news.notice:
            kit.toasts.append(Row(news.notice, "warning"))
        # A die in the middle of a turn does not end it.
        if not viewer.expects_draw:
            self._turns += viewer.moving and not self._is_our_turn
            self._is_our_turn = viewer.moving
        if kit.table.phase is not Phase.OVER:
            self._count = None
        elif self._count is None or news.afresh:
            kit.toasts.clear()
            self._count = Count(kit, viewer.seats)

    def look(self, x: float, y: float) -> None:
        """A tap on the board that chose nothing."""
        had_eyes_on = self._lit or self._looking_at
        self._look_away()
        point, state = QPointF(x, y), self.viewer.view().scene.state
        cell = pointer_at(state, point).cell
        if cell in state.board.frontier:
            self.viewer.explain_miss(cell)
        if cell in state.board.tiles or (cell in state.board.frontier and not had_eyes_on):
            self._looking_at = point

    def page(self) -> Page:
        kit, viewer, turn, count = self._kit, self.viewer, self._turn, self._count
        view = viewer.view(farms=self._farms, pointer=self._gestures.pointer)
        light = self._lit[1] if self._lit else count.light if count else None
        scene = replace(view.scene, light=light, targets=(), fits=()) if light else view.scene
        pointer = None if self._looking_at is None else pointer_at(scene.state, self._looking_at)
        caption = viewer.caption(scene, pointer)
        page = Page(
            calls=self._turns + self._gestures.nudged,
            board=self._board(view, scene, caption),
            players=[*map(self._player, self._cards(aids=False))],
            notices=[*notice_rows(kit), *self._own_notices()],
            tools=self._tools(view),
            caption=self._caption(caption, scene, pointer),
        )
        if count:
            return replace(page, prompt=count.prompt(), rows=[*count.rows()], handles=count.handles())
        left = kit.table.evening.time_left
        return replace(
            page,
            prompt=turn.prompt(view),
            your_turn=self._is_our_turn,
            tiles_left=tr("Tiles left: {count}", count=viewer.state.tiles_to_lay),
            clock=None if left is None else Clock(round(left, 1), not kit.table.holdups.on_hold),
            stage=turn.stage(view),
            choices=turn.choices(view),
            handles=turn.handles(view),
        )

    # The board

    def _board(self, view: View, scene: Scene, caption: Caption) -> Board:
        state, light = scene.state, scene.light
        squares = [*whole(scene), *reached(caption.reach)]
        if caption.spot:
            squares += outlined(state, state.board.feature(caption.spot))
        box = box_of([*state.board.tiles, *(target.place.cell for target in scene.targets), *scene.fits], 0.3)
        sprites = self._kit.sprites(squares)
        if light:
            return Board(sprites, box, [], box_of(light.extent, 1) if light.extent else None)
        return Board(sprites, box, self._turn.aims(view), self._turn.focus(view), self._turn.turning(view))

    def _caption(self, caption: Caption, scene: Scene, pointer: Pointer | None) -> Row | None:
        kit, away = self._kit, self._kit.offer("look away", self._look_away)
        if self._lit:
            return Row(self._lit[0], "strong", value="✕", id=away)
        if pointer is None:
            return None
        refused = (
            why for at, why in scene.refused if pointer_at(scene.state, locate(at)).spot == pointer.spot
        )
        text, buttons = "\n".join(filter(None, (caption.text, next(refused, "")))), []
        if kit.seat and not (self.viewer.moving or self._count):
            buttons.append(
                kit.button(tr("Point here"), partial(self._point, pointer.cell), about=pointer.cell)
            )
        return Row(text, value="✕", id=away, buttons=buttons) if text or buttons else None

    def _point(self, cell: Cell) -> None:
        self._kit.table.evening.point_at(cell, self.seat_id)
        self._look_away()

    def _on_draft(self) -> None:
        """Also when a hint is asked for, or comes."""
        self._turn.start_afresh()
        self._kit.changed()

    def _show_light(self, text: str, light: Light) -> None:
        self._lit, self._looking_at = (text, light), None

    def _look_away(self) -> None:
        self._lit = self._looking_at = None

    def _lose_patience(self, moves: int) -> None:
        if moves == len(self._kit.table.history):
            self.viewer.lose_patience()

    # Round the board

    def _cards(self, *, aids: bool) -> list[PlayerCard]:
        seats, viewer = self.viewer.seats, self.viewer
        own = [place for place, seat in enumerate(seats) if seat.id == self.seat_id]
        cards = player_cards(viewer.state, seats, aids, [*map(status, seats)], own)
        if not self._count:
            return cards
        return [replace(card, score=score) for card, score in zip(cards, self._count.scores, strict=True)]

    def _player(self, card: PlayerCard) -> Player:
        colour, picture = PLAYER_COLOURS[card.colour].name(), self._kit.picture("follower", card.colour)
        followers = card.held["follower"]
        team = Team(PLAYER_COLOURS[card.partner].name(), card.team_score) if card.partner else None
        return Player(
            card.name, colour, picture, card.score, followers, card.deciding, card.is_you, card.status, team
        )

    def _own_notices(self) -> Iterator[Row]:
        kit, phone = self._kit, self._kit.phone
        if self._card and card_is_needed(self.viewer.state):
            yield self._card_row(self._card)
        if phone.taken_over:
            yield Row(tr("Your seat is being played at the computer."))
        elif phone.missed_seat:
            yield Row(tr("You have no seat in this game, and are watching."))
        elif phone.invited:
            again = partial(kit.table.phones.sit, phone, phone.name)
            was_refused = phone.asked and not kit.table.evening.request
            buttons = [kit.button(tr("Ask again"), again, tr("Ask again"))] if was_refused else []
            yield Row(tr("You get your seat once the other players agree."), buttons=buttons)

    def _card_row(self, card: Card) -> Row:
        return Row(card.title, "strong", self._kit.picture(card.figure, card.colour), card.text)

    def _tools(self, view: View) -> dict[str, Button]:
        kit = self._kit
        tools = {
            "menu": Button(kit.opener(tr("Table"), self._menu), tr("Table")),
            "history": Button(kit.opener(tr("History"), self._history.rows), tr("History")),
            "fit": Button("", tr("Fit")),
            "players": Button(kit.opener(tr("Players"), self._player_rows), tr("Players")),
        }
        if view.moving and (hint := view.hint):
            ask = partial(self.viewer.choose, hint.id)
            tools["hint"] = kit.button(hint.label, ask, hint.explanation, len(kit.table.history))
        return tools

    def _player_rows(self) -> Iterator[Row]:
        return player_rows(self._kit, self._cards(aids=self.viewer.aids), clock_texts(self._kit.table))

    def _menu(self) -> Iterator[Row]:
        kit, viewer = self._kit, self.viewer
        yield Row(
            tr("Players"),
            picture=kit.picture("follower", "blue"),
            id=kit.opener(tr("Players"), self._player_rows),
        )
        if viewer.aids and not self._count:
            deck = kit.opener(tr("The tiles left"), lambda: deck_rows(kit, viewer.state))
            yield Row(tr("The tiles left"), picture=kit.picture("tile-back"), id=deck)
        if viewer.aids and viewer.state.rules.farmers:
            farms = kit.offer("farms", kit.closing(partial(setattr, self, "_farms", not self._farms)))
            yield Row(
                tr("Farms"), picture=kit.picture("follower", "green"), value="✓" * self._farms, id=farms
            )
        yield rules_row(kit, viewer.state.rules.setup)
        yield from action_rows(kit)
