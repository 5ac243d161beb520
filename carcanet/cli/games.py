"""List the games on the LAN."""

import argparse
import json

import trio

from carcanet.cli import options
from carcanet.cli.output import say
from carcanet.table import FoundGame, GameBrowser, UnansweredGame

DEFAULT_WAIT_SECONDS = 3.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_wait_argument(parser, DEFAULT_WAIT_SECONDS)
    options.add_bind_argument(parser)


def run(args: argparse.Namespace) -> int:
    browser = GameBrowser(args.bind)
    games, unanswered = trio.run(browser.look_for, args.wait)
    for game in games:
        state = (
            f"needs {game.version}" if not game.compatible else "started" if game.started else "in the lobby"
        )
        seats = f"{game.taken} of {game.capacity} seats"
        if game.event and game.compatible:
            seats, state = f"an event with {game.taken} entrants", "started" if game.started else "open"
        state += ", with a passphrase" if game.locked else ""
        say(f"{game.name}: hosted by {game.host} at {game.addresses[0]}, {seats}, {state}")
    for silent in unanswered:
        say(f"{silent.name}: hosted by {silent.host}, not answering. {silent.problem}")
    if not games and not unanswered:
        say(
            "No games found. If there is one, this network may block discovery: join it by its address, "
            "or run 'carcanet doctor'."
        )
    if args.json:
        answering = [
            {**_as_json(game), "version": game.version, "compatible": game.compatible} for game in games
        ]
        others = [
            {**_as_json(game), "problem": game.problem.code, "message": game.problem.sentence}
            for game in unanswered
        ]
        say(json.dumps({"games": answering, "unanswered": others}))
    return 0


def _as_json(game: FoundGame | UnansweredGame) -> dict[str, object]:
    return {
        "name": game.name,
        "host": game.host,
        "addresses": [str(address) for address in game.addresses],
        "taken": game.taken,
        "capacity": game.capacity,
        "started": game.started,
        "locked": game.locked,
        "event": game.event,
    }
