"""What the list of games shows of each, and how that travels in an advert's details."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from carcanet.engine import Game
from carcanet.expansions import EXPANSIONS, setup_from_data
from carcanet.expansions.catalogue import tile_range
from carcanet.records.match import Match
from protocol.peer import Peer
from protocol.wire.terms import TimeBank

# Each change is announced to the whole network, so progress goes in steps.
_PERCENT_STEP = 10
_MAX_DIGITS = 6


@dataclass(frozen=True)
class Glance:
    """A number is 0 where there is no such thing, or it is not known."""

    expansions: tuple[str, ...] = ()
    tiles: int = 0
    # In seconds: for a turn, for each player's whole game, and what a turn adds to that.
    clock: int = 0
    bank: int = 0
    gain: int = 0
    # Of a game's tiles.
    percent: int = 0
    # Of an event.
    round: int = 0
    rounds: int = 0

    @classmethod
    def at(cls, setup_data: dict[str, Any], clock: int | None, bank: TimeBank | None) -> Self:
        setup = setup_from_data(setup_data)
        times = (bank.seconds, bank.gain) if bank else ()
        return cls(setup.expansions, setup.tiles or tile_range(setup)[1], clock or 0, *times)

    @classmethod
    def read(cls, details: Mapping[str, str]) -> Self:
        """What makes no sense is left out."""
        numbers = {each.name: details.get(each.name, "") for each in fields(cls)[1:]}
        named = details.get("expansions", "").split(",")
        return cls(
            tuple(name for name in EXPANSIONS if name in named),
            *(int(text) if text.isdecimal() and len(text) <= _MAX_DIGITS else 0 for text in numbers.values()),
        )

    def details(self) -> dict[str, str]:
        facts = {**vars(self), "expansions": ",".join(self.expansions)}
        return {name: str(value) for name, value in facts.items() if value}


def percent_played(game: Game) -> int:
    """Below 100, even at its end."""
    laid = len(game.state.board.tiles)
    return min(100 * laid // (laid + game.state.tiles_to_lay), 99) // _PERCENT_STEP * _PERCENT_STEP


def details_of(peer: Peer[Match]) -> dict[str, str]:
    if not (terms := peer.terms):
        return {}
    log = peer.log
    percent = 0 if not log else percent_played(log.match.game) if log.next_author else 100
    return {**Glance.at(terms.setup, terms.clock, terms.bank).details(), "percent": str(percent)}
