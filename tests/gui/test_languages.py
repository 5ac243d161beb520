import json
import re
from functools import cache

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtGui import QAction

from carcanet.bots import HINT_REASONS, LEVELS
from carcanet.engine import Chooses
from carcanet.expansions import EXPANSIONS, SWITCHES
from carcanet.expansions.catalogue import PART_SWITCHES
from carcanet.expansions.messages import MESSAGES
from carcanet.expansions.wheel import SECTORS
from carcanet.languages import ENGLISH, MODEL, headings, language
from carcanet.spelling import SHOWN_NAMES
from gui.expansions.titles import EXPANSION_WORDS, SWITCH_WORDS
from gui.expansions.vocabulary import EFFECTS, NAMES, RULES
from gui.i18n import LANGUAGES, tr, use_language
from gui.turn.choices import tool_button
from gui.window.controls.language import system_language
from gui.window.play.screen import PlayScreen
from gui.words.hints import HINT_WORDS
from gui.words.names import BOTS
from scripts.translations import faults, phrases, shown_names
from tests.gui.hands import Mouse, local_table, settle, showing, until
from tests.gui.tour import texts, tour

source_phrases = cache(phrases)
# Names of products and keys, and the language that is offered by its own name.
NOT_TRANSLATED = {
    "Carcanet",
    "CSV",
    "Python",
    "English",
    "Deutsch",
    "Language",
    "AI",
    "Wi",
    "Fi",
    "Space",
    "Enter",
    "Esc",
    "Ctrl",
    "Shift",
    "Tab",
}


@pytest.fixture
def chinese(qapp):
    use_language("zh_TW")
    yield
    use_language("en")


@pytest.mark.parametrize("code", [code for code in LANGUAGES if code != ENGLISH])
def test_every_translation_is_sound_and_our_own_languages_lack_none(code):
    translations = language(code).phrases
    if headings()[code].by == MODEL:
        assert set(translations) == set(source_phrases()), "run scripts/translations.py"
    else:
        translations = {text: ours for text, ours in translations.items() if ours}
    assert faults(translations) == {}


def test_flags_and_settings_know_the_names_that_the_window_shows():
    assert json.loads(SHOWN_NAMES.read_bytes()) == shown_names(), "run scripts/translations.py"


def test_the_expansions_have_the_players_names(chinese):
    assert " ".join(tr(EXPANSION_WORDS[name][0]) for name in EXPANSIONS) == (
        "主教擴充 小豬擴充 火龍擴充 風箏擴充 聖旨擴充 渡船擴充 金塊擴充 "
        "法師擴充 土匪擴充 麥田擴充 異次元擴充 綿羊擴充 命運之輪 河流擴充 "
        "修道院長擴充 高塔擴充 市長擴充 國王擴充 橋樑擴充 幽靈擴充 伯爵擴充 異教徒擴充 河流二擴充 馬戲團擴充"
    )


def test_there_are_words_for_all_that_the_game_has():
    assert set(EXPANSION_WORDS) == set(EXPANSIONS) == set(RULES) - {"base"}
    assert {name: set(words[1]) for name, words in SWITCH_WORDS.items()} == {
        name: set(switch.values) for name, switch in SWITCHES.items() if name not in PART_SWITCHES
    }
    assert {part for expansion in EXPANSIONS.values() for part in expansion.optional} <= {*NAMES}
    assert set(EFFECTS) == {*MESSAGES, *SECTORS}
    assert set(HINT_WORDS) == set(HINT_REASONS)
    assert set(BOTS) >= set(LEVELS)


def test_the_buttons_that_choose_a_figure_for_the_board_are_in_chinese(chinese):
    assert tool_button(("wizard", "mage"), "red")[0] == "移動：法師"
    verbs = [part.verbs for part in EXPANSIONS.values()]
    verbs += [kind.verbs for part in EXPANSIONS.values() for kind in part.decisions]
    both = Chooses.FIGURE | Chooses.SPOT
    named = {verb for each in verbs for verb, chooses in each.items() if chooses == both}
    assert [verb for verb in named if re.search("[A-Za-z]", tool_button((verb, "follower"), "red")[0])] == []


def test_no_screen_shows_english_in_chinese(open_window):
    window = open_window("阿安", language="zh_TW")
    for stop in tour(window, grand=True):
        for text in texts(window):
            assert set(re.findall("[A-Za-z]{2,}", text)) <= NOT_TRANSLATED, (stop, text)


@pytest.mark.parametrize(
    ("code", "locales"),
    [
        ("zh_TW", "zh_TW zh_HK zh_MO zh_Hant zh_Hant_CN yue_HK yue_CN"),
        ("zh_CN", "zh_CN zh_SG zh_Hans zh_Hans_HK"),
        ("de", "de_DE de_AT de_CH gsw_CH"),
        ("en", "en_GB en_DE mi_NZ C"),
    ],
)
def test_the_language_follows_the_system(code, locales):
    assert {each: system_language(QLocale(each)) for each in locales.split()} == dict.fromkeys(
        locales.split(), code
    )


def test_the_language_can_be_switched_in_the_middle_of_a_game(open_window):
    window = open_window(table=local_table())
    showing(window, PlayScreen)
    Mouse(window).take_turn()
    settle()
    next(action for action in window.findChildren(QAction) if action.text() == "繁體中文").trigger()
    until(lambda: window.page.bar.heading.text().endswith("請放版塊"))
    assert window.page.history.list.item(1).text().endswith("放了版塊")
    assert window.settings.language == "zh_TW"
