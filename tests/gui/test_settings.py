import errno
import json
from pathlib import Path

import pytest

from carcanet.expansions import make_setup
from gui.window.controls.theme import DARK, theme
from gui.window.lobby.screen import LobbyScreen
from gui.window.main_window import MainWindow
from gui.window.settings.file import MAX_SETTINGS_BYTES, Settings, SettingsFile
from gui.window.start.screen import StartScreen
from tests.gui.hands import LOOPBACK, click, showing, until

# Files written by the releases of these commits.
STORED = Path(__file__).with_name("stored")
# As version 1 wrote it.
VERSION_1 = {
    "version": 1,
    "name": "阿安",
    "colour": "purple",
    "language": "en",
    "theme": "dark",
    "animations": False,
    "tips": True,
    "tips_seen": ["tile"],
    "setup": {"expansions": ["inns", "river"], "preset": "published", "switches": {"farmers": "off"}},
    "geometry": "",
}
# With the settings that were added later, at their defaults.
CURRENT = {**VERSION_1, "pace": "", "folded": False, "setups": {}, "sound": True}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole_and_unknown_settings_survive(home, encoding):
    stored = {**VERSION_1, "mine": [1]}
    (home / "settings.json").write_text(json.dumps(stored, ensure_ascii=False), encoding)
    file = SettingsFile()
    assert (file.complaint, file.save()) == (None, None)
    assert json.loads(file.path.read_bytes()) == {**CURRENT, **stored}


def test_name_colour_theme_set_up_and_size_are_remembered(home, guest):
    (home / "settings.json").write_text(json.dumps(VERSION_1))
    first = MainWindow(guest, LOOPBACK)
    first.resize(790, 590)
    first.show()
    click(first.page.local)
    click(showing(first, LobbyScreen).setup.boxes["gold"])
    until(lambda: first.table.seats[0].colour == "purple")
    assert (first.table.seats[0].name, theme()) == ("阿安", DARK)
    first.close()
    second = MainWindow(guest, LOOPBACK)
    assert second.settings.last_setup.expansions == ("inns", "gold", "river")
    assert second.height() == first.height()
    second.close()


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\xfe{",
        b"[]",
        b'{"version": "one"}',
        b'{"version": 1, "colour": "pink"}',
        b'{"version": 1, "animations": "seldom"}',
        b'{"version": 1, "setup": {"expansions": 3}}',
        b"[" * 100_000,
        b" " * (MAX_SETTINGS_BYTES + 1),
    ],
    ids=range(9),
)
def test_a_damaged_file_is_reported_and_kept_and_the_game_starts(home, guest, content):
    (home / "settings.json").write_bytes(content)
    (home / "settings.damaged-1.json").write_bytes(b"older")
    window = MainWindow(guest, LOOPBACK)
    assert (isinstance(window.page, StartScreen), window.settings) == (True, Settings())
    assert "settings.damaged-2.json" in window.notice.text()
    window.close()
    assert [(home / f"settings.damaged-{n}.json").read_bytes() for n in (1, 2)] == [b"older", content]
    assert SettingsFile().complaint is None


@pytest.mark.parametrize("version", [None, "one", [1]])
def test_a_wrong_version_costs_no_setting(home, version):
    file = stored(home, version=version)
    assert str(file.complaint[1]["reason"]) == f'"version" cannot be {json.dumps(version)}. Allowed: 1.'
    assert {"version": 1, **vars(file.values)} == json.loads(file.path.read_bytes()) == CURRENT


def test_a_newer_file_is_left_alone(home):
    (home / "settings.json").write_text('{"version": 2}')
    file = SettingsFile()
    file.save()
    assert "newer" in file.complaint[0]
    assert file.path.read_text() == '{"version": 2}'


def test_an_unwritable_home_is_reported_once(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("CARCANET_HOME", str(home / "file"))
    file = SettingsFile()
    assert ("could not be saved" in file.save()[0], file.save()) == (True, None)


def stored(home, **changes):
    (home / "settings.json").write_text(json.dumps({**VERSION_1, **changes}))
    return SettingsFile()


def test_the_default_set_up_is_the_rules_own():
    assert Settings().setup == make_setup().to_data()


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("colour", "Red", "red"),
        ("colour", " ＢＬＵＥ ", "blue"),
        ("colour", "紅色", "red"),
        ("colour", None, ""),
        ("language", "zh-tw", "zh_TW"),
        ("language", "English", "en"),
        ("language", "简体中文", "zh_CN"),
        ("language", "de-AT", "de"),
        ("language", "zh_HK.UTF-8", "zh_TW"),
        ("language", "zh-Hans-HK", "zh_CN"),
        ("colour", "紅", "red"),
        ("colour", "Grün", "green"),
        ("sound", "nein", False),
        ("tips", "否", False),
        ("theme", "Light", "light"),
        ("tips", "False", False),
        ("animations", 1, True),
        ("name", 7, "7"),
        (
            "setup",
            {"expansions": "Inns，河流", "preset": "House", "switches": {"Farmers": False}},
            {"expansions": ["inns", "river"], "preset": "house", "switches": {"farmers": "off"}},
        ),
    ],
)
def test_what_is_plain_is_forgiven(home, name, typed, value):
    file = stored(home, **{name: typed})
    assert (file.complaint, {"version": 1, **vars(file.values)}) == (None, {**CURRENT, name: value})


def test_a_file_written_by_hand_needs_no_version(home):
    (home / "settings.json").write_text('{"Color": "green", "name": ",}"\n}')
    assert SettingsFile().values == Settings(colour="green", name=",}")


@pytest.mark.parametrize(("system", "meant"), [("zh_CN", "zh_CN"), ("zh_TW", "zh_TW"), ("de", "zh_TW")])
def test_zh_is_the_system_s_chinese_or_else_traditional(home, monkeypatch, system, meant):
    monkeypatch.setattr("gui.window.settings.values.system_language", lambda: system)
    assert stored(home, language="zh").values.language == meant


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"tips": true,\n"name": "小明"}'.encode("gbk"), "line 2 is not UTF-8"),
        ('{"tips": true,\n"name": "阿安"}'.encode("cp950"), "line 2 is not UTF-8"),
        ('{"tips": true,\n\n"name": "Zoë"}'.encode("cp1252"), "line 3 is not UTF-8"),
        (b'{"name": "Bo",\n"tips": True}', "it is not JSON at line 2, column 9: Expecting value"),
        (b'{"name": "Bo",\n// mine\n"tips": true}', "it is not JSON at line 2, column 1"),
        (b'{"name": "Bo",}', "it is not JSON at line 1, column 1"),
        ('{"name"："Bo"}'.encode(), "it is not JSON at line 1, column 8: Expecting ':' delimiter"),
    ],
    ids=["gbk", "cp950", "cp1252", "True", "comment", "last comma", "full-width"],
)
def test_a_file_that_is_not_json_is_kept_and_the_line_and_cause_are_named(home, content, cause):
    (home / "settings.json").write_bytes(content)
    file = SettingsFile()
    assert str(file.complaint[1]["reason"]).startswith(cause)
    assert (file.complaint[1]["path"].read_bytes(), file.values) == (content, Settings())


@pytest.mark.parametrize("release", ["51af404", "a98795c"])
def test_what_a_release_wrote_opens_whole(home, release):
    written = (STORED / f"settings-{release}.json").read_bytes()
    (home / "settings.json").write_bytes(written)
    file = SettingsFile()
    assert (file.complaint, file.save(), file.values.name) == (None, None, "小明")
    assert file.values.last_setup == make_setup(["inns", "river"], "published", {"farmers": "off"})
    assert json.loads(written).items() <= json.loads(file.path.read_bytes()).items()


def test_a_set_up_that_a_release_saved_can_be_chosen(home, open_window):
    (home / "settings.json").write_bytes((STORED / "settings-a98795c.json").read_bytes())
    window = open_window()
    click(window.page.local)
    setups = showing(window, LobbyScreen).length.setups
    setups.activated.emit(setups.findText("週五"))
    saved = make_setup(["dragon", "messages", "tower"], "house", {"hints": "off"}, tiles=60)
    until(lambda: window.table.setup == saved)
    until(lambda: setups.currentText() == "週五")


def test_wrong_values_cost_only_themselves_and_the_choices_are_named(home, guest):
    setup = {**VERSION_1["setup"], "expansions": ["inns", "投石機", "river"]}
    typed = json.dumps({**VERSION_1, "colour": "pink", "theme": ["dark"], "setup": setup})
    (home / "settings.json").write_text(typed)
    window = MainWindow(guest, LOOPBACK)
    assert {"version": 1, **vars(window.settings)} == {**CURRENT, "colour": "", "theme": ""}
    for words in (
        '"colour" cannot be "pink". Allowed: red, blue, green, yellow, black, purple.',
        '"theme" cannot be ["dark"]. Allowed: light, dark.',
        '"expansions" cannot be "投石機". Allowed: inns, traders,',
    ):
        assert words in window.notice.text()
    assert ((home / "settings.damaged-1.json").read_text(), SettingsFile().complaint) == (typed, None)
    window.close()


@pytest.fixture
def scanner(monkeypatch):
    """Holds settings.json against a method of `Path` for so many calls, as only Windows lets a program."""
    monkeypatch.setattr("time.sleep", lambda seconds: None)

    def hold(method, calls):
        left, real = [calls], getattr(Path, method)

        def held(path, *arguments, **more):
            if left[0] and "settings.json" in (path.name, getattr(arguments[0], "name", "")):
                left[0] -= 1
                raise PermissionError(errno.EACCES, "Access is denied")
            return real(path, *arguments, **more)

        monkeypatch.setattr(Path, method, held)

    return hold


@pytest.mark.parametrize(("calls", "complaints"), [(2, 0), (12, 1)])
def test_saving_outlasts_a_scanner(home, scanner, calls, complaints):
    file = stored(home)
    scanner("replace", calls)
    file.values.name = "Bea"
    assert sum(file.save() is not None for _ in range(3)) == complaints
    assert (SettingsFile().values.name, [path.name for path in home.iterdir()]) == ("Bea", ["settings.json"])


def test_a_file_that_was_held_at_launch_is_neither_lost_nor_given_up(home, scanner):
    stored(home)
    scanner("open", 5)
    file = SettingsFile()
    assert "could not be read" in file.complaint[0]
    file.values.theme = "light"
    assert file.save() is None
    assert json.loads(file.path.read_bytes()) == {**CURRENT, "theme": "light"}


def test_a_saved_set_up_that_cannot_be_read_is_kept_and_listed_with_the_reason(open_window):
    saved = {"Friday": {**VERSION_1["setup"], "revision": "2"}}
    window = open_window(setups=saved)
    click(window.page.local)
    setups = showing(window, LobbyScreen).length.setups
    last = until(lambda: setups.model().item(setups.count() - 1))
    assert last.text() == "Friday cannot be used: a set-up's revision must be a number from 1 up"
    assert (last.isEnabled(), SettingsFile().values.setups) == (False, saved)
