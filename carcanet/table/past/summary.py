"""What is worth keeping of one record, for the list of past games and the standings."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from carcanet.engine.awards import COMPLETED
from carcanet.engine.events import Drew, Scored
from carcanet.engine.grid import Cell
from carcanet.engine.teams import Team, has_teams
from carcanet.engine.tiles import CITY
from carcanet.expansions.seats import head_start
from carcanet.records.dictation import from_seed
from carcanet.records.files import read_bytes
from carcanet.records.match import Match
from carcanet.records.position import position_of
from carcanet.records.reader import replay
from carcanet.records.result import Placing, result_of
from carcanet.records.writer import had_no_table
from protocol.storage.items import encode_items
from protocol.wire.position import Position

# So many tiles in the same order are no chance, even where a river's few come first.
_TELLING_TILES = 16


class PlayerResult(NamedTuple):
    """A seat, under the name of whoever had it at the end."""

    name: str
    colour: str
    bot: bool
    score: int
    # The tiles of the biggest completed city that it scored.
    city: int
    # 1 is best, and those who tie share one. 0 until the game is over.
    place: int = 0
    # The share of its opponents that it beat, with a tie as half.
    place_points: float = 0.0
    # "resign" or "time", if it gave up its game.
    forfeit: str | None = None
    # The part of its score that it was given.
    head_start: int = 0
    # Counted from 1. 0 in a game without teams.
    team: int = 0


class Summary(NamedTuple):
    # The same in every peer's record. Not the game's id, which all that are saved from one seed share.
    game: str
    # The same for a game and for all that are carried on from it with the same first tiles.
    origin: str
    # The move at which it was carried on from another game, if it was.
    carried_on_at: int | None
    moves: int
    finished: bool
    # In order of play.
    players: tuple[PlayerResult, ...]
    # See `tiles`. As one string it costs nothing until it is drawn.
    board: str
    # The same for a game and for all that are carried on from it, shuffled or not. Typed-in ones have none.
    first_luck: str = ""
    # The same wherever these people made these moves with these tiles, as in a game exported and imported.
    play: str = ""
    # It was typed in, or played on the engine alone. Other games may then have the same `game`.
    imported: bool = False
    # Of its last move, in seconds since 1970. Records before format 3 have none.
    date: int | None = None
    # Orders the records of one game. Where a table split, the highest is the one that went on.
    rank: tuple[int, ...] = ()

    @property
    def origins(self) -> set[str]:
        return {self.origin, self.first_luck} - {""}

    @property
    def winners(self) -> list[PlayerResult]:
        return [player for player in self.players if player.place == 1]

    @property
    def best_first(self) -> list[PlayerResult]:
        """By place, with partners together. Until the game is over there are only scores to go by."""
        return sorted(self.players, key=lambda each: (each.place, each.team, -each.score))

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
    position, imported = position_of(log), had_no_table(log.opening)
    board = ";".join(f"{x} {y} {tile.design.id} {tile.turns}" for (x, y), tile in state.board.tiles.items())
    result = None if played.stopped else result_of(log)
    play = (position.setup, [seat.name for seat in log.seats], position.played.moves, board)
    pairs = state.teams if has_teams(state.rules.setup) else ()
    team_numbers = {seat: number for number, team in enumerate(pairs, 1) for seat in team}
    return Summary(
        _mark(encode_items([log.opening])),
        _mark(repr((position.setup, _first_tiles(log.match))).encode()),
        _carried_on_at(log.opening.terms.position, imported=imported),
        log.moves,
        result is not None,
        tuple(
            PlayerResult(
                *(seat.name, seat.colour, seat.bot is not None, state.scores[at], cities[at]),
                *(_placed(result, state.teams, at) if result else (0, 0.0, None)),
                head_start(state.rules.setup, at),
                team_numbers.get(at, 0),
            )
            for at, seat in enumerate(log.seats)
        ),
        board,
        first_luck=_mark(position.luck) if position.luck else "",
        play=_mark(repr(play).encode()),
        imported=imported,
        date=position.date,
        rank=log.rank[:-1],
    )


def _placed(result: Sequence[Placing], teams: Sequence[Team], seat: int) -> tuple[int, float, str | None]:
    own = result[seat]
    others = [result[other].place for team in teams if seat not in team for other in team]
    halves = sum((place > own.place) + (place >= own.place) for place in others)
    return own.place, halves / (2 * len(others)), own.forfeit


def _first_tiles(match: Match) -> list[str]:
    events = (*match.game.opening, *(event for turn in match.history for event in turn.events))
    return [event.design.id for event in events if isinstance(event, Drew)][:_TELLING_TILES]


def _carried_on_at(start: Position | None, *, imported: bool) -> int | None:
    """An imported game has a position just to hold its draws. Only a shuffle shows that it was carried on."""
    if start is None or (imported and not any(from_seed(deal.seed)[0] for deal in start.deals[1:])):
        return None
    return len(start.moves)


def _mark(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
