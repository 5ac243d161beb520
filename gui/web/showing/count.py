"""The end of a game: the final count, step by step, and then the result."""

from collections.abc import Iterator, Sequence
from functools import partial

from gui.board.light import Light
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.story.final_count import count_steps, scores_without
from gui.story.result import Result
from gui.story.tally import by_source
from gui.web.showing.kit import Kit
from gui.web.showing.page import Button, Prompt, Row
from gui.words.names import Player, signed

STEP_SECONDS = 2.8


class Count:
    """It goes on by itself, as a television needs, until a button is pressed."""

    def __init__(self, kit: Kit, seats: Sequence[Player]) -> None:
        table = kit.table
        assert table.game
        self._kit, self._state, self._seats = kit, table.game.state, seats
        self._events = [*table.game.opening, *(event for turn in table.history for event in turn.events)]
        # A forfeit ends a game with no count.
        self._steps = [] if self._state.decision else count_steps(self._state, self._events, self._seats)
        self._result = Result(self._seats, self._state.rules.setup, table.evening.result or ())
        self._at = 0
        self._goes_on = True
        kit.later(STEP_SECONDS, self._go_on)

    @property
    def is_done(self) -> bool:
        return self._at >= len(self._steps)

    @property
    def light(self) -> Light | None:
        return None if self.is_done else self._steps[self._at].light

    @property
    def scores(self) -> list[int]:
        return self._scores_after(self._at + 1)

    def prompt(self) -> Prompt:
        if self.is_done:
            return Prompt(self._result.headline, self._result.story(self._scores_after(0)))
        progress = f"{tr('Final count')} · {self._at + 1} / {len(self._steps)}"
        return Prompt(self._steps[self._at].title, progress)

    def rows(self) -> Iterator[Row]:
        kit, seats = self._kit, self._seats
        if not self.is_done:
            for line in self._steps[self._at].lines:
                yield Row(line.text, picture=kit.picture(str(line.picture), seats[line.player].colour))
            return
        sources = by_source(self._events, len(seats)).items()
        for seat in self._result.order:
            sums = (f"{name_of(source)} {signed(each[seat])}" for source, each in sources if each[seat])
            placing, terms = (
                self._result.placings[seat],
                listed([*filter(None, (self._result.note(seat), *sums))]),
            )
            picture = kit.picture("follower", seats[seat].colour)
            yield Row(f"{placing.place}. {seats[seat].name}", "strong", picture, terms, str(placing.score))

    def handles(self) -> dict[str, Button]:
        kit, last = self._kit, len(self._steps)

        def to(label: str, step: int) -> Button:
            is_open = 0 <= step <= last and step != self._at
            return kit.button(label, partial(self._go_to, step), about=step) if is_open else Button("", label)

        if not self.is_done:
            return {
                "back": to(tr("Back"), self._at - 1),
                "rotate": to(tr("Next"), self._at + 1),
                "confirm": to(tr("Skip"), last),
            }
        handles = {"back": to(tr("Final count"), 0)}
        if kit.seat and not kit.phone.wants_rematch:
            ask = partial(kit.table.phones.ask_for_rematch, kit.phone)
            handles["confirm"] = kit.button(tr("Rematch"), ask, tr("Ask for a rematch?"))
        return handles

    def _scores_after(self, steps: int) -> list[int]:
        return scores_without(self._state.scores, (a for step in self._steps[steps:] for a in step.awards))

    def _go_to(self, step: int) -> None:
        self._at, self._goes_on = step, False

    def _go_on(self) -> None:
        if self._goes_on and not self.is_done:
            # A phone that is dark would miss it.
            self._at += self._kit.phone.connected
            self._kit.later(STEP_SECONDS, self._go_on)
