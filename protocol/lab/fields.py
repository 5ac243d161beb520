"""An object's whole state as named texts, so that two processes' can be compared field by field.

It reads what pickle would. Where things are in memory, and the order of a set, are left out.
"""

import sys
from collections import OrderedDict, deque
from collections.abc import Collection, Iterable, Mapping, Set
from enum import Enum
from random import Random
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType, ModuleType
from zlib import crc32

MAX_FIELDS = 500_000
# Ends the name of a field that holds the order of a dict's keys, which may well never matter.
ORDER = " (order)"
# Begins the value of a field that is a container with nothing in it.
EMPTY = "an empty "
_PLAIN = (type(None), int, float, complex, str, bytes, bytearray, range, Enum)
_NAMED = (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)
# Of a key, in a field's name. A longer one is cut, and told from others by a hash.
_MAX_KEY_CHARS = 60

_Parts = list[tuple[str, object]]


class _Listing(str):
    """A field that is already text."""

    def __repr__(self) -> str:
        return str(self)


class TooLarge(Exception):
    pass


def fields_of(value: object, ignore: Collection[str] = ()) -> dict[str, str]:
    """Such as {"scores[1]": "12"}. Attributes named in `ignore` are left out. Raises TooLarge."""
    return _Walk(ignore).fields_of(value)


class _Walk:
    def __init__(self, ignore: Collection[str]) -> None:
        self._ignore = ignore
        # By id, each with the object itself, so that no later one can get that id.
        self._keys: dict[int, tuple[str, object]] = {}

    def fields_of(self, root: object, *, deep: bool = True) -> dict[str, str]:
        """Breadth first, so that an object is named by its shortest path."""
        fields: dict[str, str] = {}
        paths: dict[int, tuple[str, object]] = {}
        waiting = deque([("", root)])
        while waiting:
            path, value = waiting.popleft()
            if isinstance(value, _PLAIN):
                fields[path] = repr(value)
                continue
            # Whether two equal values are one object or two makes no difference, unless they can change.
            kind, changes = type(value), _can_change(value)
            if isinstance(value, _NAMED):
                fields[path] = getattr(value, "__qualname__", value.__name__)
            elif known := paths.get(id(value)):
                fields[path] = f"the same object as {known[0] or 'the match'}"
            elif (
                not deep
                and changes
                and value is not root
                and not isinstance(value, list | dict | set | deque)
            ):
                fields[path] = kind.__name__
            elif len(fields) + len(waiting) > MAX_FIELDS:
                raise TooLarge(f"over {MAX_FIELDS} fields, at {path[:80]}")
            else:
                if changes:
                    paths[id(value)] = (path, value)
                parts = self._parts(value)
                if not parts:
                    fields[path] = f"{EMPTY}{kind.__name__}"
                waiting += ((path + step if path else step.lstrip("."), part) for step, part in parts)
        return fields

    def _parts(self, value: object) -> _Parts:
        own = self._attributes(getattr(value, "__dict__", None))
        if isinstance(value, Set):
            members = sorted(((self._text(each), each) for each in value), key=lambda member: member[0])
            return [
                ("", _Listing(f"{{{', '.join(text for text, _ in members)}}}")),
                *self._objects(members),
                *own,
            ]
        if isinstance(value, Mapping):
            keys = [(self._text(key), key) for key in value]
            order = (
                ".order" if isinstance(value, OrderedDict) else ORDER,
                _Listing(", ".join(text for text, _ in keys)),
            )
            keys.sort(key=lambda key: key[0])
            items: _Parts = [(f"[{text}]", value[key]) for text, key in keys]
            return [*items, *self._objects(keys), *own, *([order] if len(keys) > 1 else [])]
        if isinstance(value, Random) and type(value).getstate is Random.getstate:
            # Its 625 numbers would hide every other field.
            return [("", _Listing(f"a Random in state {crc32(repr(value.getstate()).encode()):08x}"))]
        own_way = type(value).__reduce__ is not object.__reduce__ and not isinstance(value, deque)
        if isinstance(value, tuple | list | deque) and not own_way:
            names = getattr(value, "_fields", None)
            return [(f".{names[at]}" if names else f"[{at}]", item) for at, item in enumerate(value)] + own
        if isinstance(value, GeneratorType):
            frame = value.gi_frame
            return self._attributes({**frame.f_locals, "line": frame.f_lineno} if frame else {})
        try:
            if not own_way and type(value).__reduce_ex__ is object.__reduce_ex__:
                return self._attributes(value.__getstate__())
            if isinstance(recipe := value.__reduce_ex__(2), str):
                return [(".name", recipe)]
        except Exception:
            # Something of the system's, such as a lock or a file.
            return []
        arguments: _Parts = [(f"[{at}]", item) for at, item in enumerate(recipe[1])]
        return arguments + self._attributes(recipe[2] if len(recipe) > 2 else None)

    def _objects(self, keys: Iterable[tuple[str, object]]) -> _Parts:
        """Keys and members that can change have a state beyond what tells them apart."""
        return [(f"{{{text}}}", key) for text, key in keys if _can_change(key)]

    def _attributes(self, state: object) -> _Parts:
        match state:
            case None:
                return []
            case (dict() | None as first, dict() as slots):
                state = {**(first or {}), **slots}
        if not isinstance(state, dict):
            return [(".state", state)]
        return [(f".{name}", state[name]) for name in sorted(state, key=str) if name not in self._ignore]

    def _text(self, value: object) -> str:
        """A dict's key or a set's member, in a form that is the same in every process, unlike a repr."""
        if isinstance(value, _PLAIN):
            return repr(value)
        if isinstance(value, Set):
            return f"{{{', '.join(sorted(map(self._text, value)))}}}"
        if isinstance(value, tuple):
            return f"({', '.join(map(self._text, value))})"
        if id(value) not in self._keys:
            name = type(value).__name__
            # For now, in case it leads back to itself.
            self._keys[id(value)] = (name, value)
            fields = self.fields_of(value, deep=False)
            text = ", ".join(f"{path}={each}" for path, each in fields.items() if not path.endswith(ORDER))
            if len(text) > _MAX_KEY_CHARS:
                text = f"{text[:_MAX_KEY_CHARS]}... {crc32(text.encode(errors='replace')):08x}"
            self._keys[id(value)] = (f"{name}({text})", value)
        return self._keys[id(value)][0]


def _can_change(value: object) -> bool:
    if isinstance(value, (*_PLAIN, *_NAMED, tuple, frozenset)):
        return False
    # Only a class of the game's own: dates, fractions and the like are values.
    kind = type(value)
    if kind.__module__ in sys.stdlib_module_names and kind.__hash__ not in (None, object.__hash__):
        return False
    return not getattr(getattr(value, "__dataclass_params__", None), "frozen", False)
