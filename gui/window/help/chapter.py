"""One chapter of the rules: its paragraphs, the examples that follow them, and what holds at this table."""

from collections.abc import Iterator
from itertools import chain, repeat

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from carcanet.engine import Setup
from carcanet.engine.rules import part_switches
from carcanet.engine.setup import ALL_RULES, OFF
from carcanet.expansions import EXPANSIONS, SWITCHES
from carcanet.expansions.variants import Variants
from gui.expansions import look_of
from gui.expansions.titles import switch_line
from gui.expansions.vocabulary import name_of
from gui.i18n import tr
from gui.rulebook.example import BASE, COLOURS, Example, examples_of, holds_at, sides, work_out
from gui.story.lines import award_line
from gui.window.controls.icons import picture_icon
from gui.window.controls.widgets import column, framed, label, row
from gui.window.help.picture import ExamplePicture
from gui.words.rules import BASE_RULES

_EMBLEM, _FIGURE = 48, 22


def title_of(chapter: str) -> str:
    return tr("Base game") if chapter == BASE else tr(look_of(chapter).title)


def chapter_page(chapter: str, setup: Setup) -> QLayout:
    parts = _base_game(setup) if chapter == BASE else _expansion(chapter, setup)
    title = label(title_of(chapter), "heading", wrap=True)
    title.setStyleSheet("font-size: 23px")
    return column(title, *parts, None, margin=8, spacing=10)


def _base_game(setup: Setup) -> Iterator[QWidget | QLayout]:
    switches = [SWITCHES["farmers"], *(s for s in Variants.switches if s.name in dict(setup.switches))]
    # First, since the chapter is long and they change what it says.
    yield from (_at_this_table(switch_line(setup, switch.name)) for switch in switches)
    for number, (heading, text) in enumerate(BASE_RULES):
        yield column(label(tr(heading), "heading"), label(tr(text), wrap=True), spacing=2)
        yield from _examples(BASE, number, setup)


def _expansion(name: str, setup: Setup) -> Iterator[QWidget | QLayout]:
    look, optional = look_of(name), part_switches(EXPANSIONS[name])
    left_out = [switch for switch in optional.values() if setup.value(switch) == OFF]
    if optional.get(ALL_RULES) in left_out:
        yield _beside(look.icon, switch_line(setup, optional[ALL_RULES].name))
        return
    emblems = chain(look.rule_pictures or [look.icon], repeat(""))
    for number, (text, emblem) in enumerate(zip(look.rules or [look.summary], emblems, strict=False)):
        yield _beside(emblem, tr(text))
        if number == 0 and look.effects:
            effects = (f"• {name_of(item)} · {tr(effect)}" for item, effect in look.effects.items())
            yield column(*(_beside("", effect) for effect in effects), spacing=3)
        yield from _examples(name, number, setup)
    rules = [switch_line(setup, switch.name) for switch in (*EXPANSIONS[name].switches, *left_out)]
    if name in setup.expansions:
        yield from map(_at_this_table, (*rules, *look.table_rules(setup)))
    else:
        yield from (label(rule, "muted", wrap=True) for rule in rules)


def _at_this_table(rule: str) -> QWidget:
    return label(tr("At this table: {rule}", rule=rule), "strong", wrap=True)


def _beside(picture: str, text: str, side: int = _EMBLEM, colour: str = "blue", role: str = "") -> QLayout:
    figure = label()
    figure.setFixedWidth(side)
    if picture:
        figure.setPixmap(picture_icon(picture, colour).pixmap(side, side))
    return row(figure, (label(text, role, wrap=True), 1), spacing=side // 4)


def _examples(chapter: str, paragraph: int, setup: Setup) -> Iterator[QWidget]:
    for example in examples_of(chapter):
        if example.paragraph == paragraph and holds_at(example, setup):
            yield _card(example, chapter, setup)


def _card(example: Example, chapter: str, setup: Setup) -> QWidget:
    worked = work_out(example, chapter, setup)
    scores = (
        _beside("follower", award_line(award, sides()).text, _FIGURE, COLOURS[award.player], "strong")
        for award in worked.awards
    )
    picture = ExamplePicture(worked)
    words = column(None, label(tr(example.caption), wrap=True), *scores, None, spacing=6)
    card = row(picture, (words, 1), margin=8, spacing=12)
    card.setAlignment(picture, Qt.AlignmentFlag.AlignTop)
    return framed(card)
