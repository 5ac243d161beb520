"""An event as every screen shows it: plain data, in the present language."""

from dataclasses import dataclass
from typing import NamedTuple

from carcanet.event import Event, standings
from carcanet.event.core import acts
from carcanet.event.core.plan import ROUND_ROBIN, SWISS
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import Change, EventState
from carcanet.event.summary import figure
from carcanet.table.nearby.glance import Glance
from gui.i18n import all_of, listed, phrase, tr
from gui.story.clocks import GAVE_UP
from gui.story.glance import glance_words

SYSTEM_NAMES = {SWISS: phrase("Swiss"), ROUND_ROBIN: phrase("Round robin")}
STANDING_HEADINGS = (phrase("Wins"), phrase("Buchholz"), phrase("Difference"))
_PODIUM_PLACES = 3
_MARKS = {
    **GAVE_UP,
    acts.GAVE_UP: phrase("{who} gave up"),
    acts.STOOD_IN: phrase("a bot finished for {who}"),
    acts.TIMED_OUT_AWAY: phrase("{who} ran out of time while away"),
}
Result = acts.Played | acts.Typed


class Seated(NamedTuple):
    name: str
    # Empty until there is a result.
    score: str
    won: bool


@dataclass(frozen=True)
class TableLine:
    round: int
    number: int
    title: str
    # In order of play.
    players: tuple[Seated, ...]
    # Such as "Playing" or "Typed in". Empty for an ordinary result.
    status: str
    playing: bool
    by_hand: bool
    mine: bool


@dataclass(frozen=True)
class StandingLine:
    # Empty before any result.
    place: str
    name: str
    # Under `STANDING_HEADINGS`.
    figures: tuple[str, ...]
    # Such as "left".
    note: str
    mine: bool


@dataclass(frozen=True)
class EventView:
    name: str
    # Such as "Round 2 of 4".
    stage: str
    plan: str
    # What the viewer should know or do now.
    advice: str
    # A list for each round. The last is the one under way.
    rounds: tuple[tuple[TableLine, ...], ...]
    standings: tuple[StandingLine, ...]
    # How they are ranked.
    ranking: str
    # Once it is over: those in the first three places.
    podium: tuple[StandingLine, ...]
    # Everything done by hand, the latest first.
    changes: tuple[str, ...]

    @property
    def tables(self) -> tuple[TableLine, ...]:
        return self.rounds[-1] if self.rounds else ()


def event_view(event: Event, viewer: str | None) -> EventView:
    """For the entrant of that name, or with None for the room. The event must have its `state`."""
    state = event.state
    assert state
    has_results = any(table.decided for each in state.rounds for table in each.tables)
    ranked = standings(state)
    if not has_results:
        ranked.sort(key=lambda row: list(state.entrants).index(row.name))
    lines = tuple(
        StandingLine(
            str(row.place) if has_results else "",
            row.name,
            (f"{figure(row.wins):.3g}", f"{figure(row.buchholz):.4g}", _signed(row.difference))
            if has_results
            else (),
            _note(event, state, row.name),
            row.name == viewer,
        )
        for row in ranked
    )
    on_podium = (line for line, row in zip(lines, ranked, strict=True) if row.place <= _PODIUM_PLACES)
    return EventView(
        state.name,
        stage_name(state, len(state.rounds)) if not state.over else tr("Final standings"),
        _plan_words(state),
        _advice(event, state, viewer),
        tuple(tuple(_table_line(event, state, t, viewer) for t in each.tables) for each in state.rounds),
        lines,
        _ranking(state),
        tuple(on_podium) if state.over and has_results else (),
        tuple(_change_words(state, change) for change in reversed(state.changes)),
    )


def stage_name(state: EventState, number: int) -> str:
    """Of a round that has been paired, or of the next."""
    if not number:
        return tr("Open for entries")
    if number <= state.planned_rounds:
        return tr("Round {number} of {count}", number=number, count=state.planned_rounds)
    if number <= len(state.rounds):
        count = sum(len((*table.players, *table.no_shows)) for table in state.rounds[number - 1].tables)
    elif state.current and state.current.knockout:
        count = len(state.survivors)
    else:
        count = min(state.plan.cut, len(state.present))
    return tr("The final") if count <= state.plan.table_size else tr("The last {count}", count=count)


def _signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def _plan_words(state: EventState) -> str:
    plan = state.plan
    words = [tr(SYSTEM_NAMES[plan.system])]
    words += (
        [tr("{count:# round|# rounds}", count=state.planned_rounds)] if plan.rounds or state.rounds else []
    )
    words += [tr("tables of {count}", count=plan.table_size)]
    words += [tr("a knock-out of {count}", count=plan.cut)] if plan.cut > 1 else []
    return " · ".join([*words, glance_words(Glance.at(plan.setup, plan.clock, plan.bank))])


def _ranking(state: EventState) -> str:
    words = [
        tr("Wins, then Buchholz (the opponents' wins, without the weakest's), then difference of points.")
    ]
    if state.plan.table_size > 2:
        words.append(tr("First place is a whole win, last place none, and the others lie between."))
    if state.current and state.current.knockout:
        words.append(tr("The knock-out decides the top places."))
    return " ".join(words)


def _note(event: Event, state: EventState, name: str) -> str:
    entrant = state.entrants[name]
    if not entrant.present:
        return tr("has left")
    if not entrant.key:
        return tr("on cardboard")
    return tr("not connected") if event.organising and not (state.over or event.is_connected(name)) else ""


def _table_line(event: Event, state: EventState, table: Pairing, viewer: str | None) -> TableLine:
    result, knockout = table.result, state.rounds[table.round - 1].knockout
    players = tuple(
        Seated(
            name, str(result.scores[at]), name == table.winner or (result.places[at] == 1 and not knockout)
        )
        if result
        else Seated(name, "", table.is_bye)
        for at, name in enumerate(table.players)
    )
    playing = not (table.decided or state.over)
    words = [tr("{who} did not come", who=all_of(list(table.no_shows)))] if table.no_shows else []
    words += filter(None, [_progress(event, state, table) if playing else _outcome(table)])
    title = tr("Table {number}", number=table.number)
    mine = viewer in table.players
    return TableLine(
        table.round, table.number, title, players, " · ".join(words), playing, table.by_hand, mine
    )


def _progress(event: Event, state: EventState, table: Pairing) -> str:
    if not table.keys:
        return tr("Playing on cardboard")
    if (percent := event.tables.percent_played(table)) is not None:
        return tr("Playing, {percent}% done", percent=percent)
    away = [name for name in table.players if event.organising and not event.is_connected(name)]
    return tr("Waiting for {who}", who=all_of(away)) if away else tr("Sitting down")


def _outcome(table: Pairing) -> str:
    if not (result := table.result):
        return (
            tr("Not finished") if not table.is_bye else "" if table.no_shows else tr("A bye, which is a win")
        )
    marked = zip(table.players, result.marks, strict=True)
    words = [tr(_MARKS[mark], who=name) for name, mark in marked if mark]
    if isinstance(result, acts.Typed):
        words.append(tr("Corrected by hand") if table.corrected else tr("Typed in"))
    return " · ".join(words)


def _advice(event: Event, state: EventState, viewer: str | None) -> str:
    if state.over:
        first = [row.name for row in standings(state) if row.place == 1 and (row.games or row.byes)]
        if len(first) == 1:
            return tr("{who} has won the event!", who=first[0])
        return tr("{who} share first place.", who=all_of(first)) if first else tr("The event is over.")
    words = [_own_advice(event, state, viewer)] if viewer else []
    if state.current and state.current.called and state.playing:
        words.append(tr("The round has been called: each table plays its last turns."))
    if event.organiser_away:
        words.append(tr("{who}, the organiser, is not connected. Tables play on.", who=state.organiser))
    return " ".join(filter(None, words))


def _own_advice(event: Event, state: EventState, viewer: str) -> str:
    table = state.current.table_of(viewer) if state.current else None
    if viewer in event.wishes:
        return tr("Waiting for the organiser's computer to answer.")
    if viewer not in event.mine:
        return ""
    if table and not table.decided:
        others = all_of([name for name in table.players if name != viewer])
        where = {"number": table.number, "who": others, "first": table.players[0]}
        if not table.keys:
            return tr(
                "You play {who} on cardboard, at table {number}. {first} starts. "
                "Tell the organiser the scores.",
                **where,
            )
        return tr("You play {who} at table {number}. {first} starts.", **where)
    if not state.entrants[viewer].present:
        return tr("You have left, and are not paired again unless you come back.")
    if state.current and state.current.knockout and viewer not in state.survivors:
        return tr("You have played your last game. Thank you for playing!")
    if table and table.is_bye:
        return tr("You have no game in this round, and it counts as a win.")
    return tr("You are in. When the next round starts, you are taken to your table.")


def _change_words(state: EventState, change: Change) -> str:
    number = change.round
    match change.act:
        case acts.Typed() | acts.Played() as result:
            number, what = result.round, _result_words(state, result, change.replaced)
        case acts.NoShow(names):
            what = tr("{who} did not come", who=all_of(list(names)))
        case acts.Reseated(table):
            what = tr("the no-show at table {table} was undone", table=table)
        case acts.Left(name):
            what = tr("{who} was taken out", who=name)
        case acts.Returned(name, by_hand):
            what = tr("{who} was brought back", who=name) if by_hand else tr("{who} came back", who=name)
        case acts.Moved(name):
            what = tr("{who} moved to another computer", who=name)
        case acts.CarriedOn(name):
            what = tr("{who} took over as organiser", who=name)
        case acts.Called():
            what = tr("the round was called to an end")
        case _:
            what = tr("the event was ended early")
    return f"{stage_name(state, number)} · {what}" if number else what


def _result_words(state: EventState, result: Result, old: Result | None) -> str:
    table = state.table(result.round, result.table)
    fields = {"table": table.number, "scores": _scores(table, result)}
    if not old:
        return tr("table {table}: {scores} typed in", **fields)
    fields["before"] = _scores(table, old)
    if isinstance(result, acts.Typed):
        return tr("table {table}: corrected to {scores} (was {before})", **fields)
    return tr("table {table}: {scores} as its players finished it (was {before}, with a bot)", **fields)


def _scores(table: Pairing, result: Result) -> str:
    """Best first, as the places may differ from the points."""
    ranked = sorted(zip(result.places, table.players, result.scores, strict=True))
    return listed([f"{name} {score}" for _, name, score in ranked])
