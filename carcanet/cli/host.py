"""Open a game for others to join."""

import argparse
from pathlib import Path

from carcanet.cli import options
from carcanet.cli.output import CommandError
from carcanet.cli.play import play, with_way_on
from carcanet.cli.time_bank import add_time_bank, time_bank_of
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS
from carcanet.expansions.seats import check_seats
from carcanet.records import COLOURS, GamePosition, RecordError, read_position
from carcanet.table import Table
from carcanet.table.championship import CHAMPIONSHIP_BANK, championship_setup
from protocol.limits import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", default="", metavar="GAME", help="what others see the game as (default: a unique name)")
    add(
        "--players",
        type=options.whole_number(MIN_PLAYERS, MAX_PLAYERS),
        metavar="N",
        help=f"all seats, bots included (default: {MAX_PLAYERS}; headless, this computer's, or else 2)",
    )
    add(
        "--bots",
        type=options.levels,
        action=options.Gather,
        default=(),
        metavar="LEVEL,...",
        help="bots played on this computer",
    )
    add(
        "--clock",
        type=options.whole_number(MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS),
        metavar="SECONDS",
        help="the time for a turn, after which a bot finishes it (default: no clock)",
    )
    add_time_bank(parser)
    add(
        "--championship", action="store_true", help="base game, 15 minutes each, no hints, aids or take-backs"
    )
    add("--anyone-watches", action="store_true", help="those who come to watch need not be let in")
    options.add_passphrase_argument(parser, "what players and spectators must give to come in")
    options.add_peer_arguments(parser)
    options.add_setup_arguments(parser)
    add = parser.add_argument_group("carrying on from a position").add_argument
    add(
        "--from", type=Path, dest="record", metavar="FILE", help="start where this record or text game stands"
    )
    add(
        "--at",
        type=options.whole_number(0, options.MAX_MOVE),
        metavar="MOVE",
        help="or stood after this move",
    )
    add("--shuffle", action="store_true", help="shuffle the tiles to come (default: the same tiles come)")


def run(args: argparse.Namespace) -> int:
    own, position, bank = 1 + len(args.bots) + args.phones, _position(args), time_bank_of(args)
    if args.championship and (position or bank or args.clock or options.setup_flags(args)):
        raise CommandError("--championship has its own set-up and clock, so it goes with no other.")
    setup = championship_setup() if args.championship else options.setup_from(args)
    seats = (
        len(position.seats)
        if position
        else args.players or (min(max(own, MIN_PLAYERS), MAX_PLAYERS) if args.headless else MAX_PLAYERS)
    )
    if own > seats:
        phones = f", {args.phones} phones" if args.phones else ""
        raise CommandError(f"You{phones} and {len(args.bots)} bots do not fit in {seats} seats.")
    if args.headless and not position:
        check_seats(setup, COLOURS[:seats])
    table = Table.host(
        args.player,
        name=args.name,
        setup=None if position else setup,
        max_seats=seats,
        start_when_full=args.headless,
        passphrase=args.passphrase,
        position=position,
        options=options.options_from(args),
    )
    table.lobby.set_clock(args.clock)
    table.lobby.set_time_bank(CHAMPIONSHIP_BANK if args.championship else bank)
    table.lobby.set_anyone_watches(args.anyone_watches)
    if args.shuffle:
        table.lobby.set_shuffled(True)
    for level in args.bots:
        table.lobby.add_bot(level)
    return play(args, table)


def _position(args: argparse.Namespace) -> GamePosition | None:
    if args.record is None:
        if args.at is not None or args.shuffle:
            raise CommandError("--at and --shuffle need a saved game, named with --from.")
        return None
    if options.setup_flags(args):
        raise CommandError("A game that is carried on keeps its expansions, rules and switches.")
    try:
        position = read_position(args.record, args.at)
    except RecordError as error:
        if error.problem.code == "record-short":
            raise CommandError(str(error)) from error
        raise with_way_on(error.problem, args.record) from error
    if args.players not in (None, len(position.seats)):
        raise CommandError(f"{args.record} is a game of {len(position.seats)} seats, not {args.players}.")
    return position
