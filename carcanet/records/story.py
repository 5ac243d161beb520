"""What a log says besides the moves: who chose each, how long it took, and what the table agreed to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from carcanet.records.match import Match
from protocol.replication.log import Log
from protocol.replication.so_far import Agreed
from protocol.wire.chapters import AWAY, FORFEITS, SEAT, TAKE_BACK, Change
from protocol.wire.entries import BOT, HINT, PERSON
from protocol.wire.terms import Seat


class Credit(NamedTuple):
    """Who made one move."""

    # Whose seat it was at the time.
    name: str
    # "person", "hint" (the person, after a hint), "bot" or "clock" (a bot, as the time was up).
    chooser: str
    # A bot chose it in a person's seat.
    for_person: bool = False
    seconds: float = 0.0

    def is_own(self, seat: Seat) -> bool:
        """Whether whoever has that seat now chose the move. One bot counts as any other."""
        by_person = self.chooser in (PERSON, HINT)
        return not (by_person or self.for_person) if seat.bot else by_person and self.name == seat.name


@dataclass(frozen=True)
class ChangeView:
    """Something that one player asked the table for, or a seat that gave up."""

    # "take-back", "last-round", "seat", "away", "resign" or "time".
    kind: str
    who: str
    # How many moves there were when it was asked for or made, and how many of them it takes back.
    moves: int
    taken_back: int = 0
    # The id of the seat that is asked for or gives up, or whose player is said to be away.
    seat: int | None = None
    # Who had a seat that has been given to a latecomer.
    replaces: str = ""
    # How many turns the moves taken back come to, at one for each tile.
    turns: int = 0


def credit_of(log: Log[Match], index: int) -> Credit:
    """For the move at that index of the match's history."""
    standing = index - log.earlier_moves
    if 0 <= standing < len(log.entries):
        entry = log.entries[standing]
        mover = log.movers[entry.hash]
        return Credit(
            mover.seat.name, mover.chooser, not (mover.person or mover.seat.bot), entry.took_ms / 1000
        )
    # From the game that this one was carried on from, or the move that a desync is about.
    earlier = log.opening.terms.position if standing < 0 else None
    seat = (earlier.seats if earlier else log.seats)[log.match.history[index].seat]
    return Credit(seat.name, BOT if seat.bot else PERSON)


def hints_of(log: Log[Match]) -> list[int]:
    """In how many turns each seat has taken a hint, in order of play."""
    return [log.hints[place] for place in range(len(log.seats))]


def changes_of(log: Log[Match]) -> list[ChangeView]:
    """Those that the table has made, in order."""
    return [_made(log, agreed) for agreed in log.so_far.changes]


def changes_by_move(changes: Sequence[ChangeView]) -> defaultdict[int, list[ChangeView]]:
    """By the number of the standing move that each is told after. A take-back pulls earlier ones with it."""
    found, latest = defaultdict[int, list[ChangeView]](list), None
    for change in reversed(changes):
        after = change.moves - change.taken_back
        latest = after if latest is None else min(latest, after)
        found[latest].insert(0, change)
    return found


def asked_for(log: Log[Match], change: Change) -> ChangeView:
    return _made(log, log.so_far.if_made(change))


def date_of(log: Log[Match]) -> int | None:
    """Of the last move, or else of the start, in seconds since 1970. Records before format 3 have none."""
    return next((entry.date for entry in reversed(log.entries) if entry.date), log.terms.date)


def _tiles_laid(match: Match, moves: Sequence[str]) -> int:
    kinds = match.game.state.rules.decisions.values()
    verbs = {verb for kind in kinds if kind.lays_tile and not kind.picks_tile for verb in kind.verbs}
    return sum(move.partition(" ")[0] in verbs for move in moves)


def _made(log: Log[Match], agreed: Agreed) -> ChangeView:
    change, moves = agreed.change, agreed.moves
    who = change.name if change.kind == SEAT and change.name else log.terms.names_of(change.key)
    if change.kind == TAKE_BACK:
        # Several people may share the asker's computer. It is the one whose turn comes again.
        first = log.movers.get(agreed.first_undone)
        who, turns = first.seat.name if first else who, _tiles_laid(log.match, agreed.undone)
        return ChangeView(change.kind, who, moves, moves - change.number, turns=turns)
    if change.kind in FORFEITS:
        return ChangeView(change.kind, agreed.former_name, moves, seat=change.number)
    seat = change.number if change.kind in (SEAT, AWAY) else None
    return ChangeView(change.kind, who, moves, seat=seat, replaces=agreed.former_name)
