"""Past games and standings as rows for a spreadsheet."""

from collections.abc import Iterable
from datetime import datetime

from carcanet.table.past.archive import PastGame
from carcanet.table.past.sheets import Cell
from carcanet.table.past.standings import standings


def standings_sheet(games: Iterable[PastGame]) -> list[list[Cell]]:
    table = standings(games)
    rows: list[list[Cell]] = [["place", "name", "place points", "wins", "games", "points", "best score"]]
    for each in table:
        place, figures = 1 + sum(other.merit > each.merit for other in table), (each.wins, each.games)
        rows.append([place, each.name, round(each.place_points, 3), *figures, each.points, each.best_score])
    return rows


def games_sheet(games: Iterable[PastGame]) -> list[list[Cell]]:
    """A row for each player of each game, the oldest first. One that is not finished has no places."""
    rows: list[list[Cell]] = [
        ["game", "date", "name", "place", "score", "head start", "team", "gave up", "bot", "counts", "file"]
    ]
    for number, game in enumerate(sorted(games, key=lambda game: game.when), 1):
        date = f"{datetime.fromtimestamp(game.when):%Y-%m-%d %H:%M}"
        for each in game.summary.players:
            figures = each.place or "", each.score, each.head_start, each.team or ""
            marks = each.forfeit or "", int(each.bot), int(game.counts)
            rows.append([number, date, each.name, *figures, *marks, game.path.name])
    return rows
