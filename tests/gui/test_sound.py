import os
import subprocess
import sys
import time
from array import array
from itertools import count
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest

from carcanet.engine.awards import Award, Reason
from carcanet.engine.events import Laid, Scored
from carcanet.table import ChatLine, GestureView, SeatView, Turn
from gui.window.play.screen import PlayScreen
from gui.window.settings.file import Settings, SettingsFile
from gui.window.sound import device
from gui.window.sound.cues import Cues
from gui.window.sound.speaker import Speaker
from gui.window.sound.tones import FULL_SCALE, SAMPLE_RATE, Sound, samples
from tests.gui.hands import Mouse, local_table, settle, showing, until

ANN, BO = SeatView(0, "Ann", "red", None, True, True), SeatView(1, "Bo", "blue", None, False, True)
TILE = Turn(1, None, (Laid(1, None, (0, 1), 0),))
SCORE = Turn(1, None, (Scored(Award(1, "road", (Reason("tiles", 2, 1),))),))


def said(*lines, count=0):
    return SimpleNamespace(lines=lines, count=count)


class Scripted:
    """A table that says what it is told to, in the middle of Bo's turn."""

    def __init__(self):
        self.game, self.seats, self.deciding_seat, self.my_turn = object(), (ANN, BO), BO, False
        self.history, self.history_version, self.drawing_seat = [TILE, SCORE], 0, None
        self.chat, self.phones = said(), SimpleNamespace(at=lambda seat: None)
        self.evening = SimpleNamespace(nudge=GestureView(), clock=None, bank=None, time_left=None)
        self._heard, self._owner = [], QObject()
        self.cues = Cues(self._owner, self, Settings(), SimpleNamespace(play=self._heard.extend))
        self.cues.now = count(step=10).__next__

    def after(self, **changes):
        vars(self).update(changes)
        self.cues.refresh()
        heard, self._heard[:] = self._heard[:], []
        return heard


@pytest.fixture
def table(qapp):
    return Scripted()


@pytest.mark.parametrize("sound", Sound)
def test_each_sound_is_short_audible_and_without_clicks(sound):
    wave = samples(sound)
    assert len(wave) < SAMPLE_RATE
    assert FULL_SCALE / 10 < max(map(abs, wave)) < FULL_SCALE * 0.7
    assert abs(wave[0]) + abs(wave[-1]) < 20


def test_live_moves_sound_and_old_ones_do_not(table):
    assert table.after() == []
    assert table.after(history=[TILE, SCORE] * 2) == [Sound.TILE, Sound.SCORE]
    assert table.after(history=[TILE, SCORE] * 9) == []
    assert table.after(history=[TILE, SCORE] * 10, history_version=1) == []
    assert table.after(my_turn=True, deciding_seat=ANN) == [Sound.TURN]
    assert table.after() == []
    assert table.after(history=[*table.history, TILE]) == [Sound.TILE, Sound.TURN]


def test_a_score_that_a_draw_brings_sounds_and_a_die_begins_no_new_turn(table):
    table.after(my_turn=True, deciding_seat=ANN)
    flight = Turn(0, None, (Laid(0, None, (0, 2), 0),))
    waiting = {"my_turn": False, "deciding_seat": None, "drawing_seat": BO}
    assert table.after(history=[TILE, SCORE, flight], **waiting) == [Sound.TILE]
    landed = Turn(0, None, (*flight.events, *SCORE.events))
    going_on = {"my_turn": True, "deciding_seat": ANN, "drawing_seat": None}
    assert table.after(history=[TILE, SCORE, landed], **going_on) == [Sound.SCORE]


def test_a_nudge_is_for_whoever_must_move(table):
    table.evening.nudge = GestureView(1, "Cy")
    assert table.after() == []
    table.after(my_turn=True, deciding_seat=ANN)
    table.evening.nudge = GestureView(2, "Ann", mine=True)
    assert table.after() == []
    table.evening.nudge = GestureView(3, "Bo")
    assert table.after() == [Sound.NUDGE]


def test_only_the_others_chat_sounds_and_a_flood_sounds_once(table):
    assert table.after(chat=said(ChatLine("Ann", "red", "hi"), count=1)) == []
    table.cues.now = lambda: 100.0
    heard = [table.after(chat=said(ChatLine("Bo", "blue", "hi"), count=n)) for n in (2, 3, 4)]
    assert heard == [[Sound.CHAT], [], []]


def test_the_clock_is_watched_only_in_our_turn_and_ticks_at_its_end(table):
    table.evening.clock = 30
    table.after()
    assert not table.cues.clock.isActive()
    table.after(my_turn=True, deciding_seat=ANN)
    assert table.cues.clock.isActive()
    for tenths in range(80, -5, -1):
        table.evening.time_left = tenths / 10
        table.cues.clock.timeout.emit()
    assert table.after(my_turn=False) == [Sound.TICK] * 5
    assert not table.cues.clock.isActive()


def test_the_window_sounds_a_turn_until_it_is_muted(open_window, monkeypatch):
    heard = []
    monkeypatch.setattr(Speaker, "play", lambda _, sounds: heard.extend(sounds))
    window = open_window(table=local_table())
    showing(window, PlayScreen)
    Mouse(window).take_turn()
    until(lambda: Sound.TILE in heard)
    assert heard[0] is Sound.TURN
    QTest.keyClick(window, Qt.Key.Key_F4)
    until(lambda: not SettingsFile().values.sound)
    heard.clear()
    window._cues.now = count(time.monotonic() + 10, 10).__next__
    Mouse(window).take_turn()
    settle()
    assert heard == []


def test_the_speaker_mixes_and_then_lets_the_device_go(qapp):
    heard = array("h")

    def open_device(stream):
        return lambda: heard.extend(stream.send(100) + stream.send(SAMPLE_RATE))

    speaker = Speaker(open_device, idle_seconds=0)
    speaker.play([Sound.TURN, Sound.TICK])
    until(lambda: not speaker.busy)
    turn, tick = samples(Sound.TURN), samples(Sound.TICK)
    start = int(0.18 * SAMPLE_RATE)
    added = [mixed - alone for mixed, alone in zip(heard, turn, strict=True)]
    assert added == [0] * start + list(tick) + [0] * (len(turn) - start - len(tick))


def test_a_missing_device_is_not_looked_for_at_every_sound(qapp):
    tries = []
    speaker = Speaker(tries.append)
    for _ in range(3):
        speaker.play([Sound.TILE])
        until(lambda: not speaker.busy)
    assert len(tries) == 1


def test_without_miniaudio_there_is_no_device(monkeypatch):
    monkeypatch.delenv("CARCANET_SILENT")
    monkeypatch.setitem(sys.modules, "miniaudio", None)
    assert device.open_device(None) is None


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA")
def test_alsa_says_nothing_when_it_has_no_device(tmp_path):
    (tmp_path / "empty.conf").touch()
    program = "from gui.window.sound import device as d; d._BACKENDS = ['ALSA']; print(d.open_device(None))"
    environment = {**os.environ, "CARCANET_SILENT": "", "ALSA_CONFIG_PATH": str(tmp_path / "empty.conf")}
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("None\n", "")
