"""The lines above the board that an evening's requests and breaks call for, each with its buttons."""

from collections.abc import Callable, Iterator
from functools import partial

from carcanet.table import Phase, RequestView, Table
from gui.i18n import listed, tr
from gui.story.evening import asking

Offer = tuple[str, dict[str, Callable[[], object]]]


def evening_offers(table: Table, player: str) -> Iterator[Offer]:
    """`player` is the name under which a spectator would take a seat."""
    evening = table.evening
    if table.phase is not Phase.PLAYING:
        if wanting := evening.want_rematch:
            text = tr("Asked for a rematch: {who}.", who=listed(list(wanting)))
            yield f"{text} {tr('Press Rematch to play in it.')}" if table.watching else text, {}
        return
    if request := evening.request:
        yield _about(table, request)
    if who := evening.break_called_by:
        actions = {} if table.watching else {tr("Go on playing"): partial(evening.set_break, False)}
        yield tr("{who} called a break.", who=who), dict(actions)
    if any(seat.away and seat.mine for seat in table.seats):
        yield tr("A bot is playing for you."), {tr("I am back"): partial(evening.set_away, False)}
    if evening.last_round:
        yield tr("This is the last round."), {}
    if table.watching and not (request and request.mine):
        names = {seat.id: seat.name for seat in table.seats}
        seats = {
            tr("Take over from {who}", who=names[seat]): partial(evening.ask_for_seat, seat, player)
            for seat in evening.open_seats
        }
        yield tr("You are watching."), dict(seats)


def _about(table: Table, request: RequestView) -> Offer:
    evening, text = table.evening, asking(request.change, table.seats)
    actions: dict[str, Callable[[], object]] = {}
    if request.mine:
        actions[tr("Cancel")] = evening.withdraw_request
    if request.may_agree:
        actions[tr("Agree")] = partial(evening.answer, request, agreed=True)
    if request.may_decline:
        actions[tr("No") if request.may_agree else tr("I am here")] = partial(
            evening.answer, request, agreed=False
        )
    if request.needed:
        text += " " + tr("Still to agree: {who}.", who=listed(list(request.needed)))
    return text, actions
