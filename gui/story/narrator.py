"""Follows a game move by move, so that each is told with the board as it then was."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter

from carcanet.engine import Game, State
from carcanet.engine.events import Event, Laid
from carcanet.engine.grid import Cell
from carcanet.engine.payout import unpaid
from carcanet.table import Turn
from gui.expansions import looks
from gui.story.draws import after_turn, is_drawing
from gui.story.lines import HistoryLine, event_lines, turn_lines
from gui.story.snapshot import Snapshot
from gui.words.moment import Moment
from gui.words.names import Player


class Narrator:
    def __init__(self) -> None:
        self.trail: Sequence[Cell] = ()
        """For the scene. It stays for a round."""
        self._tiles_since_trail = 0
        self._paying: tuple[Event, ...] = ()

    def tell(self, turn: Turn, before: State, after: State, players: Sequence[Player]) -> list[HistoryLine]:
        moment = Moment(before, after, (*self._paying, *turn.events))
        self._paying = moment.events if unpaid(after.decision) else ()
        self._tiles_since_trail += sum(isinstance(event, Laid) for event in turn.events)
        if trail := next(filter(None, (look.trail(turn.move, before) for look in looks(after))), None):
            self.trail, self._tiles_since_trail = trail, 0
        elif self._tiles_since_trail >= len(players):
            self.trail = ()
        return list(turn_lines(turn, players, moment))


class TableNarrator(Narrator):
    """For a table whose history only grows. A move that awaits its draw is told as far as it goes."""

    def __init__(self) -> None:
        super().__init__()
        self.told = 0
        """The moves that have been told in full."""
        self._lines_told = 0
        """Of the move after those."""
        self._opening_told = self._changes_told = 0
        self._game: Game | None = None
        """As it stood after the moves told."""

    def news(self, table: Snapshot) -> Iterator[HistoryLine]:
        """The lines of the moves and the agreed changes that have not been told, in their order."""
        opening = table.game.opening
        yield from event_lines(opening[self._opening_told :], table.credits.players_at(0))
        self._opening_told, changes = len(opening), table.credits.change_lines()
        for lines in self.moves(table):
            yield from self._changes(changes, self.told)
            yield from lines
        yield from self._changes(changes, len(table.history))

    def moves(self, table: Snapshot) -> Iterator[list[HistoryLine]]:
        """The lines of each move that have not been told."""
        turns = table.history[self.told :]
        games = (self._played_on(turns, table.game) or self._replayed(table)) if turns else []
        for turn, before, after in zip(turns, games, games[1:], strict=False):
            self._game, is_whole = before, not is_drawing(after.state)
            # It is told again once it is whole, which must find the narrator as it was.
            teller = self if is_whole else copy(self)
            lines = teller.tell(turn, before.state, after.state, table.credits.players_at(self.told))
            yield table.credits.marked(lines, self.told)[self._lines_told :]
            self.trail, self._lines_told = teller.trail, 0 if is_whole else len(lines)
            self.told += is_whole
        if not is_drawing(table.game.state):
            self._game = table.game

    def _changes(self, changes: Sequence[tuple[int, HistoryLine]], moves: int) -> list[HistoryLine]:
        """Those not yet told that were made by that move."""
        due = [line for after, line in changes[self._changes_told :] if after <= moves]
        self._changes_told += len(due)
        return due

    def _played_on(self, turns: Sequence[Turn], last: Game) -> list[Game] | None:
        """None where the moves alone do not lead on, as when the table has reshuffled between them."""
        if self._game is None:
            return None
        games = [self._game]
        for turn in turns[:-1]:
            if not (after := after_turn(games[-1], turn)):
                return None
            games.append(after)
        return [*games, last]

    def _replayed(self, table: Snapshot) -> list[Game]:
        position = table.position()
        assert position is not None
        # In a stopped game, this computer may have taken moves beyond the last undisputed one.
        disputed = [str(turn.move) for turn in table.history[position.moves :]]
        games = replace(position, played=position.played.after(disputed)).games()
        return [game.copy() for game in islice(games, self.told, None)]


def earlier_tiles(turns: Sequence[Turn]) -> list[tuple[int, Cell]]:
    """Where a player's latest turn had several tiles, all but its last."""
    laid = (event for turn in turns for event in turn.events if isinstance(event, Laid))
    latest = {player: list(run) for player, run in groupby(laid, attrgetter("player"))}
    return [(player, tile.cell) for player, run in latest.items() for tile in run[:-1]]


def last_tiles(turns: Iterable[Turn]) -> dict[int, Cell]:
    latest: dict[int, Cell] = {}
    for turn in turns:
        for event in turn.events:
            if isinstance(event, Laid):
                latest.pop(event.player, None)
                latest[event.player] = event.cell
    return latest
