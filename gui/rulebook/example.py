"""A worked example: a few turns, and what the rules make of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

from carcanet.engine import FINAL, Award, Cell, Piece, Setup, Spot, State
from carcanet.engine.events import Event, Laid, Put, Scored, WentHome
from carcanet.engine.setup import OFF
from carcanet.expansions import SWITCHES, make_setup, new_state
from carcanet.expansions.first_fields import FIELDS
from carcanet.expansions.seats import for_anyone
from carcanet.lazy import module_if_any
from gui.expansions.vocabulary import name_of
from gui.rulebook.turns import moves_of, play_turn

BASE = "base"
COLOURS = ("red", "blue")
# These change how many tiles, followers and players there are, or how tiles come. No example is about that.
_IGNORED = ("followers", "base_sets", "teams", "hand")


class ExamplePlayer(NamedTuple):
    name: str
    colour: str


def sides() -> list[ExamplePlayer]:
    """The two players, who go by their colours."""
    return [ExamplePlayer(name_of(colour), colour) for colour in COLOURS]


@dataclass(frozen=True)
class Example:
    """The caption gives no points. Those are the engine's, so they follow the table's switches."""

    caption: str
    turns: Sequence[str]
    """Red's and Blue's, from the start of a game, in the notation of `gui.rulebook.turns`."""
    paragraph: int = 0
    """Which of the rules' paragraphs it follows."""
    needs: Sequence[str] = ()
    """The switches that must not be off."""
    ends: bool = False
    """Whether the tiles run out with its last turn."""
    lit: Sequence[Spot] = ()
    """Features to light, besides those that score."""
    marked: Sequence[Cell] = ()


class PlayedExample(NamedTuple):
    example: Example
    before: State
    """Before the last turn."""
    state: State
    events: Sequence[Event]
    """Of the last turn."""

    @property
    def awards(self) -> list[Award]:
        awards = [event.award for event in self.events if isinstance(event, Scored)]
        return [award for award in awards if award.occasion == FINAL or not self.example.ends]

    @property
    def laid(self) -> Laid:
        return next(event for event in self.events if isinstance(event, Laid))

    @property
    def lit(self) -> dict[Spot, int | None]:
        """A spot of each feature to light, with its owner if it has just one."""
        owners: dict[Spot, set[int]] = {spot: set() for spot in self.example.lit}
        for award in self.awards:
            if award.spot and award.source == self.state.board.feature(award.spot).kind:
                owners.setdefault(award.spot, set()).add(award.player)
        return {spot: min(players) if len(players) == 1 else None for spot, players in owners.items()}

    @property
    def moved_on(self) -> list[Piece]:
        """The figures that left one place for another in the last turn."""
        return [
            left.piece
            for left, put in combinations(self.events, 2)
            if isinstance(left, WentHome) and isinstance(put, Put)
            if put.piece._replace(spot=left.piece.spot) == left.piece
        ]

    @property
    def scorers(self) -> list[Piece]:
        """Those that went home with points."""
        return [piece for piece in self._gone_home if piece not in (*self.lost, *self.moved_on)]

    @property
    def lost(self) -> list[Piece]:
        """Those that were sent home with nothing."""
        paid = {award.player for award in self.awards}
        gone = (e for e in self.events if isinstance(e, WentHome) and e.cause != "scored")
        return [event.piece for event in gone if event.piece.owner not in paid]

    @property
    def _gone_home(self) -> list[Piece]:
        return [event.piece for event in self.events if isinstance(event, WentHome)]


def examples_of(chapter: str) -> Sequence[Example]:
    """For the base game or an expansion. One that has no module of examples has none."""
    module = module_if_any(f"gui.rulebook.examples.{chapter}")
    return module.EXAMPLES if module else ()


def holds_at(example: Example, table: Setup) -> bool:
    return all(table.value(SWITCHES[name]) != OFF for name in example.needs)


def work_out(example: Example, chapter: str, table: Setup) -> PlayedExample:
    """Plays it with only that chapter's expansion, under the table's preset and switches."""
    # An expansion that is not at the table may not go with its way of scoring fields.
    ignored = _IGNORED if chapter in (BASE, *table.expansions) else (*_IGNORED, FIELDS.name)
    switches = {name: value for name, value in for_anyone(table).switches if name not in ignored}
    setup = make_setup([] if chapter == BASE else [chapter], table.preset, switches)
    if example.ends:
        setup = replace(setup, tiles=sum(moves_of(turn)[0].verb == "draw" for turn in example.turns))
    state = new_state(setup, len(COLOURS))
    for turn in example.turns[:-1]:
        play_turn(state, turn)
    before = state.copy()
    return PlayedExample(example, before, state, play_turn(state, example.turns[-1]))
