"""A set-up's rules: the base game and its expansions, put together once and shared by every state."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from carcanet.engine.awards import MAIN_COUNTER
from carcanet.engine.deck import MAIN_PILE, Deck
from carcanet.engine.expansion import Expansion, StartingTiles
from carcanet.engine.flow import DecisionKind
from carcanet.engine.memo import Memo
from carcanet.engine.moves import Chooses
from carcanet.engine.setup import ALL_RULES, OFF, ON, Setup, Switch
from carcanet.engine.tiles import KINDS

E = TypeVar("E", bound=Expansion)

FARMERS = Switch("farmers", (ON, OFF), ON, ON)
# The busiest paths test `Ruleset.plain` once, in place of looking each of these up.
_NOT_PLAIN = (
    Expansion.more_ways,
    Expansion.holds_tiles,
    Expansion.occupies,
    Expansion.on_action,
    Expansion.weigh,
    Expansion.more_cities,
    Expansion.also_scored,
    Expansion.on_scored,
)


class Ruleset:
    def __init__(self, setup: Setup, parts: Sequence[type[Expansion]]) -> None:
        """Hooks are called in the order of `parts`."""
        self.setup = setup
        self._given = tuple(parts)
        off = [(p, word) for p in parts for word, on in part_switches(p).items() if setup.value(on) == OFF]
        self.parts = tuple(part(setup) for part in parts if (part, ALL_RULES) not in off)
        """Without those of which only the tiles are played."""
        self.left_out = frozenset(word for _, word in off)
        """The `optional` parts that this table does without."""
        self.having: Memo[Callable[..., object], tuple[Expansion, ...]] = Memo(self._overriding)
        """`having[Expansion.hook]` are the parts that use that hook, so that the others cost nothing."""
        self.farmers = setup.value(FARMERS) == ON
        self.steps = sorted((step for part in self.parts for step in part.steps()), key=lambda s: s.order)
        self.steps_before: Memo[int, int] = Memo(lambda order: sum(s.order < order for s in self.steps))
        self.draw_step = next((at for at, step in enumerate(self.steps) if step.name == "draw"), -1)
        self.figures = {figure.name: figure for part in self.parts for figure in part.figures}
        for name in self.left_out & self.figures.keys():
            self.figures[name] = self.figures[name]._replace(each=0)
        for part in self.parts:
            part.adjust_figures(self.figures)
        self.strengths = {name: figure.strength for name, figure in self.figures.items() if figure.strength}
        """The kinds of follower."""
        self.stands_on = {name: kinds for part in self.parts for name, kinds in part.stands_on.items()}
        """Only for the followers that are not like the base game's."""
        self.counters = (MAIN_COUNTER, *(name for part in self.parts for name in part.counters()))
        self.actors = {verb: part for part in self.parts for verb in part.verbs}
        self.decisions: Memo[str, DecisionKind] = Memo(lambda name: DecisionKind(name, {}))
        """Each kind by its name. One that nobody declared is taken for the plainest."""
        self.chooses: Memo[str, Chooses] = Memo(lambda verb: Chooses.NOTHING)
        """What the moves with each verb choose."""
        for part in self.parts:
            self.decisions.update({kind.name: kind for kind in part.decisions})
            self.chooses.update({**declared_verbs(type(part)), **part.chooses()})
        self.picking_verbs = {
            verb for kind in self.decisions.values() if kind.picks_tile for verb in kind.verbs
        }
        for verb, chooses in self.chooses.items():
            if chooses & Chooses.PLACE and not chooses & (Chooses.WORD | Chooses.NUMBER | Chooses.FIGURE):
                # In a move's text, a lone word is read back as its `what`.
                raise ValueError(f"the verb '{verb}' chooses a place alone; make it a word")
        opening = StartingTiles({design: design.count for part in parts for design in part.tiles}, {}, {})
        for part in self.parts:
            part.prepare(opening)
        self.start_tiles = opening.board
        self.deck = Deck(opening.deck, {d: opening.piles.get(d, MAIN_PILE) for d in opening.deck})
        self.spare_tiles = max(0, len(self.deck) - setup.tiles) if setup.tiles else 0
        """How many stay in the deck at the end of a short game."""
        self.whole_deck = not self.spare_tiles and not self.having[Expansion.open_piles]
        """Whether any tile that is left can be drawn."""
        self.designs = {design.id: design for design in self.deck.unseen}
        kinds = {s.kind for design in (*self.deck.unseen, *opening.board.values()) for s in design.segments}
        self.plain = (
            kinds <= {*KINDS}
            and not self.stands_on
            and not any(self.having[hook] for hook in _NOT_PLAIN)
            and not any(part.minds_unowned for part in self.parts)
        )
        """Whether every follower may stand on every segment, and no hook of _NOT_PLAIN is used."""
        self.sides_decide = not (self.having[Expansion.more_ways] or self.having[Expansion.narrow_ways])
        """Whether a tile may go just where its sides match."""

    def takes(self, kind: str, figure: str) -> bool:
        """Whether a kind of feature takes this follower."""
        return kind in self.stands_on.get(figure, KINDS)

    def part(self, kind: type[E]) -> E:
        """An expansion that is in play, with its switches."""
        return next(part for part in self.parts if isinstance(part, kind))

    def __reduce__(self) -> tuple[Any, ...]:
        return shared_ruleset, (self.setup, self._given)

    def _overriding(self, hook: Callable[..., object]) -> tuple[Expansion, ...]:
        return tuple(part for part in self.parts if getattr(type(part), hook.__name__) is not hook)


def shared_ruleset(setup: Setup, parts: Sequence[type[Expansion]]) -> Ruleset:
    """The same object for the same arguments, since making one takes far longer than copying a state."""
    key: tuple[Any, ...] = tuple(parts)
    return _shared(setup, key)


@lru_cache(maxsize=32)
def _shared(setup: Setup, parts: tuple[Any, ...]) -> Ruleset:
    return Ruleset(setup, parts)


def part_switches(part: type[Expansion]) -> dict[str, Switch]:
    """The switches that leave out an expansion's rules or single parts of it, by what they leave out."""
    words = (ALL_RULES, *part.optional) if part.tiles and part.tiles_stand_alone else part.optional
    return {word: Switch.on_part(part.name, word) for word in words}


def uses_part(setup: Setup, box: type[Expansion], part: str = ALL_RULES) -> bool:
    """Whether an expansion's rules are in play, and if one is named, one of its `optional` parts."""
    switches = (Switch.on_part(box.name, word) for word in (ALL_RULES, part))
    return box.name in setup.expansions and all(setup.value(switch) == ON for switch in switches)


def declared_verbs(part: type[Expansion]) -> dict[str, Chooses]:
    """The verbs of a part's actions and decisions, with what each chooses."""
    return {**part.verbs, **{verb: what for kind in part.decisions for verb, what in kind.verbs.items()}}
