"""An event's log with nobody at it: results are typed in."""

from carcanet.event.core import acts
from carcanet.event.core.log import EventLog
from carcanet.event.core.pairing import next_round
from carcanet.event.core.plan import Plan
from carcanet.expansions import make_setup
from carcanet.records.result import placings
from protocol.wire.keys import Identity

ORGANISER = Identity(bytes(32))


def plan(tiles=None, **choices):
    return Plan(dict(make_setup(tiles=tiles).to_data()), **choices)


def typed(round, table, *scores):
    places = tuple(each.place for each in placings(scores, {}))
    return acts.Typed(round, table, scores, places, ("",) * len(scores))


def played(table, *scores, marks=None, places=None):
    """In the first round."""
    plain = typed(1, table, *scores)
    return acts.Played(1, table, scores, places or plain.places, marks or plain.marks, bytes(32))


class Night:
    def __init__(self, names, seed=0, **choices):
        opened = acts.Opened(seed.to_bytes(16), "Friday", "Olga", ORGANISER.key, 0, False, plan(**choices))
        self.log = EventLog.open(opened, ORGANISER)
        self.state = self.log.state
        for name in [f"P{number}" for number in range(names)] if isinstance(names, int) else names:
            self.write(acts.Entered(name, None))

    def write(self, act):
        self.log.write(act, ORGANISER)

    def pair(self, *tables):
        """As the event would, unless tables are given, each as a string of initials."""
        self.write(acts.Paired(tuple(map(tuple, tables))) if tables else next_round(self.state))
        return self.state.current.tables

    def score(self, table, *scores, round=None):
        self.write(typed(round or len(self.state.rounds), table, *scores))

    def play(self, **results):
        """One round, as in AB=(30, 20), with C=() for a bye."""
        self.pair(*results)
        for number, scores in enumerate(results.values(), 1):
            if scores:
                self.score(number, *scores)

    def finish_round(self, score_of):
        for table in self.state.playing:
            self.score(table.number, *map(score_of, table.players))
