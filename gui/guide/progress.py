"""How far the guided game has come. It outlasts its screen, which a change of language replaces."""

from enum import Enum, auto

from carcanet.engine import FINAL, Award, Cell, Move, State
from carcanet.engine.aids import looks
from carcanet.engine.events import Event, Laid, Scored
from carcanet.engine.figures import FOLLOWER
from carcanet.engine.scoring import worth
from carcanet.expansions import make_setup, new_state
from gui.guide.lessons import LESSONS, Step
from gui.rulebook.turns import moves_of, play_turn
from gui.story.final_count import scores_without
from gui.turn.composer import Work
from gui.turn.draft import Draft

LEARNER, TUTOR = 0, 1
STEPS = [step for lesson in LESSONS for step in lesson.steps]
# The step at which each lesson begins.
BEGINNINGS = [STEPS.index(lesson.steps[0]) for lesson in LESSONS]
# What follows the last step.
COUNT, FAREWELL = len(STEPS), len(STEPS) + 1
_MISSES_UNAIDED = 2


class Need(Enum):
    """What a draft lacks to be the lesson's move."""

    CELL = auto()
    OTHER_CELL = auto()
    TURNING = auto()
    FOLLOWER = auto()
    OTHER_SPOT = auto()
    NO_FOLLOWER = auto()
    CONFIRMING = auto()


MISTAKES = (Need.OTHER_CELL, Need.OTHER_SPOT, Need.NO_FOLLOWER)


class GuideProgress:
    state: State
    events: list[Event]
    """Of the whole game so far."""
    news: list[Event]
    """Those since the step before."""

    def __init__(self, number: int = 0) -> None:
        self.go_to(number)

    def go_to(self, number: int) -> None:
        """Plays the game again up to that step, so that any step can be reached from any other."""
        self.number, self.misses, self._asked = min(max(number, 0), FAREWELL), 0, False
        self.work: Work | None = None
        """The learner's move so far."""
        tiles = sum(bool(step.tutor) + bool(step.task) for step in STEPS)
        state, events, seen = new_state(make_setup(tiles=tiles), 2), list[Event](), 0
        for index, step in enumerate(STEPS[: self.number + 1]):
            if step.tutor:
                events += play_turn(state, step.tutor)
            if index == self.number - 1:
                seen = len(events)
            if step.task and index < self.number:
                events += play_turn(state, step.task)
            elif step.task:
                events += state.apply(moves_of(step.task)[0])
        self.state, self.events = state, events
        self.news = [] if self.step is None else [e for e in events[seen:] if not _is_final(e)]

    @property
    def step(self) -> Step | None:
        """None from the final count on."""
        return STEPS[self.number] if self.number < COUNT else None

    @property
    def lesson(self) -> int:
        """The final count comes after the last."""
        return sum(first <= self.number for first in (*BEGINNINGS, COUNT)) - 1

    @property
    def shown_state(self) -> State:
        """The engine pays the final count with the last tile. Here it waits until it has been seen."""
        state = self.state.copy()
        if self.number < FAREWELL:
            final = (event.award for event in self.events if isinstance(event, Scored) and _is_final(event))
            state.scores = scores_without(state.scores, final)
        return state

    @property
    def awards(self) -> list[Award]:
        return [event.award for event in self.news if isinstance(event, Scored)]

    @property
    def last_tiles(self) -> dict[int, Cell]:
        return {e.player: e.cell for e in [e for e in self.events if isinstance(e, Laid)][-1:]}

    @property
    def facts(self) -> dict[str, int]:
        """The figures that a step's words may give."""
        state, step = self.state, self.step
        facts = {"followers": state.supply[LEARNER, FOLLOWER.name]}
        if step and step.about:
            feature = state.board.feature(step.about)
            reasons = worth(state, feature, LEARNER, state.board.is_complete(feature))
            facts |= {reason.what: reason.times or 0 for reason in reasons}
            facts |= {"each": reasons[0].each, "points": sum(reason.points for reason in reasons)}
        return facts

    # The learner's turn

    @property
    def wanted(self) -> list[Move]:
        """The tile's move, and the follower's if there is one. Empty unless the learner is to move."""
        return moves_of(self.step.task)[1:] if self.step and self.step.task else []

    @property
    def shows_the_way(self) -> bool:
        step = self.step
        return step is not None and (not step.unaided or self._asked or self.misses >= _MISSES_UNAIDED)

    def ask_the_way(self) -> None:
        self._asked = True

    def need(self, draft: Draft) -> Need:
        (tile, *follower), design = self.wanted, self.state.drawn
        assert design is not None
        if draft.cell is None:
            return Need.CELL
        if draft.cell != tile.cell:
            return Need.OTHER_CELL
        if looks(design, draft.moves[0].turns or 0) != looks(design, tile.turns or 0):
            return Need.TURNING
        placed = [move for move in draft.moves if move.verb == "place"]
        if placed == follower:
            return Need.CONFIRMING
        if not follower:
            return Need.NO_FOLLOWER
        return Need.OTHER_SPOT if placed else Need.FOLLOWER


def _is_final(event: Event) -> bool:
    return isinstance(event, Scored) and event.award.occasion == FINAL
