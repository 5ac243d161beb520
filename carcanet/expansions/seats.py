"""Switches for single seats: a head start, a partner, aids and hints.

The order of play is drawn at the start, so they go by colour, as in `head_start.blue=10`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from carcanet.engine.awards import Award, Reason
from carcanet.engine.expansion import Expansion
from carcanet.engine.payout import credit
from carcanet.engine.setup import COLOURS, OFF, ON, Setup, SetupError, Switch
from carcanet.engine.state import State
from carcanet.engine.teams import has_teams, teams_of

MAX_HEAD_START = 50
# No aids, and not even the cells where a tile fits are marked.
PURIST = "purist"
# These two change no rule. They are in the set-up so that everyone sees what help each has.
AIDS = Switch("aids", (ON, OFF, PURIST), ON, ON)
HINTS = Switch("hints", (ON, OFF), ON, ON)
AS_TABLE, BY_LOT = "table", "anyone"
HEAD_START, PARTNER = "head_start", "partner"
# For each kind, its values, the default first.
_VALUES = {
    HEAD_START: tuple(map(str, range(MAX_HEAD_START + 1))),
    PARTNER: (BY_LOT, *COLOURS),
    AIDS.name: (AS_TABLE, *AIDS.values),
    HINTS.name: (AS_TABLE, *HINTS.values),
}
SEAT_SWITCHES = {
    name: Switch(name, values, values[0], values[0])
    for kind, values in _VALUES.items()
    for name in (f"{kind}.{colour}" for colour in COLOURS)
}


def seat_switch(kind: str, colour: str) -> Switch:
    return SEAT_SWITCHES[f"{kind}.{colour}"]


def seat_choices(setup: Setup) -> list[tuple[str, str, str]]:
    """The kind, colour and value of each seat's switch that is set."""
    chosen = [(name.partition("."), value) for name, value in setup.switches if name in SEAT_SWITCHES]
    return [(kind, colour, value) for (kind, _, colour), value in chosen]


def help_for(setup: Setup, switch: Switch, player: int | None) -> str:
    """The value of AIDS or HINTS for a player of a game, or with None for a watcher."""
    own = AS_TABLE if player is None else setup.value(seat_switch(switch.name, setup.colour_of(player)))
    return setup.value(switch) if own == AS_TABLE else own


def head_start(setup: Setup, player: int) -> int:
    return int(setup.value(seat_switch(HEAD_START, setup.colour_of(player))))


def partners(setup: Setup) -> tuple[tuple[str, str], ...]:
    """The pairs of colours that have chosen each other. Raises SetupError if they clash."""
    chosen = [(colour, other) for kind, colour, other in seat_choices(setup) if kind == PARTNER]
    pairs = tuple(sorted({(min(pair), max(pair)) for pair in chosen}))
    if pairs and not has_teams(setup):
        raise SetupError("a partner needs teams; set teams=sum or teams=lower")
    paired = [colour for pair in pairs for colour in pair]
    if twice := next((colour for colour in paired if paired.count(colour) > 1), None):
        raise SetupError(f"{twice} must have one partner, of another colour")
    return pairs


def absent_colours(setup: Setup, colours: Sequence[str]) -> list[str]:
    """Those that the seats' switches name, and that are not among these."""
    named = {word for _, colour, value in seat_choices(setup) for word in (colour, value)}
    return [colour for colour in COLOURS if colour in named and colour not in colours]


def recoloured(setup: Setup, colours: Mapping[str, str | None]) -> Setup:
    """With what was set for each of these colours passed on to another, or with None, dropped."""
    switches = {name: value for name, value in setup.switches if name not in SEAT_SWITCHES}
    for kind, colour, value in seat_choices(setup):
        new, named = colours.get(colour, colour), colours.get(value, value)
        if new and named:
            switches[seat_switch(kind, new).name] = named
    return replace(setup, switches=tuple(sorted(switches.items())))


def for_anyone(setup: Setup) -> Setup:
    """Without what was set for single seats, since the next game may have other players."""
    return recoloured(setup, dict.fromkeys(COLOURS))


def check_seats(setup: Setup, colours: Sequence[str]) -> None:
    """Raises SetupError unless players of these colours, in some order, can play the set-up."""
    teams_of(setup, len(colours))
    if absent := absent_colours(setup, colours):
        raise SetupError(f"nobody plays {absent[0]}, though a switch is set for that colour")


def seated(setup: Setup, colours: Sequence[str]) -> Setup:
    """The set-up of a game whose players have these colours, in order of play. Raises SetupError."""
    check_seats(setup, colours)
    for one, other in partners(setup):
        if abs(colours.index(one) - colours.index(other)) * 2 != len(colours):
            raise SetupError(f"{one} and {other} are partners, so they must sit opposite")
    matters = seat_choices(setup) and tuple(colours) != COLOURS[: len(colours)]
    return replace(setup, seating=tuple(colours) if matters else ())


class Seats(Expansion):
    name = "seats"
    switches = tuple(SEAT_SWITCHES.values())

    @classmethod
    def check(cls, setup: Setup) -> None:
        partners(setup)

    def begin(self, state: State) -> None:
        setup = state.rules.setup
        if setup.seating and len(setup.seating) != state.players:
            raise SetupError(f"this set-up is seated for {len(setup.seating)} players, not {state.players}")
        seated(setup, setup.seating or COLOURS[: state.players])
        for player in range(state.players):
            if points := head_start(setup, player):
                credit(state, Award(player, "head-start", (Reason("head-start", None, points),)))
