"""Join a game, by its address or its name."""

import argparse

from carcanet.cli import options
from carcanet.cli.output import say
from carcanet.cli.play import play
from carcanet.table import Table, parse_address


def add_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("address", nargs="?", metavar="HOST:PORT", help="the address that the host shows")
    where.add_argument("--game", metavar="NAME", help="wait for a game of this name to appear on the LAN")
    parser.add_argument("--watch", action="store_true", help="take no seat; works after the start too")
    options.add_passphrase_argument(parser, "the game's passphrase, if it has one")
    options.add_peer_arguments(parser)


def run(args: argparse.Namespace) -> int:
    how = {"watch": args.watch, "passphrase": args.passphrase, "options": options.options_from(args)}
    if args.game is None:
        return play(args, Table.join(parse_address(args.address), args.player, **how))
    if args.headless and args.discovery:
        say(f"Looking for '{args.game}'.")
    return play(args, Table.find(args.game, args.player, **how))
