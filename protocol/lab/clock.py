"""A made-up clock in place of Python's own, for a process that replays a game.

Written here rather than taken from a library, because it must run on any Python, with nothing installed.
"""

import copyreg
import datetime
import time
from collections.abc import Callable
from typing import Any

_IN_SECONDS = ("time", "monotonic", "perf_counter", "process_time", "thread_time")


class MadeUpClock:
    def __init__(self, start: float, step: float, note: Callable[[], bool]) -> None:
        """`note` is called at each reading, and tells whether it is the game's."""
        self._start, self._step, self._note = start, step, note
        # Counted apart, so that what is logged does not move the game's clock.
        self._readings = {True: 0, False: 0}

    def reset(self) -> None:
        self._readings[True] = 0

    def read(self) -> float:
        whose = self._note()
        self._readings[whose] += 1
        return self._start + self._step * self._readings[whose]

    def _with_default(self, convert: Callable[[float], object]) -> Callable[..., object]:
        return lambda at=None: convert(self.read() if at is None else at)

    def install(self) -> None:
        """For good, and before the game is imported, which may take the functions by name."""
        read = self.read
        for name in _IN_SECONDS:
            setattr(time, name, read)
            setattr(time, f"{name}_ns", lambda: int(read() * 1e9))
        for name in ("localtime", "gmtime", "ctime"):
            setattr(time, name, self._with_default(getattr(time, name)))
        strftime = time.strftime
        setattr(time, "strftime", lambda form, at=None: strftime(form, at or time.localtime()))  # noqa: B010

        class StandsIn(type):
            def __instancecheck__(cls, value: object) -> bool:
                return type.__instancecheck__(cls.__bases__[0] if cls in (Date, DateTime) else cls, value)

        class Date(datetime.date, metaclass=StandsIn):
            @classmethod
            def today(cls) -> Any:
                return cls.fromtimestamp(read())

        class DateTime(datetime.datetime, metaclass=StandsIn):
            @classmethod
            def now(cls, tz: datetime.tzinfo | None = None) -> Any:
                return cls.fromtimestamp(read(), tz)

            @classmethod
            def today(cls) -> Any:
                return cls.now()

            @classmethod
            def utcnow(cls) -> Any:
                return cls.now(datetime.UTC).replace(tzinfo=None)

        _take_place(datetime.date, Date)
        _take_place(datetime.datetime, DateTime)


def _take_place(real: Any, stand_in: Any) -> None:
    """Its values print and pickle as the real ones do, since a digest may be made of either."""
    name = real.__name__
    stand_in.__module__, stand_in.__name__, stand_in.__qualname__ = "datetime", name, name
    stand_in.__repr__ = lambda self: ("datetime." if type(self) is stand_in else "") + real.__repr__(self)
    # Such as `datetime.now().date()`, which is still of the real class.
    copyreg.pickle(real, lambda value: (stand_in, value.__reduce_ex__(4)[1]))
    setattr(datetime, name, stand_in)
