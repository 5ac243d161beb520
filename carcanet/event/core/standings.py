"""Who is ahead: by wins, then Buchholz, then the difference of points. A knock-out reorders the top."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState


@dataclass
class Standing:
    """The figures leave out the knock-out."""

    name: str
    # 1 is best. Those whom nothing parts share it.
    place: int = 0
    # A game gives the share of its opponents that were beaten, and a tie counts half. A bye gives 1.
    wins: Fraction = Fraction(0)
    # The opponents' wins, without the weakest's.
    buchholz: Fraction = Fraction(0)
    # Own points less the best opponent's, over all games.
    difference: int = 0
    games: int = 0
    starts: int = 0
    byes: int = 0
    # Once for each meeting.
    opponents: list[str] = field(default_factory=list)

    @property
    def merit(self) -> tuple[Fraction, Fraction, int]:
        return self.wins, self.buchholz, self.difference


def before_knockout(state: EventState) -> list[Standing]:
    """Best first, and level ones by lot. Whoever left without ever being paired is not listed."""
    tables = [table for each in state.rounds if not each.knockout for table in each.tables]
    paired = {name for table in tables for name in (*table.players, *table.no_shows)}
    rows = {name: Standing(name) for name, each in state.entrants.items() if each.present or name in paired}
    for table in tables:
        _count(table, rows)
    for row in rows.values():
        row.buchholz = sum(sorted(rows[name].wins for name in row.opponents)[1:], Fraction(0))
    return sorted(rows.values(), key=lambda row: (row.merit, state.lot(row.name)), reverse=True)


def standings(state: EventState) -> list[Standing]:
    """Best first."""
    reached = dict(_reached(state))

    def worth(row: Standing) -> tuple[object, ...]:
        return reached.get(row.name, (0, 0)), row.merit

    rows = sorted(before_knockout(state), key=worth, reverse=True)
    for at, row in enumerate(rows):
        row.place = rows[at - 1].place if at and worth(row) == worth(rows[at - 1]) else at + 1
    return rows


def _count(table: Pairing, rows: dict[str, Standing]) -> None:
    for at, name in enumerate(table.players):
        row = rows[name]
        if table.is_bye:
            row.wins += 1
            row.byes += 1
        elif result := table.result:
            others = [other for other in range(len(table.players)) if other != at]
            place = result.places[at]
            halves = sum((result.places[other] > place) + (result.places[other] >= place) for other in others)
            row.wins += Fraction(halves, 2 * len(others))
            lead = result.scores[at] - max(result.scores[other] for other in others)
            # Whoever gives up while ahead gains nothing, and the winner loses nothing.
            row.difference += max(lead, 0) if place == 1 else min(lead, 0)
            row.games += 1
            row.starts += at == 0
            row.opponents += [table.players[other] for other in others]


def _reached(state: EventState) -> Iterator[tuple[str, tuple[int, int]]]:
    """For those in the knock-out, round by round: how far they have come, and how well they did there."""
    for each in state.rounds:
        for table in each.tables if each.knockout else ():
            for name in table.no_shows:
                yield name, (each.number, -len(table.players) - 1)
            for at, name in enumerate(table.players):
                if name == table.winner:
                    yield name, (each.number + 1, 0 if state.entrants[name].present else -1)
                else:
                    # Whoever lost on a tie did no better than the other losers.
                    yield name, (each.number, -max(table.result.places[at], 2) if table.result else 0)
