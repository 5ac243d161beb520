"""What the organiser chooses before the first round."""

from dataclasses import dataclass
from typing import Annotated, Any

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS
from carcanet.engine.teams import has_teams
from carcanet.event.problems import EventError
from carcanet.expansions import setup_from_data
from carcanet.expansions.seats import seat_choices
from protocol.limits import MAX_CLOCK_SECONDS, MIN_CLOCK_SECONDS
from protocol.wire.schema import between
from protocol.wire.terms import TimeBank

SWISS, ROUND_ROBIN = SYSTEMS = ("swiss", "round-robin")
# The organiser's computer has a link to each, which must stay below `MAX_CONNECTIONS`.
MAX_ENTRANTS = 128
# Before the knock-out.
MAX_ROUNDS = 24


@dataclass(frozen=True)
class Plan:
    # As `Setup.to_data` gives it.
    setup: dict[str, Any]
    system: Annotated[str, SYSTEMS.__contains__] = SWISS
    # None leaves it to the size of the field.
    rounds: Annotated[int, between(1, MAX_ROUNDS)] | None = None
    table_size: Annotated[int, between(MIN_PLAYERS, MAX_PLAYERS)] = 2
    # How many go on to a knock-out. With fewer than two there is none.
    cut: Annotated[int, between(0, MAX_ENTRANTS)] = 0
    # The seconds for a turn.
    clock: Annotated[int, between(MIN_CLOCK_SECONDS, MAX_CLOCK_SECONDS)] | None = None
    bank: TimeBank | None = None
    # With nobody at the organiser's computer, the first round starts when so many have come.
    players: Annotated[int, between(MIN_PLAYERS, MAX_ENTRANTS)] | None = None

    def rounds_for(self, entrants: int) -> int:
        """Unless chosen: in Swiss enough to leave one unbeaten, else the fewest in which all could meet."""
        if self.rounds:
            return self.rounds
        if self.system == SWISS:
            return max(1, (entrants - 1).bit_length())
        if self.table_size == 2:
            return max(1, entrants - 1 + entrants % 2)
        return max(1, -(-(entrants - 1) // (self.table_size - 1)))

    def check_setup(self) -> None:
        """EventError if the set-up is not for changing tables, and ValueError if it is none at all."""
        setup = setup_from_data(self.setup)
        if has_teams(setup) or seat_choices(setup):
            raise EventError("setup-not-for-events")

    def check(self, entrants: int) -> None:
        """EventError if a field of that size cannot play it."""
        if entrants < MIN_PLAYERS:
            raise EventError("too-few-entrants")
        if entrants > MAX_ENTRANTS:
            raise EventError("event-full", most=MAX_ENTRANTS)
        rounds = self.rounds_for(entrants)
        # In a round robin of an odd number, each also sits out once.
        if rounds > entrants - 1 + (entrants % 2 if self.system == ROUND_ROBIN else 0):
            raise EventError("too-many-rounds", rounds=rounds, count=entrants, most=entrants - 1)
        if rounds > MAX_ROUNDS:
            raise EventError("round-robin-too-long", count=entrants, most=MAX_ROUNDS)
        if self.cut > entrants:
            raise EventError("cut-too-large", cut=self.cut, count=entrants)
