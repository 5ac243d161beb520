"""Time opening a record and reading a text, each at its usual size and at ten times that."""

import argparse
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from carcanet.expansions import make_setup
from carcanet.records import game_from_text, game_to_text
from carcanet.records.format import encode_record
from carcanet.records.match import Match
from carcanet.records.position import position_of
from carcanet.records.reader import replay
from carcanet.table.running.arriving import hosting_peer
from protocol import AddSeat, Log

TAKE_BACKS = 50
REPEATED_LINES = 800


def played(take_backs: int) -> Log[Match]:
    """A sealed `grand` game at random, with that many take-backs of one move spread over its first 500."""
    peer = hosting_peer("Ann", "Benchmark", make_setup(["grand"]), None)
    assert peer.lobby
    peer.lobby.request(AddSeat("Bo", None))
    peer.start()
    log, random = peer.log, Random(0)
    assert log
    while decision := log.match.game.decision:
        peer.play(str(random.choice(decision.moves)))
        if log.next_author and len(log.so_far.changes) < take_backs * min(log.moves, 500) // 500:
            peer.ask_to_take_back(log.moves - 1)
            peer.switchboard.tick(0)
    return log


def seconds(job: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return statistics.median(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5, help="of each, for a median (default: %(default)s)")
    runs, first = max(parser.parse_args().runs, 1), 0.0
    print(f"{'Record':24}{'Steps':>7}{'Seconds':>9}{'µs a step':>11}{'Against none':>14}")
    for take_backs in (0, TAKE_BACKS, 10 * TAKE_BACKS):
        log = played(take_backs)
        data = encode_record([log.opening, *log.steps])
        took = seconds(partial(replay, data, Path()), runs)
        # Each game has its own luck, and so its own length.
        first = first or took / log.moves
        label = f"{len(log.so_far.changes)} take-backs"
        print(
            f"{label:24}{len(log):7}{took:9.2f}{1e6 * took / len(log):11.0f}{took / log.moves / first:13.2f}×"
        )
    heading, _, rest = game_to_text(position_of(log)).partition("\n")
    print(f"{'Text':24}{'Lines':>7}{'Seconds':>9}{'µs a line':>11}")
    for repeated in (0, REPEATED_LINES, 10 * REPEATED_LINES):
        text = "\n".join([heading, *["expansions: grand"] * repeated, rest])
        took, lines = seconds(partial(game_from_text, text), runs), text.count("\n")
        print(f"{f'{repeated} repeated settings':24}{lines:7}{took:9.2f}{1e6 * took / lines:11.0f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
