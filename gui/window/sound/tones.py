"""Every sound, made from a few struck notes."""

from array import array
from enum import Enum, auto
from functools import cache
from math import exp, sin, tau
from typing import NamedTuple

SAMPLE_RATE = 22_050
FULL_SCALE = 32_767
# A note that starts or stops at once clicks.
_EDGE_SECONDS = 0.003
# A note has died away to under a hundredth by its end.
_DECAY = 5.0

# Each overtone's pitch and strength, as shares of the note's.
Timbre = tuple[tuple[float, float], ...]
_BELL: Timbre = ((1, 0.75), (2, 0.18), (3, 0.07))
_WOOD: Timbre = ((1, 0.55), (2.3, 0.3), (4.1, 0.15))
_PURE: Timbre = ((1, 1),)


class Sound(Enum):
    TILE = auto()
    SCORE = auto()
    TURN = auto()
    TICK = auto()
    NUDGE = auto()
    CHAT = auto()
    WIN = auto()


class _Note(NamedTuple):
    start: float
    seconds: float
    hertz: float
    loudness: float
    timbre: Timbre


_NOTES = {
    Sound.TILE: [_Note(0, 0.09, 240, 0.4, _WOOD)],
    Sound.SCORE: [_Note(0.06 * n, 0.25, hertz, 0.16, _BELL) for n, hertz in enumerate((1047, 1319, 1568))],
    Sound.TURN: [_Note(0, 0.35, 523, 0.3, _BELL), _Note(0.14, 0.55, 784, 0.3, _BELL)],
    Sound.TICK: [_Note(0, 0.05, 1200, 0.3, _WOOD)],
    Sound.NUDGE: [_Note(0.13 * n, 0.12, 330, 0.55, _WOOD) for n in range(3)],
    Sound.CHAT: [_Note(0, 0.07, 660, 0.2, _PURE), _Note(0.06, 0.12, 990, 0.16, _PURE)],
    Sound.WIN: [
        *(_Note(0.12 * n, 0.2, hertz, 0.22, _BELL) for n, hertz in enumerate((392, 523, 659))),
        *(_Note(0.36, 0.6, hertz, 0.14, _BELL) for hertz in (523, 659, 784, 1047)),
    ],
}


@cache
def samples(sound: Sound) -> "array[int]":
    """Mono, at SAMPLE_RATE. Do not change them."""
    notes = _NOTES[sound]
    wave = [0.0] * (round(max(note.start + note.seconds for note in notes) * SAMPLE_RATE) + 1)
    for note in notes:
        first = int(note.start * SAMPLE_RATE)
        for number in range(int(note.seconds * SAMPLE_RATE)):
            at = number / SAMPLE_RATE
            edge = min(1, at / _EDGE_SECONDS, (note.seconds - at) / _EDGE_SECONDS)
            tone = sum(strength * sin(tau * note.hertz * pitch * at) for pitch, strength in note.timbre)
            wave[first + number] += note.loudness * edge * exp(-_DECAY * at / note.seconds) * tone
    return array("h", (round(FULL_SCALE * value) for value in wave))
