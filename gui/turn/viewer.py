"""One person at a table, in one language. A screen draws the `View`, and sends back the id of a choice."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

from carcanet.bots import Hint
from carcanet.engine import Cell, Design, Move, State
from carcanet.languages import Language
from carcanet.table import SeatView, Table
from gui.board.places import Pointer
from gui.board.targets import Target, cells_for
from gui.expansions.vocabulary import name_of, noun
from gui.i18n import listed, problem_text, speaking, tr
from gui.story.draws import is_drawing, known_draws
from gui.story.snapshot import snapshot
from gui.turn.allowed import has_aids, has_hints, is_purist
from gui.turn.answers import ASIDES, StandingAnswers
from gui.turn.captions import Caption, caption_at
from gui.turn.choices import Choice
from gui.turn.composer import Composer, Work
from gui.turn.consequences import Consequences
from gui.turn.hints import Adviser, Spawn, hint_choice
from gui.turn.news import Reporter, about_the_time
from gui.turn.planning import Plan, Planner, offer_plan
from gui.turn.prompts import prompt, tip
from gui.turn.scene import Scene
from gui.turn.view import HINT, REMIND, News, Prompt, View, stage_of
from gui.words.hints import HINT_WORDS

# A draw that takes longer is worth telling of. A screen then calls `lose_patience`.
DRAW_PATIENCE_SECONDS = 0.7


@dataclass
class Unsent:
    """What a person has decided that the table does not know. It can pass from one viewer to the next."""

    version: int = -1
    """Of the table's history."""
    standing: StandingAnswers = field(default_factory=StandingAnswers)
    work: Work | None = None
    after: int = -1
    """The number of moves that `work` follows."""
    plan: Plan | None = None


class Viewer:
    """Call `update` first, and whenever the table has changed."""

    def __init__(
        self,
        table: Table,
        language: Language,
        seats: Collection[int] | None = None,
        unsent: Unsent | None = None,
        changed: Callable[[], None] = lambda: None,
        spawn: Spawn | None = None,
    ) -> None:
        """It moves for the `seats` with these ids, or else for the people at this computer's keyboard.

        `changed` is called when the draft has changed or been sent, and when a hint comes. `spawn` starts a
        trio task, in which a hint is worked out. Without it there are no hints.
        """
        self.language, self.unsent = language, unsent or Unsent()
        self.composer: Composer | None = None
        """While this person is making a move."""
        self.note = ""
        """In place of the prompt's detail, until the draft changes."""
        self._table, self._seats, self._changed = table, seats, changed
        self.has_sent = False
        """From confirming until the next `update`."""
        self._adviser = Adviser(spawn, self._take_hint) if spawn else None
        self._planner: Planner | None = None
        self._hinted: tuple[Move, ...] = ()
        with speaking(language):
            self._now = snapshot(table)
        self._reporter = Reporter()
        self._answered = False
        """Whether a standing answer is on its way to the table."""
        self._patient = True
        self._prompt = Prompt()
        self._held: tuple[Design, int] | None = None

    @property
    def state(self) -> State:
        """As everybody sees it, without the draft."""
        return self._now.game.state

    @property
    def seats(self) -> tuple[SeatView, ...]:
        """In order of play, with the bots' names in this viewer's language."""
        return self._now.seats

    @property
    def aids(self) -> bool:
        """Between turns, a shared screen has only what all its people have."""
        return all(has_aids(self.state, player) for player in self._looking)

    @property
    def moving(self) -> bool:
        """Whether this person is making a move."""
        return self.composer is not None

    @property
    def moves_told(self) -> int:
        return self._reporter.narrator.told

    @property
    def expects_draw(self) -> bool:
        """A draw is due at any moment, so the prompt and the tile in hand stay as they were."""
        seat = self._now.drawing
        return seat is not None and seat.connected and self._patient

    # Following the table

    def update(self) -> News:
        with speaking(self.language):
            self._now = now = snapshot(self._table)
            is_first = self.unsent.version < 0
            if now.version != self.unsent.version:
                self.put_down()
                self.unsent, self._reporter = Unsent(now.version), Reporter()
            news, composer = self._reporter.news(now), self.composer
            self._patient |= news.cards is not None
            if news.cards is not None or not self._my_turn:
                self.put_down()
                self.note, self._answered = "", False
            notice = self._about_the_start() if is_first else self._about_the_time()
            self._renew_draft()
            self._renew_plan(moved=news.cards is not None)
        self.has_sent = False
        return replace(news, notice=notice, asks=self.composer not in (None, composer))

    def lose_patience(self) -> None:
        """From now on the view says who the pending draw waits for."""
        self._patient = not is_drawing(self.state)

    def _about_the_start(self) -> str:
        table = self._table
        position = None if table.resumed_from or table.watching else table.lobby.carried_on_from
        return known_draws(position) if position else ""

    def _about_the_time(self) -> str:
        """Once, if it has run out since this person was last asked."""
        unsent = self.unsent
        tried = unsent.work[0].on_trial if unsent.work else []
        if said := about_the_time(self._now, self._own, unsent.after, tried):
            unsent.work, unsent.after = None, -1
        return said

    @property
    def _my_turn(self) -> bool:
        return self._deciding and self._now.may_move

    @property
    def _deciding(self) -> bool:
        return self.state.decision is not None and self.state.decision.player in self._own

    def _renew_draft(self) -> None:
        now, unsent = self._now, self.unsent
        if not self._my_turn or self.composer or self._answered:
            return
        if answer := unsent.standing.answer(self.state):
            unsent.standing.note(self.state, answer)
            self._play([answer])
            self._answered = True
            return
        self.composer = Composer(self.state, now.seats, self._on_draft, self._send, unsent.standing)
        if unsent.work and unsent.after == len(now.history):
            self.composer.work = unsent.work
        elif (plan := unsent.plan) and plan.player == self.composer.draft.player and self.composer.draft.tile:
            said, unsent.plan = offer_plan(plan, self.composer), None
            self.note = tr(said) if said else ""
        unsent.work, unsent.after = None, len(now.history)
        self._note_trial(self.composer.draft.at_time_up)

    def _renew_plan(self, moved: bool) -> None:
        now, player = self._now, self._person
        playing = now.deciding or now.drawing
        if player is None or self._deciding or not playing or not self.state.hand(player):
            self._planner = None
        elif moved or not self._planner:
            self._planner = Planner(self.state, player, now.seats, self.unsent.plan, self._on_plan)

    def _on_plan(self) -> None:
        assert self._planner is not None
        self.note, self.unsent.plan = "", self._planner.plan
        self._changed()

    def put_down(self) -> None:
        """Keeps the draft in `unsent`, so that it outlasts a break, a refused request or this viewer."""
        self._drop_hint()
        if self.composer:
            self.unsent.work, self.composer = self.composer.work, None

    # What the person does

    def choose(self, id_: str, over: Cell | None = None) -> bool:
        """Takes a choice, target or handle of the view. False if it is not on offer.

        `over` is the cell that the tile is held over, so that "rotate" turns it to a way that fits there.
        """
        if id_ == HINT:
            return self._ask_for_hint()
        if id_ == REMIND and (player := self._person) is not None and self._reminder():
            self.unsent.standing.reminders ^= {player}
            return True
        if self._planner and self._planner.select(id_):
            return True
        return self._working is not None and self._working.select(id_, over)

    @property
    def _working(self) -> Composer | None:
        """For the move, or for a plan."""
        return self._planner.composer if self._planner else self.composer

    def explain_miss(self, cell: Cell) -> None:
        """The person tried the tile on an empty cell that is no target."""
        if self._working:
            with speaking(self.language):
                self.note = self._working.why_not(cell)

    def _ask_for_hint(self) -> bool:
        if not (self.composer and self._adviser and has_hints(self.state, self._person)):
            return False
        self._adviser.ask(self.state)
        with speaking(self.language):
            self.note = tr("Thinking…")
        self._changed()
        return True

    def _take_hint(self, advice: Hint) -> None:
        assert self.composer is not None
        self._table.evening.note_hint()
        self.composer.suggest(advice.moves)
        with speaking(self.language):
            self._hinted, self.note = advice.moves, tr(HINT_WORDS[advice.why], points=advice.points)
            # An offer that the window declines by itself would go unnoticed in a hint.
            if extras := [noun(kind) for kind, _ in self.composer.draft.steps[1:] if kind in ASIDES]:
                self.note = tr("{hint} It includes: {what}.", hint=self.note, what=listed(extras))
        self._changed()

    def _drop_hint(self) -> None:
        self._hinted = ()
        if self._adviser:
            self._adviser.never_mind()

    def _on_draft(self) -> None:
        assert self.composer is not None
        self.note = ""
        self._drop_hint()
        self._note_trial(self.composer.draft.at_time_up)
        self._changed()

    def _note_trial(self, moves: list[Move]) -> None:
        # A draft that has fallen behind the table answers nothing there.
        if len(self._table.history) == self.unsent.after:
            self._table.bots.note_trial(moves)

    def _send(self, moves: list[Move]) -> None:
        self.composer, self.has_sent = None, True
        self._drop_hint()
        # Sent as the time runs out, they are refused, and then played as what was on trial.
        self._note_trial(moves)
        self._play(moves)
        self._changed()

    def _play(self, moves: list[Move]) -> None:
        seat = self._now.deciding
        self._table.play(moves, seat.id if seat else None)

    # What the person sees

    def view(self, *, farms: bool = False, pointer: tuple[Cell, str] | None = None) -> View:
        """`farms` and `pointer` are as in `Scene`."""
        with speaking(self.language):
            composer, state = self._working, self.state
            scene, self._prompt = self._scene(farms, pointer), self._present_prompt()
            self._held = self._held if self.expects_draw and not composer else self._tile()
            draft = self.composer.draft if self.composer else None
            asked = draft.at(draft.depth)[0] if draft and not draft.pick else state
            stage = stage_of(asked, self._now.seats)
            lit = next((each.design for each in stage.exhibits if each.lit), None) if stage else None
            planning = composer is not self.composer
            if lit and self._marks_cells and not planning:
                scene = replace(scene, fits=cells_for(asked, lit))
            hands = tuple(state.hand(player) for player in range(state.players))
            may_hint = any(has_hints(state, player) for player in self._looking)
            view = View(
                scene,
                self._prompt,
                (lit, 0) if lit and not planning else self._held,
                stage,
                self._reminder(),
                choices=tuple(self._planner.choices) if self._planner else (),
                hands=hands if any(hands) else (),
                hint=hint_choice(self.seats) if self._adviser and may_hint else None,
            )
            return self._with_move(view, composer) if composer else view

    def _with_move(self, view: View, composer: Composer) -> View:
        asked = composer.draft.question.kind if composer.draft.question and self.moving else ""
        return replace(
            view,
            scene=composer.dress(view.scene),
            asked=asked,
            tip=tip(asked, marks_cells=not composer.draft.unmarked),
            choices=(*composer.choices, *view.choices),
            handles=tuple(composer.handles),
            confirming=composer.confirming,
            confirm_explanation=composer.confirm_explanation,
            trial=composer.trial,
            not_open=tuple(composer.not_open),
            rule=composer.rule,
            moving=self.moving,
            planning=not self.moving,
            hinted=self._hinted,
        )

    def outcome(self, option: Choice | Target) -> Consequences:
        """What a choice or a target of the view would do, if it were confirmed with nothing added.

        Empty where the table allows no aids. A board has too many targets to work this out unasked.
        """
        with speaking(self.language):
            return self._working.outcome(option) if self._working else Consequences()

    def caption(self, scene: Scene, pointer: Pointer | None, target: Target | None = None) -> Caption:
        with speaking(self.language):
            return caption_at(scene, pointer, target)

    def _scene(self, farms: bool, pointer: tuple[Cell, str] | None) -> Scene:
        state, fits = self.state, set()
        if self._marks_cells and not self._working and self._now.deciding and state.drawn and state.decision:
            fits = {move.cell for move in state.decision.moves if move.verb == "tile" and move.cell}
        return Scene(
            state,
            self._now.seats,
            self._reporter.last_tiles,
            self.aids,
            farms and self.aids,
            fits,
            pointer,
            earlier_tiles=self._reporter.earlier_tiles,
            trail=self._reporter.narrator.trail,
        )

    def _tile(self) -> tuple[Design, int] | None:
        state, draft = self.state, self._working and self._working.draft
        if draft and draft.tile:
            return draft.tile, draft.turns
        if draft and draft.moves and draft.state.new_cell is not None:
            state = draft.state
        if state.new_cell is not None:
            laid = state.board.tiles[state.new_cell]
            return laid.design, laid.turns
        return (state.drawn, 0) if state.drawn else None

    def _present_prompt(self) -> Prompt:
        now, decision = self._now, self.state.decision
        if self.composer:
            heading, detail = self.composer.words
            return Prompt(heading, self.note or detail, urgent=True)
        if now.failure:
            return Prompt(tr("The game has stopped"), problem_text(now.failure), urgent=True)
        if now.time_is_up and self._deciding:
            return Prompt(tr("Your time is up"), tr("A bot finishes your turn."))
        if now.on_hold:
            return Prompt(tr("The game is on hold"), now.why_on_hold())
        if now.drawing and not self.expects_draw:
            return Prompt(
                tr("The draw waits for {who}'s computer", who=now.drawing.name),
                tr("Two computers make each draw together, so that nobody can foresee it."),
            )
        if self._my_turn or decision is None or decision.player is None:
            # The move or the draw is on its way, and the words stay until it has arrived.
            return self._prompt
        seat = now.deciding
        away = tr("Waiting for {who} to reconnect.", who=seat.name) if seat and not seat.connected else ""
        planning = self._planner and (self.note or self._planner.words)
        return Prompt(prompt(decision, now.seats, mine=False), away or planning or "")

    @property
    def _own(self) -> list[int]:
        seats = list(enumerate(self._now.seats))
        if self._seats is None:
            return [player for player, seat in seats if seat.at_keyboard]
        return [player for player, seat in seats if seat.id in self._seats and seat.mine and not seat.bot]

    @property
    def _person(self) -> int | None:
        """Whose screen this is: the mover's, or else that of its only player."""
        own = self._own
        return self.composer.draft.player if self.composer else own[0] if len(own) == 1 else None

    @property
    def _looking(self) -> Sequence[int | None]:
        return [self.composer.draft.player] if self.composer else self._own or [None]

    @property
    def _marks_cells(self) -> bool:
        return not any(is_purist(self.state, player) for player in self._looking)

    def _reminder(self) -> Choice | None:
        player, standing = self._person, self.unsent.standing
        kind = "" if player is None else standing.put_off(player)
        # Once a move is on trial, the room is needed for its own buttons.
        busy = self.composer and (self.composer.draft.moves or self.composer.draft.begins_with(kind))
        if not kind or busy or not self.state.board.holes():
            return None
        return Choice(
            REMIND,
            tr("{what} next turn", what=name_of(kind)),
            explanation=tr("You are asked again before your next tile is drawn."),
            selected=player in standing.reminders,
        )
