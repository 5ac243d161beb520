"""An event's standings and rounds as plain data, for JSON and for a spreadsheet."""

from fractions import Fraction
from typing import Any

from carcanet.event.core import acts
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.standings import standings
from carcanet.event.core.state import EventState
from carcanet.table.past.sheets import Cell

# Enough to tell any two apart: a table of six gives tenths, and one of four sixths.
_DECIMALS = 3
_MARKS = {
    acts.RESIGNED: "{} resigned",
    acts.OUT_OF_TIME: "{} ran out of time",
    acts.GAVE_UP: "{} gave up",
    acts.TIMED_OUT_AWAY: "{} ran out of time while away",
    acts.STOOD_IN: "a bot finished for {}",
}


def figure(value: Fraction) -> int | float:
    return int(value) if value.denominator == 1 else round(float(value), _DECIMALS)


def summary(state: EventState) -> dict[str, Any]:
    rows = [
        {
            "place": row.place,
            "name": row.name,
            "wins": figure(row.wins),
            "buchholz": figure(row.buchholz),
            "difference": row.difference,
            "games": row.games,
            "left": not state.entrants[row.name].present,
        }
        for row in standings(state)
    ]
    return {
        "name": state.name,
        "over": state.over,
        "standings": rows,
        "rounds": [[_table(table) for table in each.tables] for each in state.rounds],
        "knockout_rounds": sum(each.knockout for each in state.rounds),
    }


def _table(table: Pairing) -> dict[str, Any]:
    """A bye, and a table that is still playing, have no scores."""
    return {
        "players": list(table.players),
        "scores": list(table.result.scores) if table.result else [],
        "places": list(table.result.places) if table.result else [],
        "marks": list(table.result.marks) if table.result else [],
        "no_shows": list(table.no_shows),
        "by_hand": table.by_hand,
    }


def notes_on(table: Pairing) -> list[str]:
    notes = [f"{name} did not come" for name in table.no_shows] + ["a bye"] * (len(table.players) == 1)
    if result := table.result:
        marked = zip(table.players, result.marks, strict=True)
        notes += [_MARKS[mark].format(name) for name, mark in marked if mark]
        if isinstance(result, acts.Typed):
            notes.append("corrected by hand" if table.corrected else "typed in")
    return notes


def sheet(state: EventState) -> list[list[Cell]]:
    """A row for each entrant, with their score in each round, and notes on what was out of the ordinary."""
    headings = ["place", "name", "wins", "buchholz", "difference"]
    rows: list[list[Cell]] = [[*headings, *(f"round {each.number}" for each in state.rounds), "notes"]]
    for row in standings(state):
        tables = (each.table_of(row.name) for each in state.rounds)
        scores = [at.result.scores[at.players.index(row.name)] if at and at.result else "" for at in tables]
        seated = (table for each in state.rounds for table in each.tables if row.name in table.computers)
        notes = [f"round {table.round}: {note}" for table in seated for note in notes_on(table)]
        rows.append(
            [
                row.place,
                row.name,
                figure(row.wins),
                figure(row.buchholz),
                row.difference,
                *scores,
                "; ".join(notes),
            ]
        )
    return rows
