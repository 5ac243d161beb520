"""A table's record, turned into its result by replaying it."""

from pathlib import Path

from carcanet.event.core.acts import MAX_SCORE, OUT_OF_TIME, STOOD_IN, TIMED_OUT_AWAY, Played
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.problems import EventError
from carcanet.records import RecordError
from carcanet.records.reader import replay
from carcanet.records.result import result_of
from protocol.wire.terms import EventTable, Opening


def result_from(record: bytes, state: EventState, table: Pairing) -> Played:
    """EventError unless it is the whole of that table's game, as its players signed it."""
    where = {"round": table.round, "table": table.number}
    try:
        played = replay(record, Path())
    except RecordError as error:
        raise EventError("result-forged", **where) from error
    log = played.log
    if not _is_game_at(table, state, log.opening):
        raise EventError("result-elsewhere", **where)
    if played.stopped or not (placings := result_of(log)):
        raise EventError("result-unfinished", **where)
    scores = tuple(max(-MAX_SCORE, min(each.score, MAX_SCORE)) for each in placings)
    places = tuple(each.place for each in placings)
    held = zip(placings, log.seats, log.holders, strict=True)
    marks = tuple(mark_for(each.forfeit, absent=holder != seat.key) for each, seat, holder in held)
    return Played(table.round, table.number, scores, places, marks, log.head)


def mark_for(forfeit: str | None, *, absent: bool) -> str:
    if absent and forfeit in (None, OUT_OF_TIME):
        return TIMED_OUT_AWAY if forfeit else STOOD_IN
    return forfeit or ""


def _is_game_at(table: Pairing, state: EventState, opening: Opening) -> bool:
    terms, plan = opening.terms, state.plan
    paired = [(name, key, None) for name, key in zip(table.players, table.keys, strict=False)]
    return (
        (terms.game, terms.event) == (state.game_at(table), EventTable(state.id, table.round, table.number))
        and [(seat.name, seat.key, seat.bot) for seat in opening.seating] == paired
        and (terms.setup, terms.clock, terms.bank) == (plan.setup, plan.clock, plan.bank)
        and (terms.sealed, terms.position, terms.fixed_seed) == (True, None, None)
    )
