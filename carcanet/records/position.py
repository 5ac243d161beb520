"""A game at some move, from which a new game can be carried on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from carcanet.engine import Game, Setup
from carcanet.expansions import setup_from_data
from carcanet.records.dictation import from_seed
from carcanet.records.match import Match, rules
from protocol.replication.log import Log
from protocol.wire.messages import Desync, Fork
from protocol.wire.position import FormerSeat, Position


@dataclass(frozen=True)
class GamePosition:
    # The game's name.
    name: str
    setup: Setup
    # As the terms of a new game carry it.
    played: Position

    @property
    def seats(self) -> tuple[FormerSeat, ...]:
        """Each one's `name`, `colour` and `bot`, in order of play."""
        return self.played.seats

    @property
    def seed(self) -> bytes:
        """The one that the game began with."""
        return from_seed(self.played.deals[0].seed)[0] or b""

    @property
    def moves(self) -> int:
        return len(self.played.moves)

    @property
    def shuffled(self) -> bool:
        """Whether the tiles to come are shuffled afresh, rather than the same as they would have been."""
        return self.played.shuffled

    def at(self, move: int) -> "GamePosition":
        """The same game after only that many moves."""
        return replace(self, played=self.played.at(move))

    def match(self) -> Match:
        return self.played.match(rules(), dict(self.setup.to_data()))

    def games(self) -> Iterator[Game]:
        """One game, before the first move and after each. Copy what you keep."""
        return (match.game for match in self.played.replay(rules(), dict(self.setup.to_data())))


def position_of(log: Log[Match], evidence: Desync | Fork | None = None) -> GamePosition:
    """At the end of `log`, or before the move that a desync is about."""
    terms = log.opening.terms
    position = GamePosition(terms.name, setup_from_data(terms.setup), log.position)
    if isinstance(evidence, Desync) and evidence.entry.previous in log.positions:
        return position.at(evidence.entry.number - 1)
    return position
