"""The named points at which an expansion plugs in. Each does nothing by default."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from carcanet.engine.setup import FIRST_REVISION

if TYPE_CHECKING:
    from carcanet.engine.awards import Award, Reason
    from carcanet.engine.board import Feature
    from carcanet.engine.figures import Figure, Piece
    from carcanet.engine.flow import DecisionKind, TurnStep
    from carcanet.engine.grid import Cell
    from carcanet.engine.moves import Chooses, Move
    from carcanet.engine.setup import Setup, Switch
    from carcanet.engine.state import State
    from carcanet.engine.tiles import Design


@dataclass
class StartingTiles:
    """The tiles before the first turn."""

    deck: dict[Design, int]
    board: dict[Cell, Design]
    piles: dict[Design, str]
    """The designs that are not in the main pile."""
    start: Cell = (0, 0)
    """Where the start tile lies, or would lie."""


class Expansion:
    """An instance holds only its switches. All that changes in play is in the state."""

    name: ClassVar[str]
    tiles: ClassVar[tuple[Design, ...]] = ()
    """Shuffled into the deck."""
    other_tiles: ClassVar[tuple[Design, ...]] = ()
    """Those that reach the board in another way."""
    derived_tiles: ClassVar[tuple[Design, ...]] = ()
    """Those that it makes out of other expansions' tiles. They are in no fingerprint."""
    figures: ClassVar[tuple[Figure, ...]] = ()
    stands_on: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """For a follower that is not like the base game's, the only kinds of feature that take it."""
    optional: ClassVar[tuple[str, ...]] = ()
    """The parts that a table may leave out. One that is a figure needs no more; see `Ruleset.left_out`."""
    tiles_stand_alone: ClassVar[bool] = True
    """Whether its `tiles` can be played without its rules."""
    minds_unowned: ClassVar[bool] = False
    """Whether it matters to it that a road with no follower is completed."""
    switches: ClassVar[tuple[Switch, ...]] = ()
    variants: ClassVar[tuple[Switch, ...]] = ()
    """Further switches, which few tables want. Adding one changes no fingerprint."""
    decisions: ClassVar[tuple[DecisionKind, ...]] = ()
    """Every kind that it asks, of players or of chance."""
    verbs: ClassVar[Mapping[str, Chooses]] = {}
    """The actions that `act` carries out, with what each chooses."""
    excludes: ClassVar[Mapping[str, str]] = {}
    """Expansions that cannot be played with this one, each with the reason."""

    def __init__(self, setup: Setup) -> None:
        pass

    # Before the game

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        """The latest revision with a correction of this expansion that the set-up can meet."""
        return FIRST_REVISION

    @classmethod
    def check(cls, setup: Setup) -> None:
        """Raises SetupError if it cannot be played with the rest of a set-up."""

    def chooses(self) -> Mapping[str, Chooses]:
        """What a verb chooses under these switches, where that is not as declared."""
        return {}

    def prepare(self, opening: StartingTiles) -> None:
        """Changes the deck or the start tiles."""

    def adjust_figures(self, figures: dict[str, Figure]) -> None:
        """Changes what each player starts with."""

    def steps(self) -> Iterable[TurnStep]:
        return ()

    def counters(self) -> Iterable[str]:
        """More counters on the score track for each player."""
        return ()

    def begin(self, state: State) -> None:
        """Changes a new state, before the first turn."""

    # Tiles

    def open_piles(self, state: State, piles: list[str]) -> list[str]:
        """Narrows the piles from which the next tile comes."""
        return piles

    def on_drawn(self, state: State, design: Design) -> None:
        pass

    def on_discarded(self, state: State) -> None:
        """The drawn tile has been put away, and another is about to be drawn."""

    def more_ways(self, state: State, design: Design) -> Iterable[Move]:
        """Moves that lay a tile although its sides do not match."""
        return ()

    def narrow_ways(self, state: State, design: Design, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        """Narrows the moves that lay a tile so that its sides match."""
        return moves

    def make_fit(self, state: State, design: Design, move: Move) -> Design:
        """Makes the sides match for one of its `more_ways`, and returns what is to be laid."""
        return design

    def may_cover(self, state: State, cell: Cell) -> bool:
        """Whether a road may be laid over this tile."""
        return True

    def holds_tiles(self, state: State) -> bool:
        """Whether it keeps tiles for later turns, so that an empty deck does not end the game."""
        return False

    def tiles_aside(self, state: State) -> Iterable[Design]:
        """For the aids: the tiles that have left the deck and are still to be laid."""
        return ()

    def could_fit(self, state: State, design: Design, cell: Cell) -> bool:
        """For the aids: whether some player would have one of its `more_ways` to lay a tile here."""
        return False

    def fillers(self, state: State, hole: Cell) -> int:
        """For the aids: how many tiles the players still hold that could fill this hole."""
        return 0

    def on_laid(self, state: State, cell: Cell, design: Design) -> None:
        pass

    def on_linked(self, state: State) -> None:
        """Features were joined or cut without a new tile."""

    def on_converted(self, state: State, feature: Feature) -> None:
        """A completed feature has become this site, and will not be scored as what it was."""

    # Figures

    def may_act(self, state: State) -> bool:
        """Whether the new tile gives an action at all."""
        return True

    def may_stand(self, state: State, cell: Cell) -> bool:
        """Whether a player's figure may be put on this tile."""
        return True

    def may_land(self, state: State, cell: Cell) -> bool:
        """The same, for one that comes through the air."""
        return self.may_stand(state, cell)

    def may_enter(self, state: State, cell: Cell) -> bool:
        """Whether a figure that is nobody's may go to this tile."""
        return True

    def occupies(self, state: State) -> Iterable[Feature]:
        """The features that count as occupied even without a follower."""
        return ()

    def shelters(self, state: State, piece: Piece) -> bool:
        """Whether a figure is out of reach of whatever takes figures off the board."""
        return False

    def narrow_actions(self, state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
        """Narrows the choices for the action, of which passing is the first."""
        return moves

    def actions(self, state: State) -> Iterable[Move]:
        """More choices for the action."""
        return ()

    def spare_actions(self, state: State) -> Iterable[Move]:
        """Choices that are left even when the new tile gives no action."""
        return ()

    def act(self, state: State, move: Move) -> None:
        """Carries out an action whose verb is in `verbs`."""

    def on_action(self, state: State, move: Move) -> None:
        """The active player has taken an action, any expansion's. Passing is none."""

    def on_home(self, state: State, piece: Piece) -> None:
        """A figure has left the board."""

    # Scoring

    def weigh(self, state: State, piece: Piece, strength: int) -> int:
        """A follower's strength where it stands."""
        return strength

    def more_cities(self, state: State, field: Feature | None) -> int:
        """Completed cities that are no feature: those that a field borders, or with None, all."""
        return 0

    def also_scored(self, state: State, completed: Sequence[Feature]) -> Iterable[Feature]:
        """Fields and sites that are scored along with what the new tile completes."""
        return ()

    def surroundings(self, state: State, feature: Feature) -> Iterable[Cell]:
        """The cells beyond its own that belong to one of its sites."""
        return ()

    def break_tie(self, state: State, tied: list[int], followers: Sequence[Piece]) -> list[int]:
        """Narrows the players who are equally strong on a feature."""
        return tied

    def pays_for(self, state: State, feature: Feature) -> bool:
        """Whether its `final_awards` pay for this feature, in place of the award to the majority."""
        return False

    def revalue(
        self, state: State, feature: Feature, player: int, completed: bool, reasons: list[Reason]
    ) -> None:
        """Adds to the reasons for what a feature pays a player."""

    def bonuses(self, state: State, followers: Sequence[Piece], like: Award) -> Iterable[Award]:
        """Further awards when a feature with these followers is scored. `like` has its occasion and spot."""
        return ()

    def return_bonuses(self, state: State, piece: Piece, like: Award) -> Iterable[Award]:
        """Further awards when one follower scores its unfinished feature and goes home."""
        return ()

    def on_completed(self, state: State, owners: Mapping[Feature, Sequence[int]]) -> None:
        """This turn's completed features and those `also_scored`, owned or not, before figures go home."""

    def on_scored(self, state: State, awards: Sequence[Award]) -> None:
        """Their figures have gone home, and these awards are about to be paid."""

    def final_awards(self, state: State) -> Iterable[Award]:
        """What the end of the game would pay now. It must not change the state."""
        return ()

    # Paying

    def may_move_counter(self, state: State, award: Award, counter: str) -> bool:
        return True

    def answer_awards(self, state: State, paid: Sequence[Award]) -> Iterable[Award]:
        """Awards that follow from those just paid, and are paid in the same step."""
        return ()

    def after_awards(self, state: State, paid: Sequence[Award]) -> None:
        """All of a step's awards have been paid."""

    def after_payment(self, state: State, payment: Award) -> None:
        """A player's main counter has moved for something that is no award."""

    # Showing. These change no rule, and must not change the state.

    def spares(self, state: State, player: int) -> Mapping[str, int]:
        """What a player has in supply besides `figures`, even if none is left."""
        return {}

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        """The tokens that a player has collected, and by their ids, the tiles."""
        return {}

    def captives(self, state: State, player: int) -> Iterable[tuple[int, str]]:
        """The other players' figures that a player holds, each with its owner."""
        return ()

    def may_answer(self, state: State, player: int, paid: Sequence[Award], due: Sequence[Award]) -> bool:
        """Whether `answer_awards` may yet pay this player, part-way through a step's awards."""
        return False
