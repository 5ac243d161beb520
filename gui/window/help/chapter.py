"""One chapter of the rules, as widgets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from carcanet.engine import Setup
from gui.i18n import tr
from gui.rulebook.chapter import Paragraph, parts_of, title_of
from gui.rulebook.example import COLOURS, PlayedExample, sides
from gui.story.lines import award_line
from gui.window.controls.icons import picture_icon
from gui.window.controls.widgets import column, framed, label, row
from gui.window.help.picture import ExamplePicture

_EMBLEM, _FIGURE = 48, 22


def chapter_page(chapter: str, setup: Setup) -> QLayout:
    parts = (_paragraph(p) if isinstance(p, Paragraph) else example_card(p) for p in parts_of(chapter, setup))
    title = label(title_of(chapter), "heading", wrap=True)
    title.setStyleSheet("font-size: 23px")
    return column(title, *parts, None, margin=8, spacing=10)


def _paragraph(part: Paragraph) -> QWidget | QLayout:
    return (
        label(part.text, part.role, wrap=True) if part.picture is None else _beside(part.picture, part.text)
    )


def _beside(picture: str, text: str, side: int = _EMBLEM, colour: str = "blue", role: str = "") -> QLayout:
    figure = label()
    figure.setFixedWidth(side)
    if picture:
        figure.setPixmap(picture_icon(picture, colour).pixmap(side, side))
    return row(figure, (label(text, role, wrap=True), 1), spacing=side // 4)


def example_card(worked: PlayedExample) -> QWidget:
    scores = (
        _beside("follower", award_line(award, sides()).text, _FIGURE, COLOURS[award.player], "strong")
        for award in worked.awards
    )
    picture = ExamplePicture(worked)
    words = column(None, label(tr(worked.example.caption), wrap=True), *scores, None, spacing=6)
    card = row(picture, (words, 1), margin=8, spacing=12)
    card.setAlignment(picture, Qt.AlignmentFlag.AlignTop)
    return framed(card)
