"""What is worth keeping of one record, for the list of past games and the standings."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from carcanet.engine.awards import COMPLETED
from carcanet.engine.events import Scored
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import CITY
from carcanet.records.files import read_bytes
from carcanet.records.reader import replay
from protocol.storage.items import encode_items


class PlayerResult(NamedTuple):
    """A seat, under the name of whoever had it at the end."""

    name: str
    colour: str
    bot: bool
    score: int
    # The tiles of the biggest completed city that it scored.
    city: int


class Summary(NamedTuple):
    # The same in every peer's record. Not the game's id, which all that are saved from one seed share.
    game: str
    # The same for a game and for all that are carried on from it.
    origin: str
    # The move at which it was carried on from another game, if it was.
    carried_on_at: int | None
    moves: int
    finished: bool
    # In order of play.
    players: tuple[PlayerResult, ...]
    # See `tiles`. As one string it costs nothing until it is drawn.
    board: str

    @property
    def winners(self) -> list[PlayerResult]:
        best = max(player.score for player in self.players)
        return [player for player in self.players if self.finished and player.score == best]

    def tiles(self) -> list[tuple[Cell, str, int]]:
        """Each one's place, the id of its design, and its quarter-turns."""
        parts = (tile.split() for tile in self.board.split(";") if tile)
        return [((int(x), int(y)), design, int(turns)) for x, y, design, turns in parts]


def summarise(path: Path) -> Summary:
    """Replays the record. Raises RecordError."""
    played = replay(read_bytes(path), path)
    log, state = played.log, played.log.match.game.state
    cities = [0] * len(log.seats)
    for award in (e.award for turn in log.match.history for e in turn.events if isinstance(e, Scored)):
        if award.source == CITY and award.occasion == COMPLETED and award.spot is not None:
            cities[award.player] = max(cities[award.player], len(state.board.feature(award.spot).cells))
    terms = log.opening.terms
    return Summary(
        _mark(encode_items([log.opening])),
        _mark(log.position.deals[0].seed),
        len(terms.position.moves) if terms.position else None,
        log.moves,
        state.decision is None and not played.stopped,
        tuple(
            PlayerResult(seat.name, seat.colour, seat.bot is not None, score, city)
            for seat, score, city in zip(log.seats, state.scores, cities, strict=True)
        ),
        ";".join(f"{x} {y} {tile.design.id} {tile.turns}" for (x, y), tile in state.board.tiles.items()),
    )


def _mark(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
