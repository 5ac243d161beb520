"""The rule book, for the expansions in play."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from carcanet.engine import Setup
from gui.art.scene.examples import example
from gui.i18n import tr
from gui.rulebook.chapter import Paragraph, chapters_in_play, emblem_of, examples_after, parts_of, title_of
from gui.rulebook.example import BASE, PlayedExample, sides
from gui.story.lines import award_line
from gui.turn.explanations import Rule
from gui.web.showing.kit import Kit, box_of
from gui.web.showing.page import Figure, Row


def rules_row(kit: Kit, setup: Setup) -> Row:
    def chapters() -> Iterator[Row]:
        for name in chapters_in_play(setup):
            opener = _opener(kit, title_of(name), parts_of(name, setup))
            yield Row(title_of(name), picture=kit.picture(emblem_of(name), "blue"), id=opener)

    return Row(tr("Rules"), picture=kit.picture(emblem_of(BASE)), id=kit.opener(tr("Rules"), chapters))


def rule_opener(kit: Kit, rule: Rule, setup: Setup) -> str:
    """For the one paragraph that a decision comes from."""

    def parts() -> Iterator[Paragraph | PlayedExample]:
        yield Paragraph(rule.text, picture=rule.picture)
        yield from examples_after(rule.chapter, rule.paragraph, setup)

    return _opener(kit, rule.title, parts())


def _opener(kit: Kit, title: str, parts: Iterable[Paragraph | PlayedExample]) -> str:
    """The examples are played only if it is opened, and then once."""
    return kit.opener(title, cache(lambda: [*map(partial(_row, kit), parts)]))


def _row(kit: Kit, part: Paragraph | PlayedExample) -> Row:
    if isinstance(part, Paragraph):
        return Row(part.text, f"prose {part.role}", kit.picture(part.picture, "blue"))
    scores = "\n".join(award_line(award, sides()).text for award in part.awards)
    figure = Figure(kit.sprites(example(part)), box_of(part.state.board.tiles, 0.1))
    return Row(tr(part.example.caption), "prose example", note=scores, figure=figure)
