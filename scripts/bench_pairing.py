"""The processor time that pairing a round takes in a large field, at its slowest round."""

import argparse
import random
import time

from carcanet.event.core import acts
from carcanet.event.core.pairing import next_round
from carcanet.event.core.plan import MAX_ENTRANTS, Plan
from carcanet.event.core.state import EventState
from carcanet.records.result import placings


def slowest_round(entrants: int, rounds: int, table_size: int) -> float:
    plan, dice = Plan({}, rounds=rounds, table_size=table_size), random.Random(1)
    state, seconds = EventState(acts.Opened(bytes(16), "Bench", "Bench", bytes(32), 0, False, plan)), []
    for number in range(entrants):
        state.apply(acts.Entered(f"P{number}", None))
    while not state.over:
        began = time.process_time()
        state.apply(next_round(state))
        seconds.append(time.process_time() - began)
        for table in state.playing:
            scores = tuple(dice.randrange(40, 120) for _ in table.players)
            places = tuple(each.place for each in placings(scores, {}))
            state.apply(acts.Typed(table.round, table.number, scores, places, ("",) * len(scores)))
    return max(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=MAX_ENTRANTS)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    # The first includes loading networkx.
    for size in (2, 4, 6):
        print(f"Tables of {size}: {slowest_round(args.entrants, args.rounds, size):.2f} s")


if __name__ == "__main__":
    main()
