"""Only its own modules and the catalogue name an expansion, or anything that is its own."""

import ast
import re
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from carcanet.engine import Slot
from carcanet.engine.base_game import BaseGame
from carcanet.engine.rules import declared_verbs
from carcanet.expansions import EXPANSIONS
from carcanet.expansions.catalogue import VARIANTS
from tests.reference import CLASSIC

ROOT = Path(__file__).parents[1]
PLACES = ("carcanet/expansions/", "carcanet/bots/expansions/", "gui/expansions/", "gui/rulebook/examples/")
LISTS = ("carcanet/expansions/catalogue.py",)
# It has the sprites of the expansions in `CLASSIC`, by name. Any other brings its own.
ART = "gui/art/"
# The notation of tiles has rivers, as it has roads.
NOTATION = ("carcanet/engine/tiles.py", "river")
# As strings, these also mean something to the engine, the network, a record, a menu or a town's picture.
SHARED = {"big", "recall", "message", "seal", "well", "tower", "count", "leave", "lot", "entered"}
# In identifiers so do these, such as a mouse's wheel.
EVERYDAY = {*SHARED, "blank", "circle", "messages", "wheel", "bridge", "bridges"}


def _words(part):
    """The names that a part gives to its things."""
    designs = (*part.tiles, *part.other_tiles)
    return {
        part.name,
        *declared_verbs(part),
        *(thing.name for thing in (*part.figures, *part.switches, *part.decisions)),
        *({segment.kind for design in designs for segment in design.segments}),
        *(mark for design in designs for holder in (design, *design.segments) for mark in holder.marks),
        *(slot.name for slot in _slots(part)),
    }


def _slots(part):
    return [value for value in vars(import_module(part.__module__)).values() if isinstance(value, Slot)]


def _mentions(source):
    """What a module imports, its strings, and the words in its identifiers."""
    imports, strings, words = set(), set(), set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Import(names=names):
                imports.update(alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names):
                imports.update([module, *(f"{module}.{alias.name}" for alias in names)])
            case ast.Constant(value=str(text)):
                strings.add(text)
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.FunctionDef(name=name):
                words.update(word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name))
    return imports, strings, words


@cache
def _modules():
    paths = [path for package in ("carcanet", "gui") for path in (ROOT / package).rglob("*.py")]
    return {path.relative_to(ROOT).as_posix(): _mentions(path.read_text("utf-8")) for path in paths}


def _leaks(name, path, mentions):
    part, (imports, strings, words) = EXPANSIONS[name], mentions
    found = {module for module in imports if re.search(rf"expansions\.{name}(_\w+)?$", module or "")}
    if not (path.startswith(ART) and name in CLASSIC) and (path, name) != NOTATION:
        own = {name, name.removesuffix("s"), *(figure.name for figure in part.figures)}
        # A later tile may carry the mark of a classic one.
        earlier = [EXPANSIONS[other] for other in CLASSIC if other in EXPANSIONS and name not in CLASSIC]
        found |= strings & _words(part).difference(*map(_words, (BaseGame, *earlier))) - SHARED
        found |= words & own - EVERYDAY
    return found


@pytest.mark.parametrize("name", EXPANSIONS)
def test_nothing_else_names_it(name):
    # Expansions may know of each other, since some rules are about two of them.
    parts = (*EXPANSIONS, *VARIANTS)
    theirs = tuple(f"{place}{other}{end}" for place in PLACES for other in parts for end in (".py", "_"))
    leaks = {
        path: found
        for path, mentions in _modules().items()
        if not path.startswith((*theirs, *LISTS)) and (found := _leaks(name, path, mentions))
    }
    assert leaks == {}


@pytest.mark.parametrize(
    ("source", "leak"),
    [
        ("from carcanet.expansions import dragon", "carcanet.expansions.dragon"),
        ("import gui.expansions.dragon", "gui.expansions.dragon"),
        ("move.verb == 'princess'", "princess"),
        ("state.new_tile('volcano')", "volcano"),
        ("def paint_dragon(): ...", "dragon"),
    ],
)
def test_a_leak_is_found(source, leak):
    assert _leaks("dragon", "gui/turn/composer.py", _mentions(source)) == {leak}


@pytest.mark.parametrize("name", EXPANSIONS)
def test_its_names_clash_with_no_others(name):
    """The window, the bots and the digest look these up by name alone."""
    part = EXPANSIONS[name]
    for other in (BaseGame, *(other for other in EXPANSIONS.values() if other is not part)):
        for things in (_slots, *map(attrgetter, ("figures", "switches", "decisions"))):
            ours = {thing.name: thing for thing in things(part)}
            assert [thing.name for thing in things(other) if ours.get(thing.name, thing) is not thing] == []
        verbs = declared_verbs(part)
        assert [verb for verb, what in declared_verbs(other).items() if verbs.get(verb, what) != what] == []
