"""Pig, the dice game, between bots on a LAN: a second game on the `protocol` package."""

import argparse
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import trio

from protocol import Peer, ProblemError, Rules, Subject, play
from protocol.simulation import simulate


class Pig:
    """Roll to add to the pot, or hold to bank it. A 1 loses the pot. The first to bank the goal wins."""

    def __init__(self, setup: dict[str, Any], seats: int, seed: bytes) -> None:
        self.goal, self.rolling = setup["goal"], False
        self.banked, self.pot, self.seat = [0] * seats, 0, 0

    def decider(self) -> int | None:
        return None if max(self.banked) >= self.goal else self.seat

    def apply(self, move: str) -> None:
        if move == "roll":
            self.rolling = True
        elif move == "hold":
            self.banked[self.seat] += self.pot
            self._pass_the_die()
        else:
            raise ValueError("a move is 'roll' or 'hold'")

    def pending_chance(self) -> str | None:
        return "die" if self.rolling else None

    def draw(self, seed: bytes) -> None:
        """The seed did not exist until the player had chosen to roll."""
        self.rolling, die = False, int.from_bytes(seed) % 6 + 1
        self.pot += die
        if die == 1:
            self._pass_the_die()

    def digest(self) -> bytes:
        return sha256(repr(self.describe()).encode()).digest()

    def describe(self) -> dict[str, Any]:
        return {"banked": self.banked, "pot": self.pot, "seat": self.seat, "rolling": self.rolling}

    def _pass_the_die(self) -> None:
        self.pot, self.seat = 0, (self.seat + 1) % len(self.banked)


def check_setup(setup: dict[str, Any]) -> None:
    if type(setup.get("goal")) is not int or not 0 < setup["goal"] <= 1000:
        raise ValueError("the goal is a number from 1 to 1000")


def choose(game: Pig) -> str:
    return "hold" if game.pot >= 12 else "roll"


COLOURS = ("red", "blue", "green", "black")
RULES = Rules(
    "pig", "2.0", b"pig 2", 2, 4, COLOURS, check_setup, Pig, pending_chance=Pig.pending_chance, draw=Pig.draw
)
SETUP = {"goal": 40}
# For the lab: python -m protocol pig:PIG check
PIG = Subject(RULES, SETUP, lambda game, dice: choose(game), moves=40)


def show(peer: Peer[Pig]) -> None:
    if peer.log and peer.log.entries:
        print(f"Move {peer.log.moves}: {peer.log.entries[-1].move}", flush=True)


async def take_part(args: argparse.Namespace) -> None:
    setup = SETUP if args.command == "host" else None
    log = await play(
        RULES,
        args.folder,
        choose,
        host=setup,
        name=args.game,
        seats=args.players,
        bind=args.bind,
        changed=show,
    )
    print({seat.name: points for seat, points in zip(log.seats, log.match.banked, strict=True)})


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
        failures = [found for seed in range(args.seeds) if (found := simulate(PIG, seed)).failure]
        for outcome in failures:
            print(*outcome.timeline, f"Seed {outcome.seed}: {outcome.failure}", sep="\n")
        print(f"{args.seeds} seeds, {len(failures)} failures")
        return 1 if failures else 0
    try:
        trio.run(take_part, args)
    except (OSError, ValueError, ProblemError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
