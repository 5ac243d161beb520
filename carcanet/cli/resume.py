"""Go on with a saved game."""

import argparse
from pathlib import Path

from carcanet.cli import options
from carcanet.cli.output import CommandError
from carcanet.cli.play import play, with_way_on
from carcanet.table import Table, parse_address
from gui.window.preflight import obstacle


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the record of a game played on this computer"
    )
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="HOST:PORT",
        help="where one of the other players is now; may be repeated",
    )
    parser.add_argument(
        "--bots",
        type=options.levels,
        default=(),
        metavar="MODULE:FUNCTION,...",
        help="bots of your own that have seats in it",
    )
    options.add_peer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if args.save and args.save.resolve() != args.file.resolve():
        raise CommandError(f"A resumed game goes on in {args.file}. To save elsewhere, resume a copy of it.")
    peers = [parse_address(peer) for peer in args.peer]
    table = Table.resume(args.file, peers, player=args.player, options=options.options_from(args))
    if table.failure and not table.game:
        # A window has a button for the way on.
        in_window = table.failure.code == "key-missing" and not (args.headless or obstacle())
        if not in_window:
            raise with_way_on(table.failure, table.resumed_from or args.file)
    for spec in args.bots:
        table.bots.load(spec)
    return play(args, table)
