"""All the expansions, and the set-ups and games that can be made from them."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from carcanet.engine import RULES_VERSION, Game, Setup, SetupError, State
from carcanet.engine.base_game import BaseGame
from carcanet.engine.expansion import Expansion
from carcanet.engine.rules import Rules
from carcanet.engine.setup import HOUSE, OFF, ON, PRESETS, Switch
from carcanet.expansions.blank import Blank
from carcanet.expansions.circles import Circles
from carcanet.expansions.dragon import Dragon
from carcanet.expansions.ferries import Ferries
from carcanet.expansions.flier import Flier
from carcanet.expansions.gold import Gold
from carcanet.expansions.inns import Inns
from carcanet.expansions.mage import Mage
from carcanet.expansions.messages import Messages
from carcanet.expansions.river import River
from carcanet.expansions.robbers import Robbers
from carcanet.expansions.sheep import Sheep
from carcanet.expansions.traders import Traders
from carcanet.expansions.wheel import Wheel

# Hooks run in this order, so it is part of the rules: the mage adds to what an inn has left.
EXPANSIONS: Mapping[str, type[Expansion]] = {
    part.name: part
    for part in (
        *(Inns, Traders, Dragon, Flier, Messages, Ferries, Gold),
        *(Mage, Robbers, Circles, Blank, Sheep, Wheel, River),
    )
}
_PARTS: tuple[type[Expansion], ...] = (BaseGame, *EXPANSIONS.values())
ALL = tuple(name for name, part in EXPANSIONS.items() if not part.excludes)
# These change no rule. They are in the set-up so that everyone at a table has the same help.
AIDS, HINTS = (Switch(name, (ON, OFF), ON, ON) for name in ("aids", "hints"))
SWITCHES = {switch.name: switch for switch in (*(s for part in _PARTS for s in part.switches), AIDS, HINTS)}
DESIGNS = {design.id: design for part in _PARTS for design in (*part.tiles, *part.other_tiles)}
# How much of a wrong name an error repeats.
_MAX_QUOTED = 40


def make_setup(
    expansions: Iterable[str] = (), preset: str = HOUSE, switches: Mapping[str, str] | None = None
) -> Setup:
    """A checked set-up. "all" stands for every expansion that excludes no other."""
    chosen: set[str] = set()
    for name in expansions:
        _check("expansion", name, [*EXPANSIONS, "all"])
        chosen.update(ALL if name == "all" else [name])
    names = tuple(name for name in EXPANSIONS if name in chosen)
    for name in names:
        for other, reason in EXPANSIONS[name].excludes.items():
            if other in chosen:
                raise SetupError(f"{name} cannot be played with {other}: {reason}")
    _check("preset", preset, PRESETS)
    changed = {}
    for name, value in (switches or {}).items():
        _check("switch", name, SWITCHES)
        _check(f"value of {name}", value, SWITCHES[name].values)
        if value != SWITCHES[name].under(preset):
            changed[name] = value
    return Setup(names, preset, tuple(sorted(changed.items())))


def setup_from_data(data: object) -> Setup:
    """The set-up that `Setup.to_data` wrote, from a source that is not trusted."""
    match data:
        case {
            "expansions": list(names) | tuple(names),
            "preset": str(preset),
            "switches": dict(values),
            **rest,
        }:
            if not rest and all(isinstance(text, str) for text in (*names, *values, *values.values())):
                return make_setup(names, preset, values)
    raise SetupError("a set-up must have a list of expansions, a preset and a map of switches, all as text")


@lru_cache(maxsize=32)
def rules_for(setup: Setup) -> Rules:
    return Rules(setup, [BaseGame, *(EXPANSIONS[name] for name in setup.expansions)])


def new_game(setup: Setup, players: int, seed: bytes) -> Game:
    return Game(rules_for(setup), players, seed)


def new_state(setup: Setup, players: int) -> State:
    """A game without a generator: the caller answers chance too."""
    return State(rules_for(setup), players)


@cache
def fingerprint() -> bytes:
    """Equal on two peers when they have the same rules version, expansions, switches and tiles."""
    tiles = [
        (d.id, d.count, d.sides, [tuple(segment) for segment in d.segments], sorted(d.marks.items()))
        for d in DESIGNS.values()
    ]
    facts = (RULES_VERSION, list(EXPANSIONS), [tuple(switch) for switch in SWITCHES.values()], tiles)
    return hashlib.sha256(repr(facts).encode()).digest()


def _check(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise SetupError(f"{name[:_MAX_QUOTED]!a} is no {what}; choose from {', '.join(known)}")
