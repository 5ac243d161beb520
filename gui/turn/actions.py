"""What the people at one screen can do besides moving, such as a take-back, a nudge or a break."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from carcanet.table import KEYBOARD, ScreenId, SeatView, Table, screen_of
from gui.i18n import tr
from gui.story.clocks import resign_question
from gui.turn.notices import seats_at, speaks_for_computer


class Action(NamedTuple):
    label: str
    take: Callable[[], object]
    enabled: bool = True
    question: str = ""
    """To be asked first, if any."""
    yes: str = ""
    """The answer that takes it."""


def take_back(table: Table, screen: ScreenId) -> Action:
    label, shared = tr("Take back turn"), len(seats_at(table, screen)) > 1
    question = tr("Does everyone at this computer agree to take the last turn back?") if shared else ""
    take = partial(table.asking.take_back, screen)
    return Action(label, take, table.asking.may_take_back(screen), question, label)


def nudge(table: Table, screen: ScreenId) -> Action:
    seat = table.deciding_seat
    is_awaited = seat is not None and seat.connected and _is_another_person(seat, screen)
    return Action(tr("Nudge"), partial(table.evening.send_nudge, table.asking.speaker(screen)), is_awaited)


def other_actions(table: Table, screen: ScreenId) -> list[Action]:
    evening, own = table.evening, seats_at(table, screen)
    others = [seat for seat in table.seats if _is_another_person(seat, screen)]
    found = [Action(tr("Take a break"), partial(evening.set_break, True, table.asking.speaker(screen)))]
    if own and (others or not table.is_local) and evening.may_step_away:
        step_away = partial(evening.set_away, True, [seat.id for seat in own])
        found.append(Action(tr("Let a bot play for me for now"), step_away))
    for seat in others if evening.may_step_away else ():
        label = tr("{who} is away: ask for a bot", who=seat.name)
        if seat.connected and not seat.mine:
            found.append(Action(label, partial(table.asking.call_away, screen, seat.id)))
        elif seat.phone and (screen is KEYBOARD or (seat.dark and speaks_for_computer(table, screen))):
            label = tr("Let a bot play for {who}", who=seat.name)
            question = tr("A bot makes the moves of {who}, until they are back. Do that?", who=seat.name)
            found.append(Action(label, partial(evening.set_away, True, [seat.id]), True, question, tr("OK")))
    question = tr("Finish this round and then score?")
    if others:
        question += " " + tr("The other players are asked too.")
    finish = partial(table.asking.call_last_round, screen)
    label = tr("Finish this round and score…")
    found.append(Action(label, finish, not evening.last_round, question, tr("Finish this round")))
    for seat in own:
        if seat.id in evening.may_resign:
            label = tr("Resign as {who}…", who=seat.name) if own[1:] else tr("Resign…")
            question = resign_question(table, seat.id)
            found.append(Action(label, partial(evening.resign, seat.id), True, question, tr("Resign")))
    return found


def _is_another_person(seat: SeatView, screen: ScreenId) -> bool:
    return not seat.bot and not (seat.mine and screen_of(seat) == screen)
