"""Plays a whole event among headless processes, killing and resuming them at seeded moments.

Every copy must end with the same standings, and those must follow from the games' records.
"""

import argparse
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from carcanet.records import read_record

_ORGANISER = "Organiser"
_POLL_SECONDS = 0.05
_DOWN_SECONDS = (0.2, 2.0)


class Computer:
    def __init__(self, folder: Path, name: str, arguments: list[str]) -> None:
        self.name, self.home = name, folder / name
        self.home.mkdir()
        self.file = self.home / "night.carcanet-event"
        common = ["--headless", "--bind", "127.0.0.1", "--no-discovery", "--as", name]
        self._arguments = [each.replace("FILE", str(self.file)) for each in arguments] + common
        self.process = self.start()
        self.back_at: float | None = None

    def start(self) -> subprocess.Popen[bytes]:
        with (self.home / "output.txt").open("ab") as output:
            command = [sys.executable, "-m", "carcanet", "event", *self._arguments]
            environment = {**os.environ, "CARCANET_HOME": str(self.home), "WAKEPY_FAKE_SUCCESS": "yes"}
            return subprocess.Popen(command, env=environment, stdout=output, stderr=output)

    def standings(self) -> Any:
        command = [sys.executable, "-m", "carcanet", "event", "standings", str(self.file), "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1])


def from_records(folder: Path, rounds: int) -> tuple[dict[str, tuple[float, float, int]], list[list[str]]]:
    """Wins, Buchholz and difference, and each knock-out round's winners. It uses none of the event's code."""
    games = {}
    for record in (read_record(path) for path in folder.glob("*/games/*.carcanet")):
        if record.game.decision is None and (at := record.terms.event):
            games[at.round, at.table] = [seat.name for seat in record.seats], record.game.scores
    names = [path.name for path in folder.iterdir() if path.name != _ORGANISER]
    # A round without a game is a bye, and so a win.
    wins, difference = dict.fromkeys(names, float(rounds)), dict.fromkeys(names, 0)
    met: dict[str, list[str]] = {name: [] for name in names}
    winners: dict[int, list[str]] = {}
    for (number, _), ((a, b), (x, y)) in sorted(games.items()):
        if number > rounds:
            winners.setdefault(number, []).append(a if x >= y else b)
            continue
        for name, other, lead in ((a, b, x - y), (b, a, y - x)):
            wins[name] -= 0 if lead > 0 else 0.5 if lead == 0 else 1
            difference[name] += lead
            met[name].append(other)
    figures = {n: (wins[n], sum(sorted(wins[other] for other in met[n])[1:]), difference[n]) for n in names}
    return figures, list(winners.values())


def play(folder: Path, args: argparse.Namespace) -> list[Computer]:
    """Kills are due as the games' records grow, so that they fall in every round on any machine."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    plan = (
        f"--players {args.players} --rounds {args.rounds} --cut {args.cut} --tiles {args.tiles} --port {port}"
    )
    computers = [Computer(folder, _ORGANISER, ["open", "FILE", *plan.split()])]
    dice, deadline = random.Random(args.seed), time.monotonic() + args.patience
    games = args.players // 2 * args.rounds + max(args.cut - 1, 0)
    due = sorted(dice.uniform(0, 2 * games - 1) for _ in range(args.kills))
    try:
        while b"Organising" not in (computers[0].home / "output.txt").read_bytes():
            assert computers[0].process.poll() is None, "the organiser did not start"
            time.sleep(_POLL_SECONDS)
        join = ["join", f"127.0.0.1:{port}", "--save", "FILE", "--pace", str(args.pace)]
        computers += [Computer(folder, f"P{number:02}", join) for number in range(1, args.players + 1)]
        while any(each.back_at or each.process.poll() is None for each in computers):
            assert time.monotonic() < deadline, f"the event did not end: see {folder}"
            time.sleep(_POLL_SECONDS)
            begun = len(list(folder.glob("*/games/*.carcanet")))
            if due and begun > due[0]:
                time.sleep(dice.uniform(0, 0.5))
                victim = computers[0] if len(due) % 3 == 0 else dice.choice(computers[1:])
                if not victim.back_at and victim.process.poll() is None:
                    victim.process.kill()
                    victim.process.wait()
                    victim.back_at = time.monotonic() + dice.uniform(*_DOWN_SECONDS)
                    print(f"Killed {victim.name} with {begun} of {2 * games} records begun", flush=True)
                    due.pop(0)
            for each in computers:
                if each.back_at and time.monotonic() > each.back_at:
                    each.process, each.back_at = each.start(), None
    finally:
        for each in computers:
            each.process.kill()
            each.process.wait()
    return computers


def check(folder: Path, computers: list[Computer], args: argparse.Namespace) -> None:
    assert not (failed := [each.name for each in computers if each.process.returncode]), f"{failed} failed"
    first = computers[0].standings()
    assert first["over"], "the event is not over"
    assert len({each.file.read_bytes() for each in computers}) == 1, "the copies differ"
    figures, winners = from_records(folder, args.rounds)
    order = [row["name"] for row in first["standings"]]
    assert {r["name"]: (r["wins"], r["buchholz"], r["difference"]) for r in first["standings"]} == figures
    for left in winners:
        assert set(order[: len(left)]) == set(left), "the knock-out's winners are not at the top"
    merits = [figures[name] for name in order]
    assert merits[args.cut :] == sorted(merits, reverse=True)[args.cut :], "the rest are out of order"
    print(f"{len(computers)} copies agree with each other and with the records. {order[0]} won.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = {"players": 16, "rounds": 4, "cut": 4, "tiles": 71, "kills": 18, "seed": 1, "pace": 0}
    for name, default in {**defaults, "patience": 1800}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave every computer's files here")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        check(folder, play(folder, args), args)


if __name__ == "__main__":
    main()
