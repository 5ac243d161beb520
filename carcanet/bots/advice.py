"""What an expansion's module in `carcanet.bots.expansions` can tell the bots. All of it is optional."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from carcanet.bots.features.profiles import Prizes, Profile, ProfileCache
from carcanet.bots.features.prospects import EACH_CITY, Claim
from carcanet.bots.features.rated_board import RatedBoard
from carcanet.bots.weights import ONE, Weights
from carcanet.engine import Chooses, Decision, DecisionKind, Move, Piece, Spot, State
from carcanet.engine.base_game import DRAW_TILE, LAY_TILE, TAKE_ACTION
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Slot
from carcanet.engine.payout import CHOOSE_COUNTER
from carcanet.engine.rules import Ruleset
from carcanet.lazy import module_if_any

# What a turn with a tile brings, in thousandths of a point.
TILE_WORTH = 4000
# Figures and tokens lose their worth as the game ends: half of it, with this many turns left.
_FEW_TURNS = 2 * ONE


class Claims(dict[Feature, Claim]):
    """The features that hold followers, and what else the judge knows of a position."""

    gains_without: Callable[[list[Piece]], list[int]]
    """While `Advice.add` runs: what each player would gain if some figures were sent home."""

    settled: int
    """While `Advice.add` runs: the share that counts of what only the end of the game will pay."""

    def __init__(self, weights: Weights, next_player: int, board: RatedBoard) -> None:
        super().__init__()
        self.weights = weights
        self.next_player = next_player
        """Who draws the next tile."""
        self._board = board

    def sites(self, kind: str) -> dict[Feature, list[Piece]]:
        """The sites of one kind that hold followers, with them."""
        return {site: there for site, there in self._board.layout.on_sites.items() if site.kind == kind}

    def on_sites(self, kind: str) -> list[Piece]:
        """The followers on sites of one kind."""
        return [piece for there in self.sites(kind).values() for piece in there]

    def best_field(self, player: int, with_one_more: Iterable[Feature]) -> int:
        """The most that one more farmer could earn a player. Some fields have a city that is no feature."""
        pays = {profile: self._board.ratings[profile].prospect.value for profile in self._board.rated_fields}
        for profile in map(self._board.layout.profile, with_one_more):
            each_city = profile.keepers[0].to_farmers if profile.keepers else EACH_CITY
            pays[profile] = pays.get(profile, 0) + ONE * each_city
        return max([pay for profile, pay in pays.items() if _would_win_a_share(profile, player)], default=0)


def _would_win_a_share(profile: Profile, player: int) -> bool:
    return profile.holders is None or profile.holders.strengths[player] + 1 == max(profile.holders.strengths)


class Appraisal(NamedTuple):
    """Of a decision about a price. Amounts are in thousandths of a point."""

    price: int
    """What it would be fair to pay."""
    gains: Mapping[Move, int]
    """What each move does for the player's lead."""
    dear: Container[Move]
    """The moves that pay more than the price, or offer to."""


@dataclass(frozen=True)
class Advice:
    add: Callable[[list[int], State, Claims, int], None] | None = None
    """Called as `add(values, state, claims, time)` to add what its figures and tokens are worth to each
    player, in thousandths of a point. `time` is near 1000 for most of the game, and 0 at its end."""
    value_slots: Sequence[Slot[Any]] = ()
    """Its slots that affect what a road, city or monastery pays."""
    value_spots: Sequence[Slot[Spot | None]] = ()
    """Those that affect only the feature at the spot that they hold are quicker here."""
    shortlist: Callable[[State, Decision, list[Move]], list[Move]] | None = None
    """Drops moves that are not worth trying."""
    idle: Mapping[str, Callable[[State, Move], bool]] = field(default_factory=dict)
    """By verb, whether a move gains nothing at once."""
    routine: Sequence[DecisionKind] = ()
    """While earlier choices of the turn are compared, these get their first move. Then they are chosen."""
    searched: Sequence[DecisionKind] = ()
    """These are searched together with the move that leads to them, which has no point without them."""
    horizon: Sequence[DecisionKind] = ()
    """Looking ahead ends at these, which have too many ways to go on."""
    decides: Mapping[DecisionKind, Callable[[State], Move]] = field(default_factory=dict)
    """Decisions that looking ahead cannot judge, each with what answers it instead."""
    appraises: Mapping[DecisionKind, Callable[[State], Appraisal]] = field(default_factory=dict)
    """Those of them that are about a price, so that the coach can judge them."""
    foolish: Callable[[State, Move], bool] | None = None
    """For the bot that sees only points: whether a move is a mistake that the points would not show."""
    at_home: Mapping[str, int] = field(default_factory=dict)
    """By kind of site, the share of the rest of the game that a follower there will spend at home."""
    prizes: Callable[[Prizes, State, Weights], None] | None = None
    """Notes what it has put at stake on the board, so that the bots build towards it."""
    promising: Callable[[State, Move], bool] | None = None
    """Whether a way to lay the drawn tile may bring something that only playing it through would show."""
    values_the_end: bool = False
    """Whether `add` already counts its final awards."""
    has_opinion: bool = False
    """Whether the second opinion was fitted to games with it. If not, and it has an `add`, none is asked."""
    next_tile_effort: Mapping[DecisionKind, int] = field(default_factory=dict)
    """Decisions at which the expert also searches the next tile, each with a percentage of its steps."""


_BASE_GAME = Advice(
    routine=[CHOOSE_COUNTER],
    searched=[CHOOSE_COUNTER],
    horizon=[DRAW_TILE],
    # The action has already been searched together with the tile, so it gets fewer steps.
    next_tile_effort={LAY_TILE: 100, TAKE_ACTION: 40},
)


class Adviser:
    """The advice on all that is in play, with decisions by name."""

    def __init__(self, rules: Ruleset) -> None:
        modules = {p: module_if_any(f"carcanet.bots.expansions.{p.name}") for p in rules.parts}
        advice: list[Advice] = [_BASE_GAME]
        advice += [module.ADVICE for module in modules.values() if module]
        self.adds = [one.add for one in advice if one.add]
        self.has_opinion = all(one.has_opinion for one in advice if one.add)
        self.shortlists = [one.shortlist for one in advice if one.shortlist]
        self.prizes = [one.prizes for one in advice if one.prizes]
        self.promising = [one.promising for one in advice if one.promising]
        self.final_parts = [
            part
            for part in rules.having[Expansion.final_awards]
            if not ((module := modules[part]) and module.ADVICE.values_the_end)
        ]
        """The expansions whose final awards the judge must add, since their advice does not."""
        self.idle = {verb: test for one in advice for verb, test in one.idle.items()}
        self.routine = {kind.name for one in advice for kind in one.routine}
        self.searched = {kind.name for one in advice for kind in one.searched}
        self.horizon = {kind.name for one in advice for kind in one.horizon}
        self.horizon |= {name for name, kind in rules.decisions.items() if kind.lays_tile}
        self.decides = {kind.name: decide for one in advice for kind, decide in one.decides.items()}
        self.appraises = {kind.name: how for one in advice for kind, how in one.appraises.items()}
        self.horizon |= self.decides.keys()
        self.next_tile_effort = {kind.name: n for one in advice for kind, n in one.next_tile_effort.items()}
        self.foolish = [one.foolish for one in advice if one.foolish]
        self.at_home = {kind: share for one in advice for kind, share in one.at_home.items()}
        self.puts = {verb for verb, what in rules.chooses.items() if what == Chooses.FIGURE | Chooses.SPOT}
        """The verbs that put a figure on a spot, where any spot of a feature is as good as another."""
        told = all(modules[part] for part in rules.having[Expansion.revalue])
        self.value_slots = [slot for one in advice for slot in one.value_slots] if told else None
        """None if an expansion changes features' points and has no advice, so that any slot may matter."""
        self.value_spots = [slot for one in advice for slot in one.value_spots]
        self._profile_cache = ProfileCache()

    def profile_cache(self) -> ProfileCache:
        """It is kept from decision to decision only if `value_slots` says what would make it stale."""
        if self.value_slots is None or self._profile_cache.is_full():
            self._profile_cache = ProfileCache()
        return self._profile_cache


@lru_cache(maxsize=32)
def adviser(rules: Ruleset) -> Adviser:
    return Adviser(rules)


def time_left(turns: int) -> int:
    """Near ONE for most of the game, and 0 at its end."""
    return ONE * turns // (turns + _FEW_TURNS)


def add_specialist(values: list[int], state: State, claims: Claims, figure: str, worth: int) -> None:
    """For a follower that few features take: its worth at home, and in part while it is likely to return."""
    for player in range(state.players):
        values[player] += worth * state.supply[player, figure]
    for claim in claims.values():
        for piece in claim.followers:
            if piece.figure == figure:
                values[piece.owner] += (
                    worth * claim.prospect.free // (2 * ONE if claim.prospect.gaps else ONE)
                )
