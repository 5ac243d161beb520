"""A game at some move, from which a new game can be carried on."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, repeat

from carcanet.engine import Game, Setup
from carcanet.expansions import setup_from_data
from carcanet.records.dictation import from_seed, to_seed
from carcanet.records.match import Match, rules
from carcanet.records.story import date_of
from protocol.replication.log import Log
from protocol.wire.keys import hash_of
from protocol.wire.messages import Desync, Fork
from protocol.wire.position import Drawn, FormerSeat, Position


@dataclass(frozen=True)
class GamePosition:
    # The game's name.
    name: str
    setup: Setup
    # As the terms of a new game carry it.
    played: Position
    # When it was played, in seconds since 1970, if that is known.
    date: int | None = field(default=None, compare=False)
    # The longer game that `at` has cut it from. What was drawn there comes again.
    cut_from: Position | None = field(default=None, compare=False, repr=False)

    @property
    def seats(self) -> tuple[FormerSeat, ...]:
        """Each one's `name`, `colour` and `bot`, in order of play."""
        return self.played.seats

    @property
    def seed(self) -> bytes | None:
        """The one that the game began with. A sealed game has none."""
        return None if self.played.is_sealed else from_seed(self.played.deals[0].seed)[0] or b""

    @property
    def luck(self) -> bytes | None:
        """The same for a game and all that are carried on from it. None if its first draw was typed in."""
        if self.played.is_sealed:
            return next((from_seed(each.seed)[0] for each in self.played.draws), None)
        return hash_of("luck", self.seed) if self.seed else None

    @property
    def moves(self) -> int:
        return len(self.played.moves)

    @property
    def shuffled(self) -> bool:
        """Whether the tiles to come are shuffled afresh, rather than the same as they would have been."""
        return self.played.shuffled

    @property
    def draws_to_come(self) -> int:
        """How many of the earlier game's draws come again from here. Whoever has seen it knows them."""
        if self.shuffled:
            return 0
        played = self.sealed().played
        played.match(rules(), dict(self.setup.to_data()), draws := played.draws_for(rules()))
        return len(draws.made) - draws.had.total()

    def at(self, move: int) -> "GamePosition":
        """The same game after only that many moves."""
        return replace(self, played=self.played.at(move), cut_from=self.cut_from or self.played)

    def sealed(self) -> "GamePosition":
        """With the draws that were made in place of its seed, which would tell all the others too."""
        if self.played.is_sealed:
            return self
        whole = replace(self, played=self.cut_from or self.played)
        outcomes = (outcome for match in whole.matches_with_chance() for outcome in match.chance.outcomes)
        # The first keeps a trace of the seed, by which the standings know where the game came from.
        traces = chain([self.luck], repeat(None))
        draws = tuple(
            Drawn(each.verb, to_seed(trace, [each])) for each, trace in zip(outcomes, traces, strict=False)
        )
        return replace(self, played=replace(self.played.without_seeds(), draws=draws), cut_from=None)

    def matches_with_chance(self) -> Iterator[Match]:
        """One match, before the first move and after each, whose `chance` lists all that came with it."""
        listing = replace(rules(), new_match=partial(Match, lists_chance=True))
        return self.played.replay(listing, dict(self.setup.to_data()))

    def match(self) -> Match:
        return self.played.match(rules(), dict(self.setup.to_data()))

    def games(self) -> Iterator[Game]:
        """One game, before the first move and after each. Copy what you keep."""
        return (match.game for match in self.played.replay(rules(), dict(self.setup.to_data())))


def position_of(log: Log[Match], evidence: Desync | Fork | None = None) -> GamePosition:
    """At the end of `log`, or before the move that a desync is about."""
    terms = log.opening.terms
    position = GamePosition(terms.name, setup_from_data(terms.setup), log.position, date_of(log))
    if isinstance(evidence, Desync) and evidence.entry.previous in log.positions:
        return position.at(evidence.entry.number - 1)
    return position
