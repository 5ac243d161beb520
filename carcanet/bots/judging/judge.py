"""Judging a position: what each player can expect from the board and from the followers in hand."""

from functools import cached_property

from carcanet.bots.advice import Claims, adviser
from carcanet.bots.features.estimates import Estimate, Estimator
from carcanet.bots.features.layout import Layout
from carcanet.bots.features.odds import Odds, awaits_tile
from carcanet.bots.features.profiles import Prizes
from carcanet.bots.features.prospects import Claim
from carcanet.bots.features.rated_board import RatedBoard
from carcanet.bots.features.ratings import Rater
from carcanet.bots.features.squares import SQUARE
from carcanet.bots.features.sums import STAKE, TALLIES, Sums, Tally
from carcanet.bots.judging import extras
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import Move, State
from carcanet.engine.board import Feature, Tile
from carcanet.engine.figures import Piece
from carcanet.engine.payout import unpaid
from carcanet.engine.tiles import Design

# With no more tiles than this unseen, the odds after the next one depend much on which it is.
_FEW_TILES = 12


class Judge:
    """Judges a state, and those that may follow from its decision."""

    def __init__(self, state: State, weights: Weights | None = None, tally: Tally | None = None) -> None:
        self.odds = Odds(state, weights)
        self.rater = Rater(state, self.odds, tally or TALLIES[state.players])
        self.teams = self.rater.teams
        self._state = state.copy()
        self._recent: Position | None = None
        self._one_tile_on: dict[Design | None, Rater] = {}

    @cached_property
    def present(self) -> "Position":
        """The position in which the decision is made."""
        return Position(self.rater, self._state)

    def after_drawing(self, design: Design) -> Rater:
        """For most of the game all tiles share one, which takes a little of every design out of the deck."""
        gone = design if self.odds.unseen <= _FEW_TILES else None
        if gone not in self._one_tile_on:
            odds = Odds(self._state, self.odds.weights, one_tile_on=True, gone=gone)
            self._one_tile_on[gone] = Rater(self._state, odds, self.rater.tally)
        return self._one_tile_on[gone]

    def later(self, state: State) -> "Position":
        """Judges a state that follows this one, by what differs."""
        # One tile is mostly judged with several actions in a row, and those differ least from each other.
        if self._recent and _last_tile(self._recent.state) is _last_tile(state):
            return Position(self.rater, state, self._recent)
        self._recent = Position(self.rater, state.copy(), self.present)
        return self._recent

    def lead(self, state: State, player: int) -> int:
        values = self.later(state).values if state.decision else [score * ONE for score in state.scores]
        return self.teams.lead(values, player)


def _last_tile(state: State) -> Tile:
    return next(reversed(state.board.tiles.values()))


def next_to_draw(state: State) -> int:
    if awaits_tile(state):
        return state.active
    return state.extra_tiles[0] if state.extra_tiles else (state.turn_of + 1) % state.players


class Position:
    """A state, judged. `values` has each player's score and expectations.

    Given an `earlier` position of the same rater, only what differs is rated. A `bare` one leaves out what
    the expansions add.
    """

    def __init__(
        self, rater: Rater, state: State, earlier: "Position | None" = None, bare: bool = False
    ) -> None:
        self.rater, self.state, self.next_player, self._earlier = rater, state, next_to_draw(state), earlier
        weights, prizes = rater.odds.weights, Prizes()
        for offer in adviser(state.rules).prizes:
            offer(prizes, state, weights)
        cache = earlier.layout.cache if earlier else adviser(state.rules).profile_cache()
        self.layout: Layout = Layout(
            state, cache, extras.modifiers(state), prizes, earlier.layout if earlier else None
        )
        self.board: RatedBoard = RatedBoard(rater, self.layout, earlier.board if earlier else None)
        self._estimators: dict[Rater, Estimator] = {}
        self._without: dict[object, list[int]] = earlier._without if earlier else {}
        self._besides = _off_the_board(self.layout, rater.tally)
        self.values = self._bare = rater.values(self.sums, self.next_player)
        if (state.rules.setup.expansions or adviser(state.rules).adds) and not bare:
            self._add_extras()

    @property
    def sums(self) -> Sums:
        return self.board.sums + self._besides

    @property
    def stake(self) -> int:
        """The variance of what the board's features will pay."""
        return self.rater.tally.read(self.sums)[STAKE]

    @cached_property
    def claims(self) -> Claims:
        claims, profiles = Claims(self.rater.odds.weights, self.next_player, self.board), self.layout.profiles
        for feature, followers in self.layout.followers.items():
            rating = self.board.ratings[profiles[feature]]
            assert rating.holders is not None
            claims[feature] = Claim(feature.kind, rating.prospect, followers, rating.holders.owners)
        return claims

    def estimator(self, rater: Rater) -> Estimator:
        """With the judge's own odds, or with later ones. What the expansions add stays as it is."""
        if (found := self._estimators.get(rater)) is None:
            earlier = self._earlier
            board = self.board
            if rater is not self.rater:
                board = RatedBoard(rater, self.layout, earlier.estimator(rater).board if earlier else None)
            found = self._estimators[rater] = Estimator(board, self._besides)
        return found

    def estimate(self, way: Move, design: Design) -> Estimate:
        assert way.cell is not None
        return self.estimator(self.rater).estimate(SQUARE[way.cell], design, way.turns or 0)

    def with_follower(self, piece: Piece, feature: Feature) -> list[int]:
        """The values if this piece were put on a feature that holds none."""
        vacancy = self.board.vacancy(self.layout.profile(feature))
        ordinary = piece.figure not in self.state.rules.stands_on
        if vacancy is None:
            added = self.rater.tally.at_home[piece.owner] * -ordinary
        else:
            added = self.rater.taking(vacancy, piece.owner, ordinary, self.board.setting)
        return self.rater.values(self.sums + added, self.next_player)

    def _gains_without(self, pieces: list[Piece]) -> list[int]:
        # Many actions change nothing on the board, so the positions after them share these.
        key = self.sums, self.next_player, *pieces
        if key not in self._without:
            state = self.state.copy()
            state.send_home(pieces, "")
            after = Position(self.rater, state, self, bare=True)
            self._without[key] = [one - other for one, other in zip(after.values, self._bare, strict=True)]
        return self._without[key].copy()

    def _add_extras(self) -> None:
        more = [0] * self.state.players
        self.claims.gains_without = self._gains_without
        extras.add(more, self.state, self.claims, self.rater.odds)
        # It refers back to this position, and such a cycle would last until the next garbage collection.
        del self.claims.gains_without
        for unit, value in zip(self.rater.tally.value, more, strict=True):
            self._besides += unit * value
        self.values = [bare + value for bare, value in zip(self._bare, more, strict=True)]


def _off_the_board(layout: Layout, tally: Tally) -> Sums:
    """The scores, and the followers that are on no feature."""
    state = layout.state
    rules, points, home = state.rules, state.scores.copy(), [0] * state.players
    for award in unpaid(state.decision):
        points[award.player] += award.points
    for (player, figure), spare in state.supply.items():
        if figure in rules.strengths and figure not in rules.stands_on:
            home[player] += spare
    sums = 0
    for player in range(state.players):
        sums += tally.value[player] * (ONE * points[player]) + tally.at_home[player] * home[player]
    for site, there in layout.on_sites.items():
        share = adviser(rules).at_home.get(site.kind, 0)
        for piece in there:
            if piece.figure not in rules.stands_on:
                sums += (tally.free[piece.owner] + tally.soon[piece.owner]) * share
    return sums
