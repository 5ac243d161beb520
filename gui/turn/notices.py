"""The lines above the board: what is asked of the table or holds it up, and what a screen can do."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from carcanet.table import KEYBOARD, Phase, RequestView, ScreenId, SeatView, Table, screen_of
from gui.i18n import listed, tr
from gui.story.clocks import forfeit_mark, giving_up_words
from gui.story.evening import asking
from gui.story.holdups import about_branches

# The kinds of notice to which the window adds buttons that only it has.
BRANCHES, ABSENT = "branches", "absent"


@dataclass(frozen=True)
class Notice:
    text: str
    actions: dict[str, Callable[[], object]] = field(default_factory=dict)
    """By their labels."""
    kind: str = ""


def seats_at(table: Table, screen: ScreenId) -> list[SeatView]:
    """Those of the people at this screen, even if a bot plays for them for now."""
    own = (seat for seat in table.seats if seat.mine and (seat.away or not seat.bot))
    return [seat for seat in own if screen_of(seat) == screen]


def status(seat: SeatView) -> str:
    """Shown beside the player's name."""
    if seat.forfeit:
        return forfeit_mark(seat.forfeit)
    if seat.elsewhere:
        return tr("in a separate game")
    if not seat.connected:
        return tr("not connected")
    if seat.away:
        return tr("away")
    if seat.dark:
        return tr("phone is dark")
    if seat.returning:
        return tr("back, waiting for the seat")
    return tr("a bot stands in") if seat.stand_in else ""


def speaks_for_computer(table: Table, screen: ScreenId) -> bool:
    """In what holds the game up. A phone does so only for a computer with no window."""
    return screen is KEYBOARD or table.options.unattended


def notices(table: Table, screen: ScreenId) -> list[Notice]:
    holdups = [*_holdups(table)]
    if not speaks_for_computer(table, screen):
        holdups = [Notice(each.text) for each in holdups]
    if table.holdups.branch_question:
        return holdups
    return [*(_of_the_game if table.phase is Phase.PLAYING else _of_a_rematch)(table, screen), *holdups]


def _holdups(table: Table) -> Iterator[Notice]:
    if question := table.holdups.branch_question:
        text = about_branches(question, saved=not table.saving.unsaved)
        yield Notice(text, {tr("Join them"): table.holdups.accept_branch}, BRANCHES)
        return
    if table.holdups.listening:
        yield _about_listening(table)
    if table.holdups.handing_over:
        stay = partial(_for_each, table.holdups.withdraw_offer, [seat for seat in table.seats if seat.mine])
        yield Notice(tr("Handing your seat over to a bot…"), {tr("Stay"): stay})
    if absent := [seat for seat in table.seats if seat.offer]:
        yield _about_absence(table, absent)


def _of_a_rematch(table: Table, screen: ScreenId) -> Iterator[Notice]:
    phones = [phone.name for phone in table.phones.present if phone.wants_rematch]
    if wanting := [*table.evening.want_rematch, *phones]:
        text = tr("Asked for a rematch: {who}.", who=listed(wanting))
        invites = table.watching and screen is KEYBOARD
        yield Notice(f"{text} {tr('Press Rematch to play in it.')}" if invites else text)


def _of_the_game(table: Table, screen: ScreenId) -> Iterator[Notice]:
    evening = table.evening
    if request := table.asking.request(screen):
        yield _about_request(table, screen, request)
    if giving_up := giving_up_words(table):
        yield Notice(giving_up)
    if who := evening.break_called_by:
        go_on = {} if table.watching else {tr("Go on playing"): partial(evening.set_break, False)}
        yield Notice(tr("{who} called a break.", who=who), dict(go_on))
    if away := [seat.id for seat in seats_at(table, screen) if seat.away]:
        yield Notice(
            tr("A bot is playing for you."), {tr("I am back"): partial(evening.set_away, False, away)}
        )
    if evening.last_round:
        yield Notice(tr("This is the last round."))


def _about_request(table: Table, screen: ScreenId, request: RequestView) -> Notice:
    text = asking(request.change, table.seats)
    actions: dict[str, Callable[[], object]] = {}
    if request.mine:
        actions[tr("Cancel")] = partial(table.asking.withdraw, screen)
    if request.may_agree:
        actions[tr("Agree")] = partial(table.asking.answer, screen, request, agreed=True)
    if request.may_decline:
        decline = partial(table.asking.answer, screen, request, agreed=False)
        actions[tr("No") if request.may_agree else tr("I am here")] = decline
    if request.needed:
        text += " " + tr("Still to agree: {who}.", who=listed(list(request.needed)))
    return Notice(text, actions)


def _about_listening(table: Table) -> Notice:
    deciding = table.deciding_seat
    if table.holdups.stale:
        text = tr(
            "This saved game is an old copy: this computer has played further. "
            "Waiting for another player to send the rest."
        )
    else:
        text = tr("Waiting to hear from another player, in case the game went on without you.")
    return Notice(text, {tr("Go on alone"): table.holdups.go_on_alone} if deciding and deciding.mine else {})


def _about_absence(table: Table, absent: list[SeatView]) -> Notice:
    parts, deciding = [], table.deciding_seat
    if deciding and deciding in absent and table.evening.time_left == 0:
        parts.append(tr("Time is up for {who}, whose computer has not moved.", who=deciding.name))
    elif away := [seat.name for seat in absent if not seat.elsewhere]:
        parts.append(tr("Not connected: {who}. Trying to reconnect…", who=listed(away)))
    if apart := [seat.name for seat in absent if seat.elsewhere]:
        parts.append(tr("Played on separately, and being asked to join this game: {who}.", who=listed(apart)))
    offers = [seat.offer for seat in absent if seat.offer]
    if agreed := [*dict.fromkeys(name for offer in offers for name in offer.agreed)]:
        parts.append(tr("Agreed to a bot: {who}.", who=listed(agreed)))
        if needed := [*dict.fromkeys(name for offer in offers for name in offer.needed)]:
            parts.append(tr("Still to agree: {who}.", who=listed(needed)))
    actions: dict[str, Callable[[], object]] = {}
    if all(offer.mine for offer in offers):
        actions[tr("Keep waiting")] = partial(_for_each, table.holdups.withdraw_offer, absent)
    elif table.holdups.may_offer_bot:
        label = tr("Claim the loss on time") if table.evening.waited_out else tr("Let a bot play")
        actions[label] = partial(_for_each, table.holdups.offer_bot, absent)
    return Notice(" ".join(parts), actions, ABSENT)


def _for_each(action: Callable[[int], None], seats: Sequence[SeatView]) -> None:
    for seat in seats:
        action(seat.id)
