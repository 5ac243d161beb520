"""The computer's sound device, if it has one and miniaudio is installed."""

import os
import sys
from array import array
from collections.abc import Callable, Generator
from contextlib import suppress
from functools import cache

from gui.window.sound.tones import SAMPLE_RATE

# Is sent the number of samples wanted, and answers with up to so many.
Stream = Generator["array[int]", int, None]
# Long enough to outlast a bot that holds the interpreter, and too short to be heard as a delay.
_BUFFER_MS = 50
# Not JACK, which complains on stderr, nor the null device, which would keep a thread busy for nothing.
_BACKENDS = ("WASAPI", "DSOUND", "WINMM", "COREAUDIO", "PULSEAUDIO", "ALSA")


def open_device(stream: Stream) -> Callable[[], None] | None:
    """Starts playing, and returns the way to stop; or None if there is nothing to play on. May be slow."""
    if os.environ.get("CARCANET_SILENT"):
        return None
    try:
        import miniaudio
    except (ImportError, OSError):
        return None
    _hush_alsa()
    try:
        device = miniaudio.PlaybackDevice(
            nchannels=1,
            sample_rate=SAMPLE_RATE,
            buffersize_msec=_BUFFER_MS,
            backends=[miniaudio.Backend[name] for name in _BACKENDS],
            app_name="Carcanet",
        )
    except miniaudio.MiniaudioError:
        return None
    close: Callable[[], None] = device.close
    try:
        device.start(stream)
    except miniaudio.MiniaudioError:
        close()
        return None
    return close


@cache
def _hush_alsa() -> object:
    """ALSA prints a page of errors when there is no card. The cache keeps its new handler alive."""
    if sys.platform == "linux":
        import ctypes

        with suppress(OSError, AttributeError):
            alsa, ignore = ctypes.CDLL("libasound.so.2"), ctypes.CFUNCTYPE(None)(lambda: None)
            alsa.snd_lib_error_set_handler(ignore)
            return alsa, ignore
    return None
