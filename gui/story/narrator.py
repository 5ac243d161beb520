"""Follows a game move by move, so that each is told with the board as it then was."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter

from carcanet.engine import Game, IllegalMove, State
from carcanet.engine.events import Event, Laid
from carcanet.engine.grid import Cell
from carcanet.engine.payout import unpaid
from carcanet.table import Turn
from gui.expansions import looks
from gui.story.evening import change_lines
from gui.story.lines import HistoryLine, turn_lines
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
    """For a table whose history only grows."""

    def __init__(self) -> None:
        super().__init__()
        self.told = 0
        self._changes_told = 0
        self._game: Game | None = None
        """As it stood after the moves told."""

    def news(self, table: Snapshot) -> Iterator[HistoryLine]:
        """The lines of the moves and the agreed changes that have not been told, in their order."""
        for lines in self.moves(table):
            yield from self._changes(table)
            yield from lines
        yield from self._changes(table)

    def moves(self, table: Snapshot) -> Iterator[list[HistoryLine]]:
        """The lines of each move that has not been told."""
        if turns := table.history[self.told :]:
            states = self._played_on(turns) or self._replayed(table)
            for turn, before, after in zip(turns, states, states[1:], strict=False):
                yield self.tell(turn, before, after, table.seats)
                self.told += 1
        self._game = table.game

    def _changes(self, table: Snapshot) -> list[HistoryLine]:
        """Those that were made before the next move to be told."""
        untold = change_lines(table.changes, table.seats)[self._changes_told :]
        due = [line for after, line in untold if after <= self.told]
        self._changes_told += len(due)
        return due

    def _played_on(self, turns: Sequence[Turn]) -> list[State] | None:
        """None where the moves alone do not lead on, as when the table has reshuffled between them."""
        if self._game is None:
            return None
        game = self._game.copy()
        states = [game.state.copy()]
        for turn in turns:
            try:
                if tuple(game.apply(turn.move)) != turn.events:
                    return None
            except IllegalMove:
                return None
            states.append(game.state.copy())
        return states

    def _replayed(self, table: Snapshot) -> list[State]:
        position = table.position()
        assert position is not None
        # In a stopped game, this computer may have taken moves beyond the last undisputed one.
        disputed = [str(turn.move) for turn in table.history[position.moves :]]
        games = replace(position, played=position.played.after(disputed)).games()
        return [game.state.copy() for game in islice(games, self.told, None)]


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
