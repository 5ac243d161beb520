"""A position: all that it takes, with the set-up, to bring a new match to some move of an earlier game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from protocol.chance import SEALED, Draws
from protocol.limits import MAX_POSITION_BYTES, MAX_SEATS
from protocol.rules import M, Rules
from protocol.wire.codec import Malformed, encode
from protocol.wire.schema import ADDED, Count, MoveText, Name, pack, sized

MAX_SEED_BYTES = 256


@dataclass(frozen=True)
class FormerSeat:
    name: Name
    colour: Name
    bot: Name | None


@dataclass(frozen=True)
class Deal:
    """Moves whose chance came from one seed."""

    seed: Annotated[bytes, sized(0, MAX_SEED_BYTES)]
    moves: tuple[MoveText, ...]


@dataclass(frozen=True)
class Drawn:
    """One draw that was made."""

    kind: Name
    seed: Annotated[bytes, sized(0, MAX_SEED_BYTES)]


@dataclass(frozen=True)
class Position:
    # In order of play. A new seat takes the place of the one that had its colour.
    seats: Annotated[tuple[FormerSeat, ...], sized(1, MAX_SEATS)]
    # The first seed starts the match, and each later one reshuffles it.
    deals: Annotated[tuple[Deal, ...], sized(1, MAX_POSITION_BYTES)]
    # Whether the new game's chance is all fresh, rather than the same as the old game's.
    shuffled: bool = False
    # The number of moves after which the table agreed to finish the round and score.
    last_round: Count | None = field(default=None, metadata=ADDED)
    # All that the game has drawn. Those beyond its moves come again, unless it is `shuffled`.
    draws: Annotated[tuple[Drawn, ...], sized(0, MAX_POSITION_BYTES)] = field(default=(), metadata=ADDED)

    @property
    def is_sealed(self) -> bool:
        """Whether it holds no seed, and so nothing of draws that were never made."""
        return [deal.seed for deal in self.deals] == [SEALED]

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(seat.colour for seat in self.seats)

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(move for deal in self.deals for move in deal.moves)

    @property
    def fits(self) -> bool:
        return len(encode(pack(self))) <= MAX_POSITION_BYTES

    def after(self, moves: Sequence[str]) -> "Position":
        *earlier, last = self.deals
        return replace(self, deals=(*earlier, Deal(last.seed, (*last.moves, *moves))))

    def at(self, move: int) -> "Position":
        """The position after only that many of its moves."""
        deals, last_round = [], self.last_round if move >= (self.last_round or 0) else None
        for deal in self.deals:
            if move >= 0:
                deals.append(Deal(deal.seed, deal.moves[:move]))
            move -= len(deal.moves)
        return replace(self, deals=tuple(deals), last_round=last_round)

    def without_seeds(self) -> "Position":
        """The same, sealed. All of its chance must be among its `draws`."""
        return replace(self, deals=(Deal(SEALED, self.moves),))

    def draws_for(self, rules: Rules[M]) -> Draws[M]:
        return Draws(rules, ((each.kind, each.seed) for each in self.draws))

    def seated(self, rules: Rules[M], setup: dict[str, Any]) -> dict[str, Any]:
        """The set-up as its match gets it. Malformed if these seats cannot play it."""
        try:
            return rules.seated(setup, self.colours) if rules.seated else setup
        except ValueError as error:
            raise Malformed("a set-up that these seats cannot play") from error

    def replay(self, rules: Rules[M], setup: dict[str, Any], draws: Draws[M] | None = None) -> Iterator[M]:
        """One match, before the first move and after each. Malformed if the moves do not hold up."""
        draws = draws or self.draws_for(rules)
        match = rules.new_match(self.seated(rules, setup), len(self.seats), self.deals[0].seed)
        draws.answer(match)
        made = 0
        for number, deal in enumerate(self.deals):
            if number:
                if not rules.reshuffle:
                    raise Malformed("a reshuffle in a game that has none")
                rules.reshuffle(match, deal.seed)
            for move in deal.moves:
                yield match
                if made == self.last_round and rules.call_last_round:
                    rules.call_last_round(match)
                made += 1
                try:
                    if draws.pending(match) or match.decider() is None:
                        raise ValueError("no move is due")
                    match.apply(move)
                except ValueError as error:
                    raise Malformed("a position whose moves cannot be played") from error
                draws.answer(match)
        yield match

    def match(self, rules: Rules[M], setup: dict[str, Any], draws: Draws[M] | None = None) -> M:
        *_, match = self.replay(rules, setup, draws)
        return match

    def is_over(self, rules: Rules[M], setup: dict[str, Any]) -> bool:
        draws = self.draws_for(rules)
        match = self.match(rules, setup, draws)
        return not draws.pending(match) and match.decider() is None

    def can_be_shuffled(self, rules: Rules[M]) -> bool:
        return self.is_sealed or rules.reshuffle is not None

    def check(self, rules: Rules[M]) -> None:
        """All but its moves."""
        colours = set(self.colours) & set(rules.colours)
        if not rules.min_seats <= len(colours) == len(self.seats) <= rules.max_seats:
            raise Malformed("a position with seats that this game does not have")
        ends = self.last_round is None or (rules.call_last_round and self.last_round <= len(self.moves))
        if not self.fits or (self.shuffled and not self.can_be_shuffled(rules)) or not ends:
            raise Malformed("a position that cannot be carried on")
