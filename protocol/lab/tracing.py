"""Following a game's own code line by line, to find the line at which two runs of one move part."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypedDict
from zlib import crc32

from protocol.lab.fields import ORDER, TooLarge, fields_of
from protocol.lab.own_code import OwnCode, Place

# Fields read in all. Each line costs a look at the whole state, so a long move is followed only so far.
_MAX_FIELDS_READ = 1_000_000
# They are part of the line that they stand on.
_INLINE = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>", "<module>")

_Tracer = Callable[[FrameType, str, Any], Any]


class Step(TypedDict):
    """One line that ran."""

    place: Place
    # Hashes of its function's variables. The second covers what it returned, too.
    before: int
    after: int
    calls: list["Call"]


class Call(TypedDict):
    # Of the function's definition.
    place: Place
    steps: list[Step]
    # Hashes of the arguments as they came in, and of them and the result as it returned.
    given: int
    left: int


@contextmanager
def _tracing(tracer: _Tracer) -> Iterator[None]:
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(None)


def _is_followed(frame: FrameType, own: OwnCode) -> bool:
    return own.has(frame.f_code.co_filename) and frame.f_code.co_name not in _INLINE


class Recorder:
    def __init__(self, own: OwnCode, ignore: Collection[str]) -> None:
        self.calls: list[Call] = []
        self._own, self._ignore, self._read = own, ignore, 0
        self._open: list[Call] = []

    def run(self, action: Callable[[], Any]) -> Any:
        with _tracing(self._enter):
            return action()

    def _hash(self, value: object) -> int:
        if self._read > _MAX_FIELDS_READ:
            return 0
        try:
            fields = fields_of(value, self._ignore)
        except TooLarge:
            self._read += _MAX_FIELDS_READ
            return 0
        self._read += len(fields) + 10
        return crc32(ascii(sorted(each for each in fields.items() if not each[0].endswith(ORDER))).encode())

    def _enter(self, frame: FrameType, _: str, __: object) -> _Tracer | None:
        if self._read > _MAX_FIELDS_READ or not _is_followed(frame, self._own):
            return None
        arguments = list(frame.f_locals.values())
        code = frame.f_code
        call = Call(
            place=(code.co_filename, code.co_firstlineno), steps=[], given=self._hash(arguments), left=0
        )
        caller = self._open[-1]["steps"] if self._open else None
        (caller[-1]["calls"] if caller else self.calls).append(call)
        self._open.append(call)

        def follow(frame: FrameType, event: str, result: object) -> _Tracer:
            if event == "exception" or (event == "line" and self._read > _MAX_FIELDS_READ):
                return follow
            now = self._hash([sorted(frame.f_locals.items()), result])
            if call["steps"]:
                call["steps"][-1]["after"] = now
            if event == "line":
                place = (frame.f_code.co_filename, frame.f_lineno)
                call["steps"].append(Step(place=place, before=now, after=now, calls=[]))
            else:
                self._open.pop()["left"] = self._hash([arguments, result])
            return follow

        return follow


def where_they_part(ones: list[Call], others: list[Call], *, asserts: bool = False) -> Place | None:
    """A call that ends alike in both is passed over, however it got there: a sound cache is no cause.

    With `asserts`, the second run leaves lines out, and only those that do something count.
    """
    # If they come in unlike, as through a default argument, there is only the function to name.
    given = (one["place"] for one, other in zip(ones, others, strict=False) if one["given"] != other["given"])
    return _among(ones, others, asserts) or next(given, None)


def _among(ones: list[Call], others: list[Call], asserts: bool) -> Place | None:
    for one, other in zip(ones, others, strict=False):
        if one["given"] != other["given"]:
            return None
        if one["left"] != other["left"]:
            return _within(one["steps"], other["steps"], asserts)
    return None


def _within(ones: list[Step], others: list[Step], asserts: bool) -> Place | None:
    if asserts:
        kept = [step["place"] for step in others]
        ones = [step for step in ones if step["place"] in kept or step["before"] != step["after"]]
    last = None
    for one, other in zip(ones, others, strict=False):
        if one["place"] != other["place"]:
            # The line before chose between them.
            return one["place"] if asserts else last
        inner = _among(one["calls"], other["calls"], asserts)
        if inner or one["after"] != other["after"]:
            return inner or one["place"]
        last = one["place"]
    return last


def first_write(action: Callable[[], object], state: Callable[[], object], own: OwnCode) -> Place | None:
    """The line of the game's that first changes `state()` for good, while `action` runs."""
    before, found, lines = state(), list[Place](), list[Place]()
    budget = _MAX_FIELDS_READ // (len(repr(before)) // 20 + 10)

    def follow(frame: FrameType, event: str, _: object) -> _Tracer | None:
        nonlocal budget
        if budget < 0 or not _is_followed(frame, own):
            return None
        budget -= 1
        if state() == before:
            found.clear()
        elif lines and not found:
            found.append(lines[-1])
        place = (frame.f_code.co_filename, frame.f_lineno)
        if event == "call":
            lines.append(place)
        elif event == "return":
            lines.pop()
        else:
            lines[-1] = place
        return follow

    with _tracing(follow):
        action()
    return found[0] if found else None
