"""List the games on the LAN."""

import argparse
import json

import trio

from carcanet.cli import options
from carcanet.table import FoundGame, GameBrowser, ProblemError

DEFAULT_WAIT_SECONDS = 3.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wait",
        type=options.seconds,
        default=DEFAULT_WAIT_SECONDS,
        metavar="SECONDS",
        help=f"how long to listen (default: {DEFAULT_WAIT_SECONDS:g})",
    )
    options.add_bind_argument(parser)


def run(args: argparse.Namespace) -> int:
    games = trio.run(_browse, GameBrowser(args.bind), args.wait)
    for game in games:
        state = (
            f"needs {game.version}" if not game.compatible else "started" if game.started else "in the lobby"
        )
        seats = f"{game.taken} of {game.capacity} seats"
        state += ", with a passphrase" if game.locked else ""
        print(f"{game.name}: hosted by {game.host} at {game.addresses[0]}, {seats}, {state}")
    if not games:
        print("No games found. If there is one, this network may block discovery: join it by its address.")
    if args.json:
        print(json.dumps({"games": [_as_json(game) for game in games]}))
    return 0


async def _browse(browser: GameBrowser, seconds: float) -> list[FoundGame]:
    with trio.move_on_after(seconds):
        await browser.run()
    if browser.failure:
        raise ProblemError(browser.failure)
    return browser.games


def _as_json(game: FoundGame) -> dict[str, object]:
    return {
        "name": game.name,
        "host": game.host,
        "addresses": [str(address) for address in game.addresses],
        "taken": game.taken,
        "capacity": game.capacity,
        "started": game.started,
        "locked": game.locked,
        "version": game.version,
        "compatible": game.compatible,
    }
