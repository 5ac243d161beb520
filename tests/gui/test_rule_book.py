"""The illustrated rules: every example is a legal game, and scores what the rules say."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QWidget

from carcanet.engine import IllegalMove
from carcanet.engine.rules import part_switches
from carcanet.engine.setup import PRESETS
from carcanet.expansions import EXPANSIONS, SWITCHES, make_setup, new_state
from gui.expansions.vocabulary import RULES
from gui.rulebook import chapter as chapters
from gui.rulebook.chapter import chapters_in_play, parts_of
from gui.rulebook.example import BASE, examples_of, holds_at, work_out
from gui.rulebook.turns import play_turn
from gui.window.help.book import RuleBook
from gui.window.help.dialogs import show_rules
from gui.window.help.picture import ExamplePicture
from tests.gui.hands import settle

# What Red and Blue score in each example, worked out from docs/rules.md.
POINTS = {
    "base": [(0, 0), (0, 0), (4, 0), (8, 0), (4, 0), (9, 0), (8, 8), (12, 0), (3 + 3, 2), (6, 0)],
    "inns": [(8, 0), (8, 0), (15, 0)],
    "traders": [(0, 0), (8, 0), (6, 0)],
    "dragon": [(0, 0), (4 + 3, 0), (0, 0), (0, 0)],
    "flier": [(0, 0)],
    "messages": [(5 + 2, 0)],
    "ferries": [(4, 0)],
    "gold": [(6, 0)],
    "mage": [(8 + 4, 0), (4, 0)],
    "robbers": [(4, 2)],
    "circles": [(0, 0)],
    "blank": [(2, 8)],
    "sheep": [(5, 0), (8, 0), (9 + 3, 0)],
    "wheel": [(3, 0)],
    "river": [(0, 0)],
    "abbot": [(6, 0)],
    "tower": [(0, 0)],
    "mayor": [(2, 8), (12, 0), (6, 0), (0, 3)],
    "king": [(2, 0)],
    "bridges": [(4, 0), (3, 3)],
    "phantom": [(0, 0)],
    "count": [(0, 6)],
    "cult": [(9, 0)],
    "river2": [(0, 0)],
    "circus": [(4, 4), (10, 5), (3 + 4, 0)],
}


def points(example, chapter, setup):
    awards = work_out(example, chapter, setup).awards
    return tuple(sum(award.points for award in awards if award.player == player) for player in (0, 1))


@pytest.fixture
def open_book(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)
    parent.resize(910, 470)
    return lambda *arguments: show_rules(parent, *arguments).findChild(RuleBook)


def texts(book):
    return [label.text() for label in book.page.widget().findChildren(QLabel)]


def pictures(book):
    return book.page.widget().findChildren(ExamplePicture)


@pytest.mark.parametrize("chapter", [BASE, *EXPANSIONS])
def test_examples_are_legal_games_that_score_by_the_rules(chapter):
    examples = examples_of(chapter)
    for preset in PRESETS:
        assert [points(example, chapter, make_setup(preset=preset)) for example in examples] == POINTS[
            chapter
        ]
    assert all(example.paragraph < len(RULES[chapter]) for example in examples)


@pytest.mark.parametrize("chapter", [BASE, *EXPANSIONS])
def test_under_any_switch_an_example_is_unchanged_or_left_out(chapter):
    part = EXPANSIONS.get(chapter)
    own = [*part.switches, *part.variants, *part_switches(part).values()] if part else []
    for switch in (SWITCHES["farmers"], SWITCHES["followers"], *own):
        for value in switch.values[:2] if not switch.name.endswith(".rules") else ():
            setup = make_setup([chapter] if part else [], switches={switch.name: value})
            for example, expected in zip(examples_of(chapter), POINTS[chapter], strict=True):
                assert not holds_at(example, setup) or points(example, chapter, setup) == expected


def test_every_chapter_opens_at_a_table_with_every_variant():
    switches = {"hand": "2", "teams": "sum", "fields": "first", "head_start.black": "9", "princess": "must"}
    setup = make_setup(["dragon", "traders"], switches=switches)
    assert chapters_in_play(setup) == [BASE, "hand", "traders", "dragon"]
    pages = {name: list(parts_of(name, setup)) for name in (BASE, "hand", *EXPANSIONS)}
    said = {name: " ".join(getattr(part, "text", "") for part in page) for name, page in pages.items()}
    assert all(
        words in said[BASE] for words in ("Hold 2 tiles", "in pairs", "pays 4, once", "Head start (Black): 9")
    )
    assert ("face up" in said["hand"], "must be to send one home" in said["dragon"]) == (True, True)
    assert {award.points % 4 for award in pages[BASE][-1].awards} == {0}


@pytest.mark.parametrize("turn", ["CFFF 1,0 r0", "FRFR 1,0 r0; place follower 0,0:0", "inns/FFRR 1,0 r0"])
def test_an_example_cannot_show_what_the_rules_refuse(turn):
    with pytest.raises(IllegalMove):
        play_turn(new_state(make_setup(), 2), turn)


def test_the_points_follow_the_tables_switches(open_book):
    def small_city(book):
        return [text for text in texts(book) if re.match(r"Red \+\d · City: 2 tiles", text)]

    usual, varied = (open_book(make_setup(switches=s)) for s in ({}, {"small_city": "2", "farmers": "off"}))
    assert [text[:6] for text in (*small_city(usual), *small_city(varied))] == ["Red +4", "Red +2"]
    assert len(pictures(varied)) == len(pictures(usual)) - 1


def test_the_keys_reach_every_chapter_and_each_has_pictures_that_fit(open_book):
    book, seen = open_book(make_setup(["river", "inns"])), []
    for _ in range(1 + len(EXPANSIONS)):
        settle()
        seen.append(texts(book)[0])
        assert pictures(book)
        assert book.page.widget().width() <= book.page.viewport().width()
        QTest.keyClick(book.chapters, Qt.Key.Key_Down)
    assert seen[:4] == ["Base game", "Inns & Cathedrals", "River", "Traders & Builders"]
    assert len(set(seen)) == 1 + len(EXPANSIONS)


def test_a_picture_is_drawn_only_once_it_is_in_view(open_book, monkeypatch):
    drawn, paint = [], ExamplePicture._paint
    monkeypatch.setattr(ExamplePicture, "_paint", lambda *args: (drawn.append(args[0]), paint(*args)))
    book = open_book(make_setup())
    book.grab()
    book.grab()
    assert drawn[0] is pictures(book)[0]
    assert len(drawn) == len(set(drawn)) < 4


def test_what_holds_at_this_table_is_told(open_book):
    book = open_book(
        make_setup(["grand"], switches={"dragon.rules": "off", "mayor.barn": "off", "followers": "9"})
    )
    assert "At this table: Ordinary followers for each player: 9." in texts(book)
    book.turn_to("dragon")
    assert ("Only its tiles are used." in texts(book), pictures(book)) == (True, [])
    book.turn_to("mayor")
    assert "At this table: Left out: Barn" in texts(book)
    assert len(pictures(book)) == len(examples_of("mayor")) - 1


def test_an_expansion_without_examples_keeps_its_words(open_book, monkeypatch):
    assert examples_of("wells") == ()
    monkeypatch.setattr(chapters, "examples_of", lambda chapter: ())
    book = open_book(make_setup(), "gold")
    assert (RULES["gold"][0] in texts(book), pictures(book)) == (True, [])
