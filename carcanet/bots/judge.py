"""Judging a position: what each player can expect from the board and from the followers in hand."""

from carcanet.bots import extras
from carcanet.bots.advice import adviser
from carcanet.bots.odds import ONE, Odds
from carcanet.bots.prospects import Claim, Prospects
from carcanet.engine import Move, State
from carcanet.engine.base_game import lay_tile
from carcanet.engine.board import Feature
from carcanet.engine.figures import Piece
from carcanet.engine.scoring import owners
from carcanet.engine.tiles import ENCIRCLED, FIELD, Design

# Followers without limit would earn this much a turn, and so many earn half of it.
_RENT, _HALF_RENT = 3890, 1880
# The same for having followers at hand just now, which matters half as much with so many turns left.
_READY, _HALF_READY, _READY_TURNS = 18400, 1970, 3600
# The chance that two rivals' features are joined, given plenty of tiles that would do it.
_JOINED = 520


def lead(values: list[int], player: int) -> int:
    """How far a player is ahead of the others, of whom the best counts for most."""
    others = values.copy()
    mine = others.pop(player)
    return mine - (max(others) * len(others) + sum(others)) // (2 * len(others))


class Judge:
    """Judges the states that may follow from one decision."""

    def __init__(self, state: State) -> None:
        self.odds = Odds(state)
        self.prospects = Prospects(state, self.odds)
        turns = self.odds.turns
        self._rent, self._ready = _RENT * turns // ONE, _READY * turns // (turns + _READY_TURNS)

    def lead(self, state: State, player: int) -> int:
        if state.decision is None:
            return lead([score * ONE for score in state.scores], player)
        return lead(Position(self, state).values, player)

    def sketch(self, state: State, way: Move, design: Design) -> "Position":
        """The position just after a tile is laid, with what it completes counted as scored."""
        after = state.copy()
        lay_tile(after, design, way)
        return Position(self, after)

    def hand(self, free: int, soon: int) -> int:
        """What it is worth to have so many followers for the rest of the game, and so many shortly."""
        return self._rent * free // (free + _HALF_RENT) + self._ready * soon // (soon + _HALF_READY)


class Position:
    """A state, judged. `values` has each player's score and expectations."""

    __slots__ = ("_charms", "_free", "_judge", "_soon", "claims", "state", "values")

    def __init__(self, judge: Judge, state: State) -> None:
        self._judge, self.state = judge, state
        values = self.values = [score * ONE for score in state.scores]
        free = self._free = [0] * state.players
        # A follower that few features take is no stand-in for the others. Its own advice values it.
        specialists = state.rules.stands_on
        for (player, figure), count in state.supply.items():
            if figure in state.rules.strengths and figure not in specialists:
                free[player] += count * ONE
        if at_home := adviser(state.rules).at_home:
            for piece, feature in zip(state.pieces, state.board.features_under(state.pieces), strict=True):
                if piece.figure not in specialists:
                    free[piece.owner] += at_home.get(feature.kind, 0)
        soon = self._soon = free.copy()
        charms = self._charms = extras.charms(state)
        claims: dict[Feature, Claim] = {}
        for feature, followers in state.occupied().items():
            prospect = judge.prospects.of(state, feature, charms)
            claim = Claim(feature.kind, prospect, followers, owners(state, followers))
            for player in claim.owners:
                values[player] += prospect.value
            for piece in followers:
                if piece.figure not in specialists:
                    free[piece.owner] += prospect.free
                    soon[piece.owner] += prospect.soon
            self._add_joins(values, claim, claims)
            claims[feature] = claim
        self.claims = claims
        for player in range(state.players):
            values[player] += judge.hand(free[player], soon[player])
        if state.rules.setup.expansions:
            extras.add(values, state, claims, judge.odds)

    def with_follower(self, piece: Piece, feature: Feature) -> list[int]:
        """The values if this piece were put on a feature that holds none."""
        judge, player, values = self._judge, piece.owner, self.values.copy()
        prospect = judge.prospects.of(self.state, feature, self._charms)
        free, soon = self._free[player], self._soon[player]
        values[player] += prospect.value
        if piece.figure not in self.state.rules.stands_on:
            values[player] -= judge.hand(free, soon)
            values[player] += judge.hand(free - ONE + prospect.free, soon - ONE + prospect.soon)
        self._add_joins(values, Claim(feature.kind, prospect, [piece], [player]), self.claims)
        return values

    def best_for(self, player: int) -> tuple[int, list[int]]:
        """A player's lead, and the values, if the new tile were theirs to put a follower on or not."""
        state, best = self.state, (lead(self.values, player), self.values)
        figures, cell, rules = state.spare_followers(player), state.new_cell, state.rules
        if figures and cell is not None:
            for spot, feature in zip(state.places(cell), state.board.features_on(cell), strict=False):
                if feature in self.claims or (feature.kind == FIELD and not rules.farmers):
                    continue
                takers = figures if rules.plain else [f for f in figures if rules.takes(feature.kind, f)]
                if takers:
                    values = self.with_follower(Piece(spot, player, takers[0]), feature)
                    best = max(best, (lead(values, player), values))
        return best

    def _add_joins(self, values: list[int], claim: Claim, others: dict[Feature, Claim]) -> None:
        """Allows for the chance that one tile joins a claim to a rival's."""
        if claim.kind in ENCIRCLED:
            return
        kind, holders, apart = claim.kind, claim.owners, claim.prospect.gaps.keys().isdisjoint
        for other in others.values():
            if other.kind == kind and other.owners != holders and not apart(other.prospect.gaps):
                self._add_join(values, claim, other)

    def _add_join(self, values: list[int], one: Claim, other: Claim) -> None:
        odds, frontier = self._judge.odds, self.state.board.frontier
        mine, theirs = one.prospect, other.prospect
        shared = mine.gaps.keys() & theirs.gaps.keys()
        joiners = sum([odds.joiners[frontier[cell], mine.gaps[cell], theirs.gaps[cell]] for cell in shared])
        chance, joined = _JOINED * odds.joined(joiners) // ONE, mine.value + theirs.value
        if mine.cities and theirs.cities:
            joined -= sum([value for city, value in mine.cities.items() if city in theirs.cities])
        for player in owners(self.state, one.followers + other.followers):
            values[player] += chance * joined // ONE
        for claim in (one, other):
            for player in claim.owners:
                values[player] -= chance * claim.prospect.value // ONE
