"""Judging a position: what each player can expect from the board and from the followers in hand."""

from carcanet.bots.advice import Claims, adviser
from carcanet.bots.features.estimates import Estimate, RatedBoard
from carcanet.bots.features.layout import Layout
from carcanet.bots.features.odds import Odds, awaits_tile
from carcanet.bots.features.profiles import Prizes
from carcanet.bots.features.prospects import Claim
from carcanet.bots.features.sums import (
    EACH,
    FIRST_PLAYER,
    FREE,
    SOON,
    STAKE,
    VALUE,
    Evaluator,
    send_home,
)
from carcanet.bots.features.sums import lead as lead
from carcanet.bots.judging import extras
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import Move, State
from carcanet.engine.board import Feature
from carcanet.engine.figures import Piece
from carcanet.engine.payout import unpaid
from carcanet.engine.tiles import Design


class Judge(Evaluator):
    """Judges a state and those that may follow from its decision, or from that and a tile `drawn` next."""

    def __init__(self, state: State, weights: Weights | None = None, drawn: Design | None = None) -> None:
        super().__init__(Odds(state, weights, drawn))
        self.profile_cache = adviser(state.rules).profile_cache()
        self._state = state.copy() if drawn is None else state
        self._present: Position | None = None

    @property
    def present(self) -> "Position":
        """The position in which the decision is made."""
        if self._present is None:
            self._present = Position(self, self._state)
        return self._present

    def after_drawing(self, design: Design) -> "Judge":
        return Judge(self._state, self.odds.weights, design)

    def later(self, state: State) -> "Position":
        """Judges a state that follows this one. Quicker than `Position`, but it has no `estimate`."""
        return Position(self, state, self.present)

    def lead(self, state: State, player: int) -> int:
        if state.decision is None:
            return lead([score * ONE for score in state.scores], player)
        return lead(self.later(state).values, player)


def next_to_draw(state: State) -> int:
    if awaits_tile(state):
        return state.active
    return state.extra_tiles[0] if state.extra_tiles else (state.turn_of + 1) % state.players


class Position(RatedBoard):
    """A state, judged. `values` has each player's score and expectations.

    Given an `earlier` position of the same judge, only what differs is rated. A `bare` one leaves out what
    the expansions add.
    """

    __slots__ = (
        "_bare",
        "_besides",
        "_earlier",
        "_judge",
        "claims",
        "needs",
        "next_player",
        "state",
        "values",
    )

    def __init__(
        self, judge: Judge, state: State, earlier: "Position | None" = None, bare: bool = False
    ) -> None:
        self.state, self.next_player, self.needs = state, next_to_draw(state), state.board.frontier
        self._judge, self._earlier = judge, earlier
        weights, prizes = judge.odds.weights, Prizes()
        for offer in adviser(state.rules).prizes:
            offer(prizes, state, weights)
        self.layout = Layout(
            state, judge.profile_cache, extras.modifiers(state), prizes, earlier.layout if earlier else None
        )
        self.surroundings = self.layout.surroundings
        self.spares = [state.spare_followers(player) for player in range(state.players)]
        self._besides = self._off_the_board()
        if earlier is None:
            self._judge_by(judge)
        else:
            estimate = Estimate(earlier, self.layout.change)
            self.judge, self.rated, self.joins = judge, estimate.rated, estimate.joins
            self.held, self.free = estimate.held, estimate.free
            self.sums = [
                s - old + new
                for s, old, new in zip(estimate.sums, earlier._besides, self._besides, strict=True)
            ]
            self.values = judge.values(self.sums, self.next_player)
        self._bare = self.values.copy()
        self.claims = Claims(weights, self.next_player)
        for feature, profile in self.layout.held.items():
            self.claims[feature] = Claim(feature.kind, self.rated[profile], profile.followers, profile.owners)
        if state.rules.setup.expansions and not bare:
            self._add_extras()

    @property
    def stake(self) -> int:
        """The variance of what the board's features will pay."""
        return self.sums[STAKE]

    def judged_by(self, judge: Evaluator) -> "Position":
        """The same board with other tiles left. What the expansions add stays as it is."""
        twin = Position.__new__(Position)
        twin.state, twin.next_player, twin.needs = self.state, self.next_player, self.needs
        twin.layout, twin.spares, twin._besides = self.layout, self.spares, self._besides
        twin.surroundings, twin._earlier = self.surroundings, None
        twin._judge_by(judge)
        return twin

    def estimate(self, way: Move, design: Design) -> Estimate:
        """The position just after a tile is laid, with what it completes counted as scored."""
        assert way.cell is not None
        assert self._earlier is None
        return Estimate(self, self.layout.with_tile(way.cell, design, way.turns or 0))

    def with_follower(self, piece: Piece, feature: Feature) -> list[int]:
        """The values if this piece were put on a feature that holds none."""
        profile = self.layout.profile(feature)
        prospect = self.if_held(profile, self.layout.change.replaced)
        ordinary = piece.figure not in self.state.rules.stands_on
        return self.judge.values(self.sums_with(profile, prospect, piece, ordinary), self.next_player)

    def _gains_without(self, pieces: list[Piece]) -> list[int]:
        state = self.state.copy()
        state.send_home(pieces, "")
        after = Position(self._judge, state, self._earlier or self, bare=True)
        return [one - other for one, other in zip(after.values, self._bare, strict=True)]

    def _add_extras(self) -> None:
        more = [0] * self.state.players
        self.claims.gains_without = self._gains_without
        extras.add(more, self.state, self.claims, self.judge.odds)
        # It refers back to this position, and such a cycle would last until the next garbage collection.
        del self.claims.gains_without
        for player, value in enumerate(more):
            self._besides[EACH * player + VALUE] += value
            self.sums[EACH * player + VALUE] += value
            self.values[player] += value

    def _judge_by(self, judge: Evaluator) -> None:
        self.judge, self.rated, self.sums = judge, {}, self._besides.copy()
        self.held, self.free, self.joins = [], [], []
        self.rate(self.layout.profiles, {})
        self.values = judge.values(self.sums, self.next_player)

    def _off_the_board(self) -> list[int]:
        state, rules = self.state, self.state.rules
        sums = [0] * (FIRST_PLAYER + EACH * state.players)
        for player, score in enumerate(state.scores):
            sums[EACH * player + VALUE] = score * ONE
        for award in unpaid(state.decision):
            sums[EACH * award.player + VALUE] += award.points * ONE
        for (player, figure), spare in state.supply.items():
            if figure in rules.strengths and figure not in rules.stands_on:
                send_home(sums, player, spare)
        if at_home := adviser(rules).at_home:
            for piece, feature in zip(state.pieces, state.board.features_under(state.pieces), strict=True):
                if piece.figure not in rules.stands_on and (share := at_home.get(feature.kind)):
                    sums[EACH * piece.owner + FREE] += share
                    sums[EACH * piece.owner + SOON] += share
        return sums
