"""Dataclasses to and from CBOR arrays, checked field by field against their annotations."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from protocol.limits import MAX_CHAT_CHARS, MAX_COUNT, MAX_DETAIL_CHARS, MAX_MOVE_CHARS, MAX_NAME_CHARS
from protocol.wire.codec import Malformed
from protocol.wire.text import is_plain

T = TypeVar("T")
_Reader = Callable[[Any], Any]
# Marks a last field that stored games may lack. At its default it is left out, so their signatures hold.
ADDED = {"added": True}


def sized(least: int, most: int) -> Callable[[Any], bool]:
    return lambda value: least <= len(value) <= most


def between(least: int, most: int) -> Callable[[int], bool]:
    return lambda value: least <= value <= most


Count = Annotated[int, between(0, MAX_COUNT)]
Port = Annotated[int, between(0, 65535)]
GameId = Annotated[bytes, sized(16, 16)]
Salt = Annotated[bytes, sized(16, 16)]
Key = Annotated[bytes, sized(32, 32)]
Hash = Annotated[bytes, sized(32, 32)]
Signature = Annotated[bytes, sized(64, 64)]
Fingerprint = Annotated[bytes, sized(0, 64)]
Name = Annotated[str, sized(1, MAX_NAME_CHARS), is_plain]
MoveText = Annotated[str, sized(1, MAX_MOVE_CHARS), is_plain]
Detail = Annotated[str, sized(0, MAX_DETAIL_CHARS), is_plain]
ChatText = Annotated[str, sized(1, MAX_CHAT_CHARS), is_plain]


class _Mismatch(Exception):
    pass


def pack(value: Any) -> Any:
    """A dataclass becomes the array of its fields, in order."""
    if type(value) in (bytes, int, str):
        return value
    if isinstance(value, (tuple, list)):
        return [pack(item) for item in value]
    if value is not None and is_dataclass(value):
        packed = [pack(getattr(value, name)) for name, _ in _readers(value.__class__)]
        for name, default in reversed(_added(value.__class__)):
            if getattr(value, name) != default:
                break
            packed.pop()
        return packed
    return value


def unpack(kind: type[T], data: object, *, allow_extra: bool = False) -> T:
    """The reverse of `pack`, for untrusted data."""
    readers = _readers(kind)  # type: ignore[arg-type]
    least = len(readers) - len(_added(kind))  # type: ignore[arg-type]
    if type(data) is not list or len(data) < least or (len(data) > len(readers) and not allow_extra):
        raise Malformed(f"the wrong number of fields in {kind.__name__}")
    values = []
    for (name, read), item in zip(readers, data, strict=False):
        try:
            values.append(read(item))
        except _Mismatch:
            raise Malformed(f"a bad {name} in {kind.__name__}") from None
    return kind(*values)


@cache
def _readers(kind: Any) -> list[tuple[str, _Reader]]:
    hints = get_type_hints(kind, include_extras=True)
    return [(each.name, _reader(hints[each.name])) for each in fields(kind)]


@cache
def _added(kind: Any) -> list[tuple[str, object]]:
    return [(each.name, each.default) for each in fields(kind) if each.metadata == ADDED]


def _reader(hint: Any) -> _Reader:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner = _reader(arguments[0])
        return lambda data: _checked(inner(data), arguments[1:])
    if origin in (Union, UnionType):
        options = [_reader(option) for option in arguments if option is not NoneType]
        return lambda data: None if data is None and NoneType in arguments else _first_of(options, data)
    if origin is tuple:
        inner = _reader(arguments[0])
        return lambda data: tuple(map(inner, _exactly(list, data)))
    if isinstance(hint, type) and is_dataclass(hint):
        return lambda data: unpack(hint, data)
    return lambda data: _exactly(origin or hint, data)


def _first_of(options: list[_Reader], data: object) -> Any:
    for read in options[:-1]:
        with suppress(Malformed):
            return read(data)
    return options[-1](data)


def _exactly(kind: type, data: object) -> Any:
    # Not isinstance: a bool is not an int here.
    if type(data) is not kind:
        raise _Mismatch
    return data


def _checked(value: object, checks: tuple[Callable[[Any], bool], ...]) -> object:
    if not all(check(value) for check in checks):
        raise _Mismatch
    return value
