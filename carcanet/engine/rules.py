"""A set-up's rules: the base game and its expansions, put together once and shared by every state."""

from collections.abc import Callable, Sequence

from carcanet.engine.awards import MAIN_COUNTER
from carcanet.engine.deck import MAIN_PILE, Deck
from carcanet.engine.expansion import Expansion, Opening
from carcanet.engine.memo import Memo
from carcanet.engine.setup import OFF, ON, Setup, Switch

FARMERS = Switch("farmers", (ON, OFF), ON, ON)


class Rules:
    def __init__(self, setup: Setup, parts: Sequence[type[Expansion]]) -> None:
        """Hooks are called in the order of `parts`."""
        self.setup = setup
        self.parts = tuple(part(setup) for part in parts)
        self.having: Memo[Callable[..., object], tuple[Expansion, ...]] = Memo(self._overriding)
        """`having[Expansion.hook]` are the parts that use that hook, so that the others cost nothing."""
        self.farmers = setup.value(FARMERS) == ON
        self.steps = sorted((step for part in self.parts for step in part.steps()), key=lambda s: s.order)
        self.steps_before: Memo[int, int] = Memo(lambda order: sum(s.order < order for s in self.steps))
        self.figures = {figure.name: figure for part in self.parts for figure in part.figures}
        self.strengths = {name: figure.strength for name, figure in self.figures.items() if figure.strength}
        """The kinds of follower."""
        self.counters = (MAIN_COUNTER, *(name for part in self.parts for name in part.counters()))
        self.actors = {verb: part for part in self.parts for verb in part.verbs}
        opening = Opening({design: design.count for part in self.parts for design in part.tiles}, {}, {})
        for part in self.parts:
            part.prepare(opening)
        self.start_tiles = opening.board
        self.deck = Deck(opening.deck, {d: opening.piles.get(d, MAIN_PILE) for d in opening.deck})
        self.designs = {design.id: design for design in self.deck.unseen}

    def _overriding(self, hook: Callable[..., object]) -> tuple[Expansion, ...]:
        return tuple(part for part in self.parts if getattr(type(part), hook.__name__) is not hook)
