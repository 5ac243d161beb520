"""Open a game for others to join."""

import argparse

from carcanet.cli import options
from carcanet.cli.output import CommandError
from carcanet.cli.play import play
from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS
from carcanet.table import Table


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", default="", metavar="GAME", help="what others see the game as (default: a unique name)")
    add(
        "--players",
        type=options.whole_number(MIN_PLAYERS, MAX_PLAYERS),
        metavar="N",
        help=f"all seats, bots included (default: {MAX_PLAYERS}; headless, you and your bots, or else 2)",
    )
    add("--bots", type=options.levels, default=(), metavar="LEVEL,...", help="bots played on this computer")
    options.add_passphrase_argument(parser, "what players and spectators must give to come in")
    options.add_peer_arguments(parser)
    options.add_setup_arguments(parser)


def run(args: argparse.Namespace) -> int:
    own = 1 + len(args.bots)
    seats = args.players or (min(max(own, MIN_PLAYERS), MAX_PLAYERS) if args.headless else MAX_PLAYERS)
    if own > seats:
        raise CommandError(f"You and {len(args.bots)} bots do not fit in {seats} seats.")
    table = Table.host(
        args.player,
        name=args.name,
        setup=options.setup_from(args),
        max_seats=seats,
        start_when_full=args.headless,
        passphrase=args.passphrase,
        options=options.options_from(args),
    )
    for level in args.bots:
        table.add_bot(level)
    return play(args, table)
