"""Run or enter a tournament across many tables, or show its standings."""

import argparse
import json
import os
from functools import partial
from pathlib import Path

import trio

from carcanet.cli import options
from carcanet.cli.event_play import attend, show_standings
from carcanet.cli.output import CommandError, say, warn
from carcanet.cli.time_bank import add_time_bank, time_bank_of
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS
from carcanet.event import Event, Plan, read_event
from carcanet.event.core.plan import MAX_ENTRANTS, MAX_ROUNDS, SWISS, SYSTEMS
from carcanet.event.core.state import EventState
from carcanet.event.problems import EventError
from carcanet.event.summary import sheet, summary
from carcanet.table import parse_address
from carcanet.table.championship import CHAMPIONSHIP_BANK, championship_setup
from carcanet.table.past.sheets import write_sheet
from protocol.limits import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="what to do", metavar="ACTION", required=True)
    for name, action, add_its_arguments in (
        ("open", _open, _add_open_arguments),
        ("join", _join, _add_join_arguments),
        ("standings", _standings, _add_standings_arguments),
    ):
        each = actions.add_parser(name, help=action.__doc__, description=action.__doc__, allow_abbrev=False)
        add_its_arguments(each)
        each.add_argument(
            "--json", action="store_true", default=argparse.SUPPRESS, help="end with a line of JSON"
        )
        each.set_defaults(action=action)


def run(args: argparse.Namespace) -> int:
    return int(args.action(args))


def _add_big_screen_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--big-screen", action="store_true", help="print an address for a projector's browser"
    )


def _add_open_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, options.whole_number
    add("file", type=Path, metavar="FILE", help="where the event is kept")
    add("--name", default="", metavar="EVENT", help="what others see the event as")
    add(
        "--players",
        type=number(MIN_PLAYERS, MAX_ENTRANTS),
        metavar="N",
        help="headless, start when N have come",
    )
    add(
        "--rounds",
        type=number(1, MAX_ROUNDS),
        metavar="N",
        help="before any knock-out (default: to suit the field)",
    )
    add(
        "--system",
        type=options.one_of("a system", SYSTEMS),
        choices=SYSTEMS,
        default=SWISS,
        help="(default: swiss)",
    )
    add("--cut", type=number(0, MAX_ENTRANTS), default=0, metavar="N", help="a knock-out of the best N")
    add("--table-size", type=number(MIN_PLAYERS, MAX_PLAYERS), default=2, metavar="N", help="(default: 2)")
    add(
        "--clock",
        type=number(MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS),
        metavar="SECONDS",
        help="the time for a turn",
    )
    add_time_bank(parser)
    add(
        "--championship", action="store_true", help="base game, 15 minutes each, no hints, aids or take-backs"
    )
    _add_big_screen_argument(parser)
    add(
        "--no-clock",
        action="store_true",
        help="tables of two otherwise have 15 minutes each, and lose on time",
    )
    options.add_passphrase_argument(parser, "what entrants must give to come in")
    options.add_peer_arguments(parser)
    options.add_setup_arguments(parser)


def _open(args: argparse.Namespace) -> int:
    """Organise a new event, or go on with FILE: your own, or any copy of one whose organiser has gone."""
    if args.save:
        raise CommandError("The event is kept in FILE, so --save has no use here.")
    how = {"passphrase": args.passphrase, "options": options.options_from(args)}
    # An empty one is what a kill leaves in the first instant.
    if os.path.lexists(args.file) and not (args.file.is_file() and not args.file.stat().st_size):
        event = Event.go_on(args.file, args.player, **how)
        if event.state:
            _heed_plan(args, event, event.state)
    else:
        if args.headless and not args.players:
            raise CommandError("With --headless, say how many entrants to wait for, with --players.")
        event = Event.open(args.player, _plan(args), name=args.name, path=args.file, **how)
    return attend(args, event, organises=True)


def _heed_plan(args: argparse.Namespace, event: Event, state: EventState) -> None:
    if not (event.organising or state.over):
        event.carry_on()
    has_flags = args.players or args.rounds or args.cut or args.championship or options.setup_flags(args)
    if has_flags and (plan := _plan(args)) != state.plan:
        if state.rounds or not event.organising:
            warn(f"The event in {args.file} keeps its own plan. For a new event, name another file.")
        else:
            event.desk.replan(plan)


def _plan(args: argparse.Namespace) -> Plan:
    if args.championship and (args.time_bank or args.clock or args.no_clock or options.setup_flags(args)):
        raise CommandError("--championship has its own set-up and clock, so it goes with no other.")
    if args.cut == 1:
        raise CommandError("A knock-out needs a --cut of at least 2.")
    if args.no_clock and (args.clock or args.time_bank):
        raise CommandError("--no-clock does not go with --clock or --time-bank.")
    is_timed = args.championship or (args.table_size == 2 and not (args.no_clock or args.clock))
    bank = time_bank_of(args, CHAMPIONSHIP_BANK if is_timed else None)
    setup = dict((championship_setup() if args.championship else options.setup_from(args)).to_data())
    plan = Plan(setup, args.system, args.rounds, args.table_size, args.cut, args.clock, bank, args.players)
    try:
        plan.check_setup()
        if args.players:
            plan.check(args.players)
    except EventError as error:
        raise CommandError(str(error)) from error
    return plan


def _add_join_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", metavar="HOST:PORT", help="the address that the organiser shows")
    parser.add_argument("--watch", action="store_true", help="follow it without playing")
    _add_big_screen_argument(parser)
    options.add_passphrase_argument(parser, "the event's passphrase, if it has one")
    options.add_peer_arguments(parser)


def _join(args: argparse.Namespace) -> int:
    """Enter an event, or come back to it. --save is where its copy is kept."""
    how = {"passphrase": args.passphrase, "options": options.options_from(args)}
    event = trio.run(partial(Event.join, [parse_address(args.address)], args.player, **how))
    if not (args.watch or event.player in event.mine):
        event.enter(event.player)
    return attend(args, event, organises=False)


def _add_standings_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="any copy of the event")
    parser.add_argument("--csv", type=Path, metavar="OUT", help="write them for a spreadsheet too")


def _standings(args: argparse.Namespace) -> int:
    """Show an event's rounds and standings."""
    stored = read_event(args.file)
    if stored.torn:
        warn(stored.torn.sentence)
    if args.csv:
        write_sheet(args.csv, sheet(stored.log.state))
    show_standings(stored.log.state, with_rounds=True)
    if args.json:
        say(json.dumps(summary(stored.log.state)))
    return 0
