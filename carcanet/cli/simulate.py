"""Run whole tables on a simulated clock, network and disk, and check the protocol's promises.

A seed fixes the players, the moves and the faults, so a failure repeats exactly on any computer.
"""

import argparse
import hashlib
import json
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, replace

from carcanet.cli import options
from carcanet.cli.jobs import MAX_JOBS, Progress, cores, in_order
from carcanet.cli.output import CommandError, say
from carcanet.engine import Setup
from carcanet.records.subject import carcassonne
from protocol.simulation import Outcome, simulate
from protocol.simulation.counting import COUNTING

MAX_SEEDS = 10_000_000
# Failures shown in full, and the lines of timeline for each. `--timeline` shows all of one seed's.
_DETAILED = 3
_TAIL_LINES = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_setup_arguments(parser)
    add, number = parser.add_argument, options.whole_number
    add("--seeds", type=number(1, MAX_SEEDS), default=20, metavar="N", help="how many seeds (default: 20)")
    add("--first", type=number(0, 2**64 - 1), default=0, metavar="N", help="the first seed (default: 0)")
    add("--jobs", type=number(1, MAX_JOBS), metavar="N", help="seeds run at once (default: one a core)")
    add("--stand-in", action="store_true", help="play a short counting game, which is much quicker")
    add("--timeline", action="store_true", help="print all that happens in each seed")


@dataclass(frozen=True)
class _Job:
    # None for the stand-in game.
    setup: Setup | None
    keeps_timeline: bool

    def run(self, seed: int) -> Outcome:
        outcome = simulate(COUNTING if self.setup is None else carcassonne(self.setup), seed)
        return outcome if outcome.failure or self.keeps_timeline else replace(outcome, timeline=[])


def run(args: argparse.Namespace) -> int:
    if args.stand_in and options.setup_flags(args):
        raise CommandError("The stand-in game has no expansions, rules or switches.")
    setup = options.setup_from(args)
    job = _Job(None if args.stand_in else setup, args.timeline)
    seeds, start = range(args.first, args.first + args.seeds), time.perf_counter()
    failures: list[int] = []
    times: Counter[str] = Counter()
    in_seeds: Counter[str] = Counter()
    digest, outcomes = hashlib.sha256(), in_order(job.run, seeds, args.jobs or cores())
    with closing(outcomes), closing(Progress(args.seeds)) as progress:
        for done, outcome in enumerate(outcomes, 1):
            times.update(outcome.reached)
            in_seeds.update(outcome.reached.keys())
            digest.update(outcome.digest)
            if outcome.failure:
                failures.append(outcome.seed)
            if outcome.failure or args.timeline:
                progress.close()
                _show(outcome, args, len(failures) <= _DETAILED)
            progress.show(done)
    seconds = time.perf_counter() - start
    say(f"{'Reached':38}{'Seeds':>8}{'Times':>10}")
    for path in sorted(times):
        say(f"{path:38}{in_seeds[path]:8}{times[path]:10}")
    game = "the stand-in game" if args.stand_in else setup
    say(f"Seeds: {args.seeds} from {args.first} ({game}) in {seconds:.1f} s. Failures: {len(failures)}")
    say(f"Digest: {digest.hexdigest()}")
    if args.json:
        result = {"seeds": args.seeds, "failures": failures, "digest": digest.hexdigest(), "seconds": seconds}
        say(json.dumps({**result, "reached": dict(sorted(in_seeds.items()))}))
    return 1 if failures else 0


def _show(outcome: Outcome, args: argparse.Namespace, in_detail: bool) -> None:
    lines = outcome.timeline if args.timeline else outcome.timeline[-_TAIL_LINES:] if in_detail else []
    if lines:
        say(f"Seed {outcome.seed}, the last {len(lines)} of {len(outcome.timeline)} events:")
    for line in lines:
        say(line)
    if outcome.failure:
        flags = " ".join(["simulate", *(["--stand-in"] if args.stand_in else options.setup_flags(args))])
        say(f"Seed {outcome.seed} failed: {outcome.failure}.")
        say(f"Repeat it with: carcanet {flags} --first {outcome.seed} --seeds 1 --timeline")
