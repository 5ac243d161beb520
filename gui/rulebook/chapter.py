"""One chapter of the rules, for any screen: its paragraphs, their examples, and what holds at this table."""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import NamedTuple

from carcanet.engine import Setup
from carcanet.engine.base_tiles import START
from carcanet.engine.rules import part_switches
from carcanet.engine.setup import ALL_RULES, OFF
from carcanet.engine.teams import TEAMS
from carcanet.expansions import EXPANSIONS
from carcanet.expansions.catalogue import VARIANTS, rules_for
from gui.expansions import look_of
from gui.expansions.titles import switch_line
from gui.expansions.vocabulary import name_of
from gui.i18n import tr
from gui.rulebook.example import BASE, PlayedExample, examples_of, holds_at, work_out
from gui.words.rules import BASE_RULES

_OF_THE_BASE_GAME = {TEAMS.name, *(switch.name for part in VARIANTS.values() for switch in part.switches)}


class Paragraph(NamedTuple):
    text: str
    role: str = ""
    """"heading", "strong" or "muted", if it is not plain."""
    picture: str | None = None
    """Beside it. Empty keeps the room for one."""


def chapters_in_play(setup: Setup) -> list[str]:
    varied = [
        part.name for part in rules_for(setup).parts if part.name in VARIANTS and look_of(part.name).rules
    ]
    return [BASE, *varied, *setup.expansions]


def title_of(chapter: str) -> str:
    return tr("Base game") if chapter == BASE else tr(look_of(chapter).title)


def emblem_of(chapter: str) -> str:
    return START if chapter == BASE else look_of(chapter).icon


def parts_of(chapter: str, setup: Setup) -> Iterator[Paragraph | PlayedExample]:
    return _base_game(setup) if chapter == BASE else _expansion(chapter, setup)


def examples_after(chapter: str, paragraph: int, setup: Setup) -> Iterator[PlayedExample]:
    for example in examples_of(chapter):
        if example.paragraph == paragraph and holds_at(example, setup):
            yield work_out(example, chapter, setup)


def _base_game(setup: Setup) -> Iterator[Paragraph | PlayedExample]:
    varied = [name for name, _ in setup.switches if name in _OF_THE_BASE_GAME]
    # First, since the chapter is long and they change what it says.
    yield from (_at_this_table(switch_line(setup, name)) for name in ("farmers", *varied))
    for number, (heading, text) in enumerate(BASE_RULES):
        yield from (Paragraph(tr(heading), "heading"), Paragraph(tr(text)))
        yield from examples_after(BASE, number, setup)


def _expansion(name: str, setup: Setup) -> Iterator[Paragraph | PlayedExample]:
    part = {**EXPANSIONS, **VARIANTS}[name]
    look, optional = look_of(name), part_switches(part)
    varied = [switch for switch in part.variants if switch.name in dict(setup.switches)]
    left_out = [switch for switch in optional.values() if setup.value(switch) == OFF]
    if optional.get(ALL_RULES) in left_out:
        yield Paragraph(switch_line(setup, optional[ALL_RULES].name), picture=look.icon)
        return
    emblems = chain(look.rule_pictures or [look.icon], repeat(""))
    for number, (text, emblem) in enumerate(zip(look.rules or [look.summary], emblems, strict=False)):
        yield Paragraph(tr(text), picture=emblem)
        if number == 0 and look.effects:
            effects = (f"• {name_of(item)} · {tr(effect)}" for item, effect in look.effects.items())
            yield Paragraph("\n".join(effects), picture="")
        yield from examples_after(name, number, setup)
    rules = [switch_line(setup, switch.name) for switch in (*part.switches, *varied, *left_out)]
    if name in chapters_in_play(setup):
        yield from map(_at_this_table, (*rules, *look.table_rules(setup)))
    else:
        yield from (Paragraph(rule, "muted") for rule in rules)


def _at_this_table(rule: str) -> Paragraph:
    return Paragraph(tr("At this table: {rule}", rule=rule), "strong")
