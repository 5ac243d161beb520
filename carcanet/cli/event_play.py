"""Runs an event to its end, in a window or with a running commentary instead."""

import argparse
import json
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import trio

from carcanet.cli.output import say, warn
from carcanet.cli.phones import RESULT_SECONDS
from carcanet.cli.terminal import outlive_the_terminal
from carcanet.event import Event, standings
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.summary import figure, notes_on, summary
from carcanet.table import Phone, ProblemError
from protocol import limits

# How long the organiser of a finished event stays for entrants who do not have its end yet.
LINGER_SECONDS = 60.0


def attend(args: argparse.Namespace, event: Event, *, organises: bool) -> int:
    _invite_phones(args, event)
    if args.headless:
        outlive_the_terminal()
        # From a thread, so that a reader who has stopped reading does not hold up the event.
        with ThreadPoolExecutor(1) as printer:
            trio.run(_run, event, organises, printer.submit)
    else:
        from carcanet.cli.window import show_window

        show_window(args, event=event)
    if why := event.failure or event.unsaved:
        raise ProblemError(why)
    if event.state:
        show_standings(event.state, with_rounds=False)
    if args.json:
        say(json.dumps({**(summary(event.state) if event.state else {}), "file": str(event.path)}))
    return 0


def _invite_phones(args: argparse.Namespace, event: Event) -> None:
    """Those that came before a restart find their way back, and count among them."""
    phones = event.phones
    wanted = [(f"Phone {number}", getattr(args, "watch", False)) for number in range(1, args.phones + 1)]
    wanted = (
        wanted[sum(phone.invited for phone in phones.present) :] + [("Big screen", True)] * args.big_screen
    )
    for who, watch in wanted:
        say(f"{who}: {phones.links(phones.invite(watch=watch))[0]}")


def _answer_knocks(event: Event, answered: set[Phone]) -> list[str]:
    """Whoever reads the terminal says yes by passing the new address on."""
    phones, lines = event.phones, []
    for phone in phones.present:
        if phone.knocking_from and phone not in answered and phones.has_room:
            answered.add(phone)
            seat = event.mine.index(phone.name) if phone.name in event.mine else None
            link = phones.links(phones.invite(seat, watch=not phone.invited))[0]
            lines.append(
                f"A phone at {phone.knocking_from} says that it is {phone.name or 'a watcher'}. If so: {link}"
            )
    return lines


def show_standings(state: EventState, *, with_rounds: bool) -> None:
    for each in state.rounds if with_rounds else ():
        for table in each.tables:
            say(_table_line(table))
    rows = standings(state)
    width = max([4, *(_width(row.name) for row in rows)])
    say(f"{'Final standings' if state.over else 'Standings'} of '{state.name}':")
    say(f"{'':4}{'Name':{width}}  Wins  Buchholz  Difference")
    for row in rows:
        name = row.name + " " * (width - _width(row.name))
        say(f"{row.place:3} {name}{figure(row.wins):6}{figure(row.buchholz):10}{row.difference:+12}")


def _width(name: str) -> int:
    """In a terminal's columns."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in name)


def _table_line(table: Pairing) -> str:
    players = ", ".join(table.players)
    if table.result:
        scored = zip(table.players, table.result.scores, strict=True)
        players = ", ".join(f"{name} {score}" for name, score in scored)
    notes = notes_on(table)
    return f"Round {table.round}, table {table.number}: {players}" + "".join(f" ({note})" for note in notes)


async def _run(event: Event, organises: bool, later: Callable[..., object]) -> None:
    said: set[str] = set()
    answered: set[Phone] = set()

    def tell() -> None:
        problems = [*event.take_problems(), *(each for t in event.tables.open for each in t.take_problems())]
        for found in problems:
            if found.code == "organiser-here":
                event.failure = found
                event.leave()
            else:
                later(warn, found.sentence)
        for line in (*_news(event), *_answer_knocks(event, answered)):
            if line not in said:
                said.add(line)
                later(say, line)

    event.subscribe(tell)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_see_it_through, event, organises)
        await event.run()
        nursery.cancel_scope.cancel()


def _news(event: Event) -> list[str]:
    if not ((state := event.state) and event.addresses):
        return []
    places = " or ".join(map(str, event.addresses))
    lines = [
        f"Organising '{state.name}' at {places}"
        if event.organising
        else f"Following '{state.name}' at {places}",
        f"Saving to {event.path}",
        *(f"{name} has entered." for name in state.entrants),
        *map(_table_line, state.current.tables if state.current else ()),
    ]
    if event.organiser_away and not (event.carrying_on or state.over):
        lines.append(f"Waiting for {state.organiser}, the organiser, in round {len(state.rounds)}.")
    return [*lines, event.unsaved.sentence] if event.unsaved else lines


async def _see_it_through(event: Event, organises: bool) -> None:
    """Pair each round once it is due, and leave at the end."""
    ended = None
    while True:
        await trio.sleep(limits.TICK_SECONDS)
        if not (state := event.state):
            continue
        # An ending is undone if another copy outranks it.
        ended = (ended or trio.current_time()) if state.over else None
        if ended and not _is_needed(event, trio.current_time() - ended):
            event.leave()
            return
        if organises and not ended and event.organiser_away and not event.carrying_on:
            event.carry_on()
        enough = len(state.present) >= (2 if state.rounds else state.plan.players or 2)
        is_sure = not event.listening or event.delivered
        if event.organising and enough and is_sure and not (ended or state.playing):
            event.desk.pair_round(len(state.rounds) + 1)


def _is_needed(event: Event, seconds_since_the_end: float) -> bool:
    if event.organising and not event.delivered and seconds_since_the_end < LINGER_SECONDS:
        return True
    return any(phone.connected for phone in event.phones.present) and seconds_since_the_end < RESULT_SECONDS
