"""All that the board shows at one moment."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from carcanet.engine import Move, State
from carcanet.engine.aids import claims, payees, tiles_that_fit
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.shapes import FITTING_TURNS
from carcanet.engine.tiles import FIELD, SITES
from gui.board.drawings import Shown
from gui.board.light import Light
from gui.board.places import Place
from gui.board.targets import Target
from gui.board.tokens import Token
from gui.expansions import looks
from gui.turn import layout
from gui.words.names import Player


def _is_to_a_far_site(state: State, move: Move) -> bool:
    far = move.verb == "place" and move.cell != state.new_cell
    return far and state.board.segment(move.spot).kind in SITES


@dataclass(frozen=True)
class Scene:
    state: State
    """Nothing changes it while the scene is in use."""
    players: Sequence[Player]
    last_tiles: dict[int, Cell] = field(default_factory=dict)
    """Each player's latest tile, the latest of all last."""
    aids: bool = False
    farms: bool = False
    fits: Collection[Cell] = ()
    """Where another player's tile could go."""
    pointer: tuple[Cell, str] | None = None
    """A place that someone is pointing at, and their colour."""
    # For a move in the making.
    mover: str = "red"
    """The colour of whoever is making it."""
    targets: Sequence[Target] = ()
    marks_cells: bool = True
    """False for a purist, whose targets are all the cells beside the board, and are not drawn."""
    chosen: Target | None = None
    trial_cell: Cell | None = None
    """A tile that is not confirmed yet."""
    lingering: Sequence[Piece] = ()
    """Figures that will go home once the move is confirmed."""
    refused: Sequence[tuple[Place, str]] = ()
    """Spots that take no follower, each with the reason."""
    handles: Sequence[str] = ()
    """Which of "rotate", "confirm" and "back" float by the move."""
    handles_at: Cell | None = None
    # What explains the game.
    light: Light | None = None
    earlier_tiles: Sequence[tuple[int, Cell]] = ()
    """The other tiles of each player's latest turn, where it had several."""
    trail: Sequence[Cell] = ()
    """The way that a figure which is nobody's has lately walked."""

    @property
    def in_question(self) -> set[Cell]:
        """The tiles on which something can be chosen."""
        board = self.state.board
        on_tiles = [target for target in self.targets if target.move.cell in board.tiles]
        if any(target.move.cell == self.state.new_cell for target in on_tiles):
            # A site is on offer turn after turn, and should not draw the eye from the new tile.
            on_tiles = [t for t in on_tiles if not _is_to_a_far_site(self.state, t.move)]
        cells = {cell for target in on_tiles for cell in (target.move.cell, target.place.cell)}
        return {cell for cell in cells if cell in board.tiles}

    @property
    def colours(self) -> list[str]:
        return [player.colour for player in self.players]

    @cached_property
    def tokens(self) -> list[Token]:
        """In painting order."""
        return layout.tokens(self.state, self.colours, self.lingering)

    @cached_property
    def land(self) -> list[Shown]:
        """What lies flat on the tiles."""
        return layout.land(self.state)

    @cached_property
    def traces(self) -> list[Shown]:
        """What guides a player, over the tiles and under the figures."""
        return [shown for look in looks(self.state) for shown in look.traces(self.state, self.trail)]

    @cached_property
    def owned_fields(self) -> list[tuple[Feature, list[str]]]:
        """If `farms` are on show: each field that somebody owns, with the owners' colours."""
        if not self.farms:
            return []
        state = self.state
        held = {feature: payees(state, feature, farmers) for feature, farmers in state.occupied().items()}
        held |= {feature: sorted({a.player for a in awards}) for feature, awards in claims(state).items()}
        return [
            (feature, [self.colours[player] for player in players])
            for feature, players in held.items()
            if feature.kind == FIELD
        ]

    @cached_property
    def dead_holes(self) -> list[Cell]:
        """Under `aids`: the empty cells that no remaining tile can fill."""
        if not self.aids or self.trial_cell is not None or self.state.decision is None:
            return []
        state, frontier = self.state, self.state.board.frontier
        # Counting is slow where an expansion can make tiles fit, so it is left for the cells in doubt.
        unseen = [design for design, count in state.deck.unseen.items() if count]
        met = {needs for needs in set(frontier.values()) if any(FITTING_TURNS[d][needs] for d in unseen)}
        return [cell for cell in frontier if frontier[cell] not in met and not tiles_that_fit(state, cell)]

    def journeys(self, event: Happened) -> list[tuple[Place, Token]]:
        """The tokens that an event sends across the board, each with where it starts."""
        latest = [*self.last_tiles.values()][-1:]
        return [
            found for cell in latest for look in looks(self.state) if (found := look.journey(event, cell))
        ]
