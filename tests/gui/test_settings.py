import json

import pytest

from gui.screens.lobby import LobbyScreen
from gui.screens.start import StartScreen
from gui.settings import MAX_SETTINGS_BYTES, Settings, SettingsFile
from gui.theme import DARK, theme
from gui.window import MainWindow
from tests.gui.hands import LOOPBACK, click, showing, until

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole_and_unknown_settings_survive(home, encoding):
    stored = {**VERSION_1, "mine": [1]}
    (home / "settings.json").write_text(json.dumps(stored, ensure_ascii=False), encoding)
    file = SettingsFile()
    assert (file.complaint, file.save()) == (None, None)
    assert json.loads(file.path.read_bytes()) == stored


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
        b'{"name": "no version"}',
        b'{"version": 1, "colour": "pink"}',
        b'{"version": 1, "animations": 1}',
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
