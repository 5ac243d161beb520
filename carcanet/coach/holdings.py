"""What has become of a road, city, monastery or field after a turn: facts, and the judge's opinion."""

from functools import cached_property
from typing import NamedTuple

from carcanet.bots.judging.judge import Judge, Position
from carcanet.bots.weights import ONE
from carcanet.coach.turns import TurnOutcome
from carcanet.engine import FINAL, Award, Cell, Feature, Piece, Spot
from carcanet.engine.aids import tiles_that_fit
from carcanet.engine.awards import PAYMENT, total
from carcanet.engine.events import Laid, Put, Scored
from carcanet.engine.flow import PLACE
from carcanet.engine.grid import AROUND, BESIDE
from carcanet.engine.scoring import owners, worth
from carcanet.engine.shapes import FITTING_TURNS, SIDE_OF_PORT
from carcanet.engine.tiles import ENCIRCLED, FIELD, SITES


class Holding(NamedTuple):
    feature: Feature
    owners: list[int]
    """Those whom it has just paid, or else those with the majority."""
    complete: bool
    points: int
    """What it has just paid, or else what the end of the game would pay for it."""
    expected: int
    """What the judge expects of it, in thousandths of a point."""
    gaps: list[Cell]


class WayIn(NamedTuple):
    """An empty cell where one tile would join two features."""

    cell: Cell
    player: int
    """Who would gain a share by it."""
    tiles: int
    """How many of the unseen tiles would do it."""


class Holdings:
    """The features after one way to play a turn."""

    def __init__(self, after: TurnOutcome) -> None:
        self.state = after.state
        awards = [event.award for event in after.events if isinstance(event, Scored)]
        self.paid: list[Award] = [award for award in awards if award.occasion not in (FINAL, PAYMENT)]
        self.put: list[Piece] = [
            event.piece
            for event in after.events
            if isinstance(event, Put) and event.piece.figure in self.state.rules.strengths
            if self.state.board.feature(event.piece.spot).kind not in SITES
        ]
        """The followers that the turn put on features."""
        self.other_figures = [
            event.piece
            for event in after.events
            if isinstance(event, Put) and event.piece.figure not in self.state.rules.strengths
        ]
        """The figures that it put on the board and that are no followers."""
        self._laid = any(isinstance(event, Laid) for event in after.events)
        self._occupied = self.state.occupied()

    @cached_property
    def _judged(self) -> Position:
        return Judge(self.state).present

    def value_in_hand(self, player: int) -> int:
        """What the judge sees for the player besides their score and features: mostly followers to use."""
        if self.state.decision is None:
            return 0
        held = sum(claim.prospect.value for claim in self._judged.claims.values() if player in claim.owners)
        return self._judged.values[player] - ONE * self.state.scores[player] - held

    def paid_to(self, player: int) -> int:
        return sum(award.points for award in self.paid if award.player == player)

    def gives_another_tile(self, player: int) -> bool:
        state = self.state
        if not (state.decision and state.tiles_to_lay and self._laid):
            return False
        starts_again = state.next_step <= state.rules.steps_before[PLACE]
        return player in state.extra_tiles or (starts_again and state.active == player)

    def at_home(self, player: int) -> int:
        """How many followers the player has in supply."""
        return sum(self.state.supply[player, figure] for figure in self.state.rules.strengths)

    def at(self, spot: Spot) -> Holding:
        state = self.state
        feature = state.board.feature(spot)
        complete = feature.kind != FIELD and state.board.is_complete(feature)
        paid = [award for award in self.paid if award.source == feature.kind and award.spot in feature.spots]
        if paid and feature not in self._occupied:
            points = paid[0].points
            return Holding(feature, sorted({a.player for a in paid}), complete, points, ONE * points, [])
        holders = owners(state, self._occupied.get(feature, []))
        points = total(worth(state, feature, holders[0] if holders else state.active, complete))
        claim = self._judged.claims.get(feature) if state.decision else None
        expected = claim.prospect.value if claim else ONE * points
        return Holding(feature, holders, complete, points, expected, self._gaps(feature))

    def tightest(self, holding: Holding) -> tuple[int, Cell] | None:
        """The gap that the fewest tiles fit, and how many do."""
        frontier = self.state.board.frontier
        counts = [(tiles_that_fit(self.state, cell), cell) for cell in holding.gaps if cell in frontier]
        return min(counts, default=None)

    def ways_in(self, holding: Holding) -> list[WayIn]:
        """Where one tile that may still come would let somebody else in, the likeliest first."""
        state, feature = self.state, holding.feature
        if feature.kind in ENCIRCLED or feature not in self._occupied or not state.tiles_to_lay:
            return []
        found = [
            WayIn(cell, player, tiles)
            for other, followers in self._occupied.items()
            if other is not feature and other.kind == feature.kind
            for cell in self._gaps(other)
            if cell in holding.gaps and (tiles := self._joiners(cell, feature, other))
            for player in owners(state, [*self._occupied[feature], *followers])
            if player not in holding.owners
        ]
        return sorted(found, key=lambda way_in: -way_in.tiles)

    def _gaps(self, feature: Feature) -> list[Cell]:
        tiles = self.state.board.tiles
        if feature.kind in ENCIRCLED:
            near = set(AROUND[feature.spots[0].cell])
        else:
            near = {
                BESIDE[cell][SIDE_OF_PORT[port]]
                for cell, index in (feature.spots if feature.open_ends else ())
                for port in tiles[cell].shape.ports[index]
            }
        return sorted(near - tiles.keys())

    def _joiners(self, cell: Cell, one: Feature, other: Feature) -> int:
        joiners = 0
        for design, count in self.state.deck.unseen.items():
            for turns in FITTING_TURNS[design][self.state.board.frontier[cell]]:
                board = self.state.board.copy()
                board.lay(cell, design, turns)
                if board.feature(one.spots[0]) is board.feature(other.spots[0]):
                    joiners += count
                    break
        return joiners
