"""Run whole tables on a simulated clock, network and disk, and check the protocol's promises.

A seed fixes the players, the moves and the faults, so a failure repeats exactly on any computer.
"""

import argparse
import json
import time
from contextlib import closing
from dataclasses import dataclass, replace

from carcanet.cli import options
from carcanet.cli.jobs import MAX_JOBS, Progress, cores, in_order
from carcanet.cli.output import CommandError, say
from carcanet.engine import Setup
from carcanet.records.subject import carcassonne
from protocol.lab.simulating import MAX_SEEDS, Tally
from protocol.simulation import Outcome, simulate
from protocol.simulation.counting import COUNTING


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
    flags = ["--stand-in"] if args.stand_in else options.setup_flags(args)
    tally = Tally(" ".join(["carcanet", "simulate", *flags]), timeline=args.timeline)
    outcomes = in_order(job.run, seeds, args.jobs or cores())
    with closing(outcomes), closing(Progress(args.seeds)) as progress:
        for outcome in outcomes:
            for line in tally.add(outcome):
                progress.close()
                say(line)
            progress.show(tally.seeds)
    seconds = time.perf_counter() - start
    for line in tally.lines(args.first, "the stand-in game" if args.stand_in else str(setup), seconds):
        say(line)
    if args.json:
        say(json.dumps(tally.as_json(seconds)))
    return 1 if tally.failures else 0
