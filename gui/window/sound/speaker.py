"""Plays sounds from a thread that exists, and holds the device, only while there are some."""

import atexit
import threading
import time
from array import array
from collections import deque
from collections.abc import Callable, Sequence

from gui.window.sound.device import Stream, open_device
from gui.window.sound.tones import FULL_SCALE, SAMPLE_RATE, Sound, samples

# An open device uses the CPU even for silence. This outlasts the longest run of sounds, and a clock's tick.
_IDLE_SECONDS = 3.0
# Headphones may be plugged in later.
_RETRY_SECONDS = 30.0
# Sounds that are due together are told apart by this.
_STAGGER_SECONDS = 0.18
# While a slow device opens, only the latest sounds are kept.
_MAX_WAITING = 2
_CLOSING_SECONDS = 1.0


class Speaker:
    def __init__(
        self,
        open_device: Callable[[Stream], Callable[[], None] | None] = open_device,
        idle_seconds: float = _IDLE_SECONDS,
    ) -> None:
        self._open_device, self._idle_seconds = open_device, idle_seconds
        self._changed = threading.Condition()
        self._waiting: deque[Sequence[Sound]] = deque(maxlen=_MAX_WAITING)
        self._mix = array("h")
        self._thread: threading.Thread | None = None
        self._retry_at = 0.0
        self._closed = False

    @property
    def busy(self) -> bool:
        return self._thread is not None

    def play(self, sounds: Sequence[Sound]) -> None:
        """One after another, over whatever is sounding. Returns at once."""
        with self._changed:
            if self._closed or time.monotonic() < self._retry_at:
                return
            self._waiting.append(sounds)
            self._changed.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
                self._thread.start()

    def _run(self) -> None:
        # A device that still calls into Python while that shuts down would crash it.
        atexit.register(self._finish)
        stream = self._stream()
        next(stream)
        if close := self._open_device(stream):
            while sounds := self._next():
                for number, sound in enumerate(sounds):
                    self._add(samples(sound), int(number * _STAGGER_SECONDS * SAMPLE_RATE))
            close()
        atexit.unregister(self._finish)
        with self._changed:
            self._thread, self._mix = None, array("h")
            if not close:
                self._retry_at = time.monotonic() + _RETRY_SECONDS
                self._waiting.clear()
            elif self._waiting:
                # It came while the device was closing.
                self.play(self._waiting.pop())

    def _next(self) -> Sequence[Sound]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed, self._idle_seconds)
            return self._waiting.popleft() if self._waiting and not self._closed else ()

    def _add(self, sound: "array[int]", start: int) -> None:
        with self._changed:
            mix = self._mix
            mix.frombytes(bytes(mix.itemsize * max(0, start - len(mix))))
            both = [
                max(-FULL_SCALE, min(FULL_SCALE, old + new))
                for old, new in zip(mix[start:], sound, strict=False)
            ]
            mix[start : start + len(sound)] = array("h", both) + sound[len(both) :]

    def _stream(self) -> Stream:
        part = array("h")
        while True:
            wanted = yield part
            with self._changed:
                part, self._mix = self._mix[:wanted], self._mix[wanted:]

    def _finish(self) -> None:
        with self._changed:
            self._closed, thread = True, self._thread
            self._changed.notify()
        if thread:
            thread.join(_CLOSING_SECONDS)
