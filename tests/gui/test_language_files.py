"""A language is one file, which a translator edits."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from carcanet import languages
from carcanet.languages import Language, LanguageError, flaw, language
from gui.i18n import tr, use_language, within_sentence
from scripts import translations

POLISH = {
    "name": "Polski",
    "by": "Koło graczy",
    "locales": ["pl", "szl"],
    "plural": "n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 10 || n % 100 >= 20) ? 1 : 2",
    "also_typed": {"all": ["wszystkie"]},
    "phrases": {"&Help": "&Pomoc", "Red": "Czerwony", "River": "Rzeka", "&View": "{Widok}"},
}
WITH_POLISH = """
import json, pathlib, sys
from carcanet import languages
languages.FOLDER = pathlib.Path(sys.argv[1])
from carcanet.cli.commands import _parser
from carcanet.cli.options import setup_flags
words = ["selfplay", "--expansions", "wszystkie,rzeka"]
seen = {"flags": setup_flags(_parser(words).parse_args(words)), "qt": "PySide6" in sys.modules}

from PySide6.QtCore import QCoreApplication, QLocale
from PySide6.QtGui import QAction
from carcanet.table import Options
from gui.window.controls.language import system_language
from gui.window.app import application
from gui.window.loading.trio_guest import TrioGuest
from gui.window.main_window import MainWindow
app = application()
window = MainWindow(TrioGuest(on_done=app.quit), Options(bind="127.0.0.1", port=0, discovery=False))
window._file.check()
seen["settings"] = [window.settings.language, window.settings.colour]
seen["menus"] = [action.text() for action in window.findChildren(QAction)]
seen["system"] = system_language(QLocale("szl_PL"))
seen["dialogs"] = QCoreApplication.translate("QPlatformTheme", "Cancel")
print(json.dumps(seen))
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """In place of the real one, with English alone."""
    folder = tmp_path / "translations"
    folder.mkdir()
    shutil.copy(languages.FOLDER / "en.json", folder)
    monkeypatch.setattr(languages, "FOLDER", folder)
    languages.headings.cache_clear()
    yield folder
    languages.headings.cache_clear()
    language.cache_clear()


@pytest.fixture
def speaking(qapp):
    yield use_language
    use_language("en")


def test_a_file_dropped_in_reaches_flags_settings_menus_and_dialogs(folder, home):
    (folder / "pl.json").write_text(json.dumps(POLISH))
    (folder / "xx.json").write_text("{")
    (home / "settings.json").write_text('{"language": "polski", "colour": "czerwony"}')
    command = [sys.executable, "-c", WITH_POLISH, folder]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert {"Polski", "Polski: written by Koło graczy", "&Pomoc", "&View", "&Game"} <= {*seen.pop("menus")}
    assert seen == {
        "flags": ["--expansions", "all,river"],
        "qt": False,
        "settings": ["pl", "red"],
        "system": "pl",
        "dialogs": "Anuluj",
    }


def test_plurals_follow_the_file_s_own_rule():
    text = "{n:# tile|# tiles}"
    polish = Language("pl", {**POLISH, "phrases": {text: "{n:# płytka|# płytki|# płytek}"}})
    said = [polish.say(text, {"n": n}) for n in (1, 2, 5, 22, "−1", "?")]
    assert said == ["1 płytka", "2 płytki", "5 płytek", "22 płytki", "−1 płytka", "? płytek"]


def test_an_untranslated_plural_follows_the_english_rule():
    said = [Language("zh", {"plural": "0"}).say("{n:# tile|# tiles}", {"n": n}) for n in (0, 1, 2)]
    assert said == ["0 tiles", "1 tile", "2 tiles"]


def test_german_has_plurals_and_keeps_the_capitals_of_its_nouns(speaking):
    assert within_sentence(tr("City")) == "city"
    speaking("de")
    said = [language("de").say("{path} has only {count} moves.", {"path": "a", "count": n}) for n in (1, 2)]
    assert (said, within_sentence(tr("City"))) == (["a hat nur 1 Zug.", "a hat nur 2 Züge."], "Stadt")


@pytest.mark.parametrize(
    "wrong",
    ["", " ", None, "{wer}", "nobody", "{who} {what}", "{who", "{who.upper}", "{who:d}", "{who!z}", "{}"],
)
def test_a_phrase_that_is_missing_or_wrong_is_shown_in_english(wrong):
    assert Language("xx", {"phrases": {"{who} won": wrong}}).say("{who} won", {"who": "{A}"}) == "{A} won"
    assert flaw("{who} won", wrong or "")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b'{"name": "X",\n"phrases": {"a": "b" "c": "d"}}', "it is not JSON at line 2, column 22"),
        ('{\n"name": "Français"}'.encode("cp1252"), "line 2 is not UTF-8"),
        (b'{"name": "X",\n// mine\n"by": ""}', "it is not JSON at line 2, column 1"),
        (b"[]", "it must be one table"),
        (b'{"phrases": {}}', 'it needs a "name"'),
        (b'{"name": "X", "locale": ["x"]}', "'locale' is no key; the keys are name, by, locales,"),
        (b'{"name": "X", "locales": "x"}', '"locales" must be a list'),
        (b'{"name": "X", "plural": "two"}', '"plural" must be a formula in n'),
        (b'{"name": "X", "phrases": {"Quit": 1}}', "the translation of 'Quit' must be text"),
    ],
)
def test_a_broken_file_says_what_is_wrong_and_english_is_used(folder, speaking, content, reason):
    (folder / "xx.json").write_bytes(content)
    assert f"{folder / 'xx.json'} cannot be used: {reason}" in speaking("xx")
    assert (tr("Quit"), list(languages.headings())) == ("Quit", ["en", "xx"])
    with pytest.raises(LanguageError):
        language("xx")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_in_any_order_and_as_an_editor_leaves_it(folder, encoding):
    text = '{"phrases": {"Quit": "True，“x”"},\r\n"name": "Ö", "capital_nouns": true, "locales": ["xy"]}'
    (folder / "xx.json").write_bytes(text.encode(encoding))
    assert (languages.headings()["xx"].name, languages.serving("xy-AB")) == ("Ö", "xx")
    assert (language("xx").phrases, language("xx").capital_nouns) == ({"Quit": "True，“x”"}, True)


def test_the_script_begins_a_language_lists_what_it_lacks_and_takes_it(folder, tmp_path, monkeypatch, capsys):
    def run(*words):
        monkeypatch.setattr(sys, "argv", ["translations.py", *words])
        return translations.main(), capsys.readouterr().out

    monkeypatch.setattr(translations, "phrases", lambda: ["Quit", "{who} won"])
    monkeypatch.setattr(translations, "SHOWN_NAMES", tmp_path / "names.json")
    status, form = run("--new", "fr", "Français", "--missing")
    assert (status, json.loads(form)) == (1, {"Quit": {"fr": ""}, "{who} won": {"fr": ""}})
    (filled := tmp_path / "form.json").write_text(form.replace('""', '"Quitter"'))
    assert run("--add", str(filled)) == (1, "fr.json: its fields must be {who}: {who} won\n")
    filled.write_text('{"{who} won": {"fr": "{who} gagne"}}')
    assert run("--add", str(filled)) == (0, "")
    assert language("fr").phrases == {"Quit": "Quitter", "{who} won": "{who} gagne"}
