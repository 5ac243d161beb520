"""Pig, the dice game, between bots on a LAN: a second game on the `protocol` package."""

import argparse
import secrets
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import trio

from protocol import (
    AddSeat,
    Browser,
    Folder,
    Node,
    Peer,
    Phase,
    Problem,
    ProblemError,
    Rules,
    listen,
    own_hosts,
    stay_findable,
    version_of,
)
from protocol.simulation import Subject, simulate


class Pig:
    """Roll to add to the pot, or hold to bank it. A 1 loses the pot. The first to bank the goal wins."""

    def __init__(self, setup: dict[str, Any], seats: int, seed: bytes) -> None:
        self.goal, self.chance = setup["goal"], seed
        self.banked, self.pot, self.seat = [0] * seats, 0, 0

    def decider(self) -> int | None:
        return None if max(self.banked) >= self.goal else self.seat

    def apply(self, move: str) -> None:
        if move == "roll":
            self.chance = sha256(self.chance).digest()
            if (die := int.from_bytes(self.chance) % 6 + 1) > 1:
                self.pot += die
                return
        elif move == "hold":
            self.banked[self.seat] += self.pot
        else:
            raise ValueError("a move is 'roll' or 'hold'")
        self.pot, self.seat = 0, (self.seat + 1) % len(self.banked)

    def digest(self) -> bytes:
        return sha256(self.chance + repr((self.banked, self.pot, self.seat)).encode()).digest()


def check_setup(setup: dict[str, Any]) -> None:
    if type(setup.get("goal")) is not int or not 0 < setup["goal"] <= 1000:
        raise ValueError("the goal is a number from 1 to 1000")


def choose(game: Pig) -> str:
    return "hold" if game.pot >= 12 else "roll"


RULES = Rules("pig", "1.0", b"pig 1", 2, 4, ("red", "blue", "green", "black"), check_setup, Pig)
SETUP = {"goal": 40}


async def find(name: str, peer: Peer[Pig], player: str, bind: str | None) -> None:
    browser = Browser(version_of(RULES), bind, lambda: None)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(browser.run)
        while not (found := [game for game in browser.games if game.name == name]):
            await trio.sleep(0.1)
        peer.join(found[0].addresses, player, found[0].game)
        nursery.cancel_scope.cancel()


def show(problems: list[Problem]) -> None:
    for problem in problems:
        print(problem, file=sys.stderr)


async def play(args: argparse.Namespace, folder: Folder) -> int:
    peer = Peer(RULES, folder.identity, secrets.token_bytes(32))
    # Only bots play here, so there is nobody to ask which of two games goes on.
    peer.unattended = True
    listener = listen(args.bind, 0)
    peer.listening(own_hosts(args.bind), listener.getsockname()[1])
    if saved := folder.load(RULES):
        peer.resume(saved)
    elif args.command == "host":
        peer.host(args.game, SETUP).request(AddSeat(args.folder.name, None))
    else:
        await find(args.game, peer, args.folder.name, args.bind)
    node = Node(peer, folder, show, args.bind)
    async with trio.open_nursery() as nursery:
        await nursery.start(node.run, listener)
        nursery.start_soon(stay_findable, peer, args.bind, True, show)
        while not peer.failure and not peer.settled:
            await trio.sleep(0.05)
            if peer.phase is Phase.LOBBY and peer.terms and len(peer.terms.seats) == args.players:
                peer.start()
            if peer.may_move and peer.log:
                peer.play(move := choose(peer.log.match))
                node.flush()
                print(f"Move {peer.log.moves}: {move}", flush=True)
            node.flush()
        await node.leave()
        nursery.cancel_scope.cancel()
    if peer.failure or not (log := peer.log):
        print(peer.failure, file=sys.stderr)
        return 1
    print({seat.name: points for seat, points in zip(log.seats, log.match.banked, strict=True)})
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("simulate").add_argument("seeds", type=int)
    for name in ("host", "join"):
        command = commands.add_parser(name)
        command.add_argument("game", help="its name on the LAN")
        command.add_argument("folder", type=Path, help="named after the player; a game in it is resumed")
        command.add_argument("--players", type=int, choices=range(2, 5), default=2)
        command.add_argument("--bind", help="use only this IP address")
    args = parser.parse_args()
    if args.command == "simulate":
        subject = Subject(RULES, SETUP, lambda game, dice: choose(game), moves=40)
        failures = [found for seed in range(args.seeds) if (found := simulate(subject, seed)).failure]
        for outcome in failures:
            print(*outcome.timeline, f"Seed {outcome.seed}: {outcome.failure}", sep="\n")
        print(f"{args.seeds} seeds, {len(failures)} failures")
        return 1 if failures else 0
    try:
        with Folder(args.folder) as folder:
            return trio.run(play, args, folder)
    except (OSError, ValueError, ProblemError) as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
