"""A set-up's rules: the base game and its expansions, put together once and shared by every state."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from carcanet.engine.awards import MAIN_COUNTER
from carcanet.engine.deck import MAIN_PILE, Deck
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.flow import DecisionKind
from carcanet.engine.memo import Memo
from carcanet.engine.moves import Chooses
from carcanet.engine.setup import OFF, ON, Setup, Switch

E = TypeVar("E", bound=Expansion)

FARMERS = Switch("farmers", (ON, OFF), ON, ON)


class Ruleset:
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
        self.decisions: Memo[str, DecisionKind] = Memo(lambda name: DecisionKind(name, {}))
        """Each kind by its name. One that nobody declared is taken for the plainest."""
        self.chooses: Memo[str, Chooses] = Memo(lambda verb: Chooses.NOTHING)
        """What the moves with each verb choose."""
        for part in self.parts:
            self.decisions.update({kind.name: kind for kind in part.decisions})
            self.chooses.update({**declared_verbs(type(part)), **part.chooses()})
        for verb, chooses in self.chooses.items():
            if chooses & Chooses.PLACE and not chooses & (Chooses.WORD | Chooses.NUMBER | Chooses.FIGURE):
                # In a move's text, a lone word is read back as its `what`.
                raise ValueError(f"the verb '{verb}' chooses a place alone; make it a word")
        opening = StartingTiles(
            {design: design.count for part in self.parts for design in part.tiles}, {}, {}
        )
        for part in self.parts:
            part.prepare(opening)
        self.start_tiles = opening.board
        self.deck = Deck(opening.deck, {d: opening.piles.get(d, MAIN_PILE) for d in opening.deck})
        self.designs = {design.id: design for design in self.deck.unseen}

    def part(self, kind: type[E]) -> E:
        """An expansion that is in play, with its switches."""
        return next(part for part in self.parts if isinstance(part, kind))

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_ruleset, (self.setup, tuple(type(part) for part in self.parts))

    def _overriding(self, hook: Callable[..., object]) -> tuple[Expansion, ...]:
        return tuple(part for part in self.parts if getattr(type(part), hook.__name__) is not hook)


# Its name in the first release.
Rules = Ruleset


def shared_ruleset(setup: Setup, parts: Sequence[type[Expansion]]) -> Ruleset:
    """The same object for the same arguments, since making one takes far longer than copying a state."""
    key: tuple[Any, ...] = tuple(parts)
    return _shared(setup, key)


@lru_cache(maxsize=32)
def _shared(setup: Setup, parts: tuple[Any, ...]) -> Ruleset:
    return Ruleset(setup, parts)


def declared_verbs(part: type[Expansion]) -> dict[str, Chooses]:
    """The verbs of a part's actions and decisions, with what each chooses."""
    # An expansion written for the first release has only its actions' names.
    actions = part.verbs if isinstance(part.verbs, Mapping) else {}
    return {**actions, **{verb: what for kind in part.decisions for verb, what in kind.verbs.items()}}
