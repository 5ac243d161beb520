"""All the expansions, and the set-ups and games that can be made from them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from carcanet.engine import RULES_VERSION, Game, Setup, SetupError, State
from carcanet.engine.base_game import BaseGame
from carcanet.engine.expansion import Expansion
from carcanet.engine.rules import Ruleset, declared_verbs, part_switches, shared_ruleset
from carcanet.engine.setup import COLOURS, FIRST_REVISION, HOUSE, OFF, ON, PRESETS, Switch
from carcanet.engine.teams import TEAMS
from carcanet.expansions.abbot import Abbot
from carcanet.expansions.blank import Blank
from carcanet.expansions.bridges import Bridges
from carcanet.expansions.circles import Circles
from carcanet.expansions.circus import Circus
from carcanet.expansions.count import Count
from carcanet.expansions.cult import Cult
from carcanet.expansions.dragon import Dragon
from carcanet.expansions.ferries import Ferries
from carcanet.expansions.first_fields import FirstFields
from carcanet.expansions.flier import Flier
from carcanet.expansions.gold import Gold
from carcanet.expansions.hand import Hand
from carcanet.expansions.inns import Inns
from carcanet.expansions.king import King
from carcanet.expansions.mage import Mage
from carcanet.expansions.mayor import Mayor
from carcanet.expansions.messages import Messages
from carcanet.expansions.phantom import Phantom
from carcanet.expansions.river import River
from carcanet.expansions.river2 import RiverTwo
from carcanet.expansions.robbers import Robbers
from carcanet.expansions.seats import AIDS as AIDS
from carcanet.expansions.seats import HINTS as HINTS
from carcanet.expansions.seats import SEAT_SWITCHES, Seats, seated
from carcanet.expansions.sheep import Sheep
from carcanet.expansions.tower import Tower
from carcanet.expansions.traders import Traders
from carcanet.expansions.variants import Variants
from carcanet.expansions.wheel import Wheel

# Hooks run in this order, so it is part of the rules: the mage adds to what an inn has left.
EXPANSIONS: Mapping[str, type[Expansion]] = {
    part.name: part
    for part in (
        Inns,
        Traders,
        Dragon,
        Flier,
        Messages,
        Ferries,
        Gold,
        Mage,
        Robbers,
        Circles,
        Blank,
        Sheep,
        Wheel,
        River,
        Abbot,
        Tower,
        Mayor,
        King,
        Bridges,
        Phantom,
        Count,
        Cult,
        RiverTwo,
        Circus,
    )
}
# Each joins a set-up when one of its switches is set.
VARIANTS: Mapping[str, type[Expansion]] = {part.name: part for part in (Variants, Hand, Seats, FirstFields)}
_PARTS: tuple[type[Expansion], ...] = (BaseGame, *VARIANTS.values(), *EXPANSIONS.values())
# Scripts rely on "all" meaning these thirteen, whatever is added.
ALL = (
    *("inns", "traders", "dragon", "flier", "messages", "ferries", "gold"),
    *("mage", "robbers", "circles", "blank", "sheep", "river"),
)
# A set-up keeps these even without their expansion. Stored games have them so, and their digests with them.
_ALWAYS_KEPT = ("fairy", "messages", "message_seal", "messenger", "wizards", "robbers", "circles")
# Names for several expansions. What each means never changes, so they are spelled out.
_LATER = ("abbot", "tower", "mayor", "king", "bridges", "phantom", "cult", "circus")
_CORE = tuple(name for name in ALL if name not in ("blank", "river"))
SETS: Mapping[str, tuple[str, ...]] = {
    "all": ALL,
    "grand": (*_CORE, *_LATER, "river", "river2", "count"),
    "grand-wheel": (*_CORE, *_LATER, "wheel"),
}
TAKE_BACKS = Switch("take_backs", (ON, OFF), ON, ON)
_OF_THE_TABLE = (TEAMS, AIDS, HINTS, TAKE_BACKS)
SWITCHES = {
    switch.name: switch
    for switch in (*(s for part in _PARTS for s in (*part.switches, *part.variants)), *_OF_THE_TABLE)
    if switch.name not in SEAT_SWITCHES
}
# Those that leave out an expansion's rules, or one part of it.
PART_SWITCHES = {switch.name: switch for part in _PARTS for switch in part_switches(part).values()}
SWITCHES |= PART_SWITCHES
DESIGNS = {d.id: d for part in _PARTS for d in (*part.tiles, *part.other_tiles, *part.derived_tiles)}
VERBS = {verb: chooses for part in _PARTS for verb, chooses in declared_verbs(part).items()}
# How much of a wrong name an error repeats, how many it lists, and the largest number that it prints.
_MAX_QUOTED, _MAX_LISTED, _MAX_REVISION = 40, 3, 10**6
# A switch with more values is a range of numbers.
_MAX_VALUES_LISTED = 20


def make_setup(
    expansions: Iterable[str] = (),
    preset: str = HOUSE,
    switches: Mapping[str, str] | None = None,
    tiles: int | None = None,
) -> Setup:
    """A checked set-up for a new game, at the lowest revision with every correction that it can meet."""
    chosen: set[str] = set()
    for name in expansions:
        _check("expansion", name, [*EXPANSIONS, *SETS])
        chosen.update(SETS.get(name, [name]))
    names = tuple(name for name in EXPANSIONS if name in chosen)
    for name in names:
        for other, reason in EXPANSIONS[name].excludes.items():
            if other in chosen:
                raise SetupError(f"{name} cannot be played with {other}: {reason}")
    _check("preset", preset, PRESETS)
    # An expansion's switch is dropped along with it, or peers that lack it could not read the set-up.
    kept = {*_ALWAYS_KEPT, *(switch.name for switch in _OF_THE_TABLE)}
    for part in (*_parts(names), *VARIANTS.values()):
        kept.update(s.name for s in (*part.switches, *part.variants, *part_switches(part).values()))
    changed = {}
    for name, value in (switches or {}).items():
        if value != _checked_switch(name, value).under(preset) and name in kept:
            changed[name] = value
    setup = Setup(names, preset, tuple(sorted(changed.items())))
    for part in _parts_of(setup):
        part.check(setup)
    setup = replace(setup, revision=revision_for(setup))
    if tiles is None:
        return setup
    least, most = tile_range(setup)
    if type(tiles) is not int or tiles < least:
        reason = ", so that its water is all laid" if least > 1 else ""
        raise SetupError(f"this set-up needs at least {least} tiles{reason}")
    return replace(setup, tiles=tiles) if tiles < most else setup


def revision_for(setup: Setup, latest: int = RULES_VERSION) -> int:
    """The lowest revision with every correction, up to `latest`, that a set-up can meet."""
    revisions = (part.revision_for(setup) for part in _parts(setup.expansions))
    return max(revision for revision in revisions if revision <= latest)


def tile_range(setup: Setup) -> tuple[int, int]:
    """The fewest tiles that a game of this set-up can draw, and all that it has."""
    deck = rules_for(replace(setup, tiles=None)).deck
    return max(1, sum(count for design, count in deck.unseen.items() if design.river)), len(deck)


def renewed(setup: Setup) -> Setup:
    """For a new game, and so with any corrections of the rules made since."""
    return make_setup(setup.expansions, setup.preset, dict(setup.switches), setup.tiles)


def setup_from_data(data: object) -> Setup:
    """The set-up that `Setup.to_data` wrote, from a source that is not trusted."""
    match data:
        case {
            "expansions": list(names) | tuple(names),
            "preset": str(preset),
            "switches": dict(values),
            **rest,
        }:
            if all(isinstance(text, str) for text in (*names, *values, *values.values(), *rest)):
                revision = rest.pop("revision", FIRST_REVISION)
                tiles: Any = rest.pop("tiles", None)
                seating = rest.pop("seating", [])
                if type(revision) is not int or not FIRST_REVISION <= revision < _MAX_REVISION:
                    raise SetupError(f"a set-up's revision must be a number from {FIRST_REVISION} up")
                if lacking := _lacking(names, preset, values, revision, rest):
                    raise SetupError(f"this release lacks {', '.join(lacking[:_MAX_LISTED])}")
                setup = replace(make_setup(names, preset, values, tiles), revision=revision)
                return seated(setup, _colours(seating)) if seating else setup
    raise SetupError("a set-up must have a list of expansions, a preset and a map of switches, all as text")


@lru_cache(maxsize=32)
def rules_for(setup: Setup) -> Ruleset:
    return shared_ruleset(setup, _parts_of(setup))


def new_game(setup: Setup, players: int, seed: bytes) -> Game:
    return Game(rules_for(setup), players, seed)


def new_state(setup: Setup, players: int) -> State:
    """A game without a generator: the caller answers chance too."""
    return State(rules_for(setup), players)


def fingerprint() -> bytes:
    """What peers show when they meet. Whether they can play a set-up is up to `setup_fingerprint`."""
    return _hash("Carcassonne")


def setup_fingerprint(setup: Setup) -> bytes:
    """Equal on two peers that play this set-up alike."""
    parts = {part.name: part_hash(part) for part in _parts_of(setup)}
    return _hash(
        (setup.revision, setup.preset, setup.switches, list(parts.items()), *filter(None, [setup.tiles]))
    )


def part_hash(part: type[Expansion]) -> str:
    """Of an expansion's switches, figures and tiles."""
    tiles = [
        [(d.id, d.count, d.sides, list(map(tuple, d.segments)), sorted(d.marks.items())) for d in designs]
        for designs in (part.tiles, part.other_tiles)
    ]
    return _hash((part.switches, part.figures, tiles)).hex()[:32]


def _hash(facts: object) -> bytes:
    return hashlib.sha256(json.dumps(facts).encode()).digest()


def _parts(expansions: Iterable[str]) -> tuple[type[Expansion], ...]:
    return (BaseGame, *(EXPANSIONS[name] for name in expansions))


def _parts_of(setup: Setup) -> tuple[type[Expansion], ...]:
    base, *others = _parts(setup.expansions)
    chosen = dict(setup.switches)
    varied = [part for part in VARIANTS.values() if any(switch.name in chosen for switch in part.switches)]
    # The first edition's fields replace all that the expansions make a field pay, so they come last.
    return tuple(sorted((base, *varied, *others), key=lambda part: part is FirstFields))


def switch_named(name: str) -> Switch | None:
    """The table's, or a single seat's."""
    return SWITCHES.get(name) or SEAT_SWITCHES.get(name)


def _checked_switch(name: str, value: str) -> Switch:
    switch, kind = switch_named(name), name.partition(".")[0]
    if switch is None:
        alike = [known for known in SEAT_SWITCHES if known.startswith(f"{kind}.")]
        raise SetupError(f"{_quoted(name)} is no switch; choose from {', '.join(alike or SWITCHES)}")
    if value not in switch.values and len(switch.values) > _MAX_VALUES_LISTED:
        least, *_, most = switch.values
        raise SetupError(f"{_quoted(value)} is no value of {name}; choose a number from {least} to {most}")
    _check(f"value of {name}", value, switch.values)
    return switch


def _colours(seating: object) -> list[str]:
    if not isinstance(seating, list) or len(seating) != sum(colour in seating for colour in COLOURS):
        raise SetupError("a set-up's seating must be a list of different colours")
    return seating


def _lacking(
    names: Iterable[str], preset: str, values: Mapping[str, str], revision: int, options: Iterable[object]
) -> list[str]:
    """What a later release has put in a set-up, in words for a player."""
    lacking = [f"the expansion {_quoted(name)}" for name in names if name not in (*EXPANSIONS, *SETS)]
    if revision > RULES_VERSION:
        lacking.append(f"revision {revision} of the rules")
    if preset not in PRESETS:
        lacking.append(f"the preset {_quoted(preset)}")
    for name, value in values.items():
        if (switch := switch_named(name)) is None:
            lacking.append(f"the switch {_quoted(name)}")
        elif value not in switch.values:
            lacking.append(f"the value {_quoted(value)} of the switch {_quoted(name)}")
    return lacking + [f"the option {_quoted(str(option))}" for option in options]


def _quoted(name: str) -> str:
    return ascii(name[:_MAX_QUOTED])


def _check(what: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise SetupError(f"{_quoted(name)} is no {what}; choose from {', '.join(known)}")
