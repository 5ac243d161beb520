"""Names, scores and clocks of one table, for a big screen."""

from typing import NamedTuple

from carcanet.table import Phase, Table
from gui.i18n import tr
from gui.story.clocks import clock_texts, countdown, forfeit_mark


class ScoreLine(NamedTuple):
    name: str
    colour: str
    score: int
    clock: str
    # Whoever must move, or at the end has won.
    lit: bool


class Scoreboard(NamedTuple):
    title: str
    # Such as the tiles left.
    progress: str
    # In order of play.
    lines: tuple[ScoreLine, ...]


def scoreboard(table: Table) -> Scoreboard:
    """The game must have started. Its clocks run on, so ask again every second."""
    game, evening, deciding, at = table.game, table.evening, table.deciding_seat, table.lobby.event
    assert game
    clocks, result = clock_texts(table), evening.result
    lines = []
    for place, seat in enumerate(table.seats):
        clock, lit = clocks[place], deciding is not None and seat.id == deciding.id
        if result:
            clock, lit = forfeit_mark(result[place].forfeit) or clock, result[place].place == 1
        elif lit and not evening.bank and evening.time_left is not None:
            clock = countdown(evening.time_left)
        lines.append(ScoreLine(seat.name, seat.colour, game.scores[place], clock, lit))
    over = table.phase is not Phase.PLAYING
    return Scoreboard(
        tr("Table {number}", number=at.table) if at else table.name,
        tr("finished") if over else tr("Tiles left: {count}", count=game.state.tiles_to_lay),
        tuple(lines),
    )
