"""An object's whole state as named texts, so that two processes' can be compared field by field.

It reads what pickle would. The order of a set or a dict, and where things are in memory, are left out.
"""

from collections import deque
from collections.abc import Collection, Mapping, Set
from dataclasses import is_dataclass
from enum import Enum
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType, ModuleType

MAX_FIELDS = 500_000
MAX_DEPTH = 150
_PLAIN = (type(None), int, float, complex, str, bytes, bytearray, range, Enum)
_NAMED = (type, FunctionType, BuiltinFunctionType, MethodType, ModuleType)


class TooLarge(Exception):
    pass


def fields_of(value: object, ignore: Collection[str] = ()) -> dict[str, str]:
    """Such as {"scores[1]": "12"}. Attributes named in `ignore` are left out. Raises TooLarge."""
    walk = _Walk(ignore, {})
    walk.add(value, "", 0)
    return walk.fields


class _Walk:
    def __init__(self, ignore: Collection[str], keys: dict[int, tuple[str, object]]) -> None:
        self.fields: dict[str, str] = {}
        self._ignore = ignore
        # By id, each with the object itself, so that no later one can get that id.
        self._paths: dict[int, tuple[str, object]] = {}
        self._keys = keys

    def add(self, value: object, path: str, depth: int) -> None:
        if isinstance(value, _PLAIN):
            self.fields[path] = repr(value)
        elif isinstance(value, _NAMED):
            self.fields[path] = getattr(value, "__qualname__", value.__name__)
        elif known := self._paths.get(id(value)):
            self.fields[path] = f"the same object as {known[0] or 'the match'}"
        elif depth > MAX_DEPTH or len(self.fields) > MAX_FIELDS:
            raise TooLarge(f"over {MAX_FIELDS} fields or {MAX_DEPTH} levels, at {path[:80]}")
        elif isinstance(value, Set):
            self.fields[path] = self._text(value)
        else:
            kind = type(value)
            # Whether two equal values are one object or two makes no difference, unless they can change.
            if kind.__hash__ is None or kind.__eq__ is object.__eq__:
                self._paths[id(value)] = (path, value)
            parts = self._parts(value)
            if not parts:
                self.fields[path] = f"an empty {kind.__name__}"
            for step, part in parts:
                self.add(part, path + step if path else step.lstrip("."), depth + 1)

    def _parts(self, value: object) -> list[tuple[str, object]]:
        if isinstance(value, Mapping):
            items = [(f"[{self._text(key)}]", item) for key, item in value.items()]
            return sorted(items, key=lambda item: item[0]) + self._attributes(getattr(value, "__dict__", {}))
        own_way = type(value).__reduce__ is not object.__reduce__ and not isinstance(value, deque)
        if isinstance(value, tuple | list | deque) and not own_way:
            names = getattr(value, "_fields", None)
            return [(f".{names[at]}" if names else f"[{at}]", item) for at, item in enumerate(value)]
        if isinstance(value, GeneratorType):
            frame = value.gi_frame
            return self._attributes({**frame.f_locals, "line": frame.f_lineno} if frame else {})
        try:
            if not own_way and type(value).__reduce_ex__ is object.__reduce_ex__:
                return self._attributes(value.__getstate__())
            if isinstance(recipe := value.__reduce_ex__(2), str):
                return [(".name", recipe)]
            _, arguments, *rest = recipe
        except (TypeError, ValueError):
            # Something of the system's, such as a lock or a file.
            return []
        return [(f"[{at}]", item) for at, item in enumerate(arguments)] + self._attributes(
            rest[0] if rest else None
        )

    def _attributes(self, state: object) -> list[tuple[str, object]]:
        match state:
            case None:
                return []
            case (dict() | None as first, dict() as slots):
                state = {**(first or {}), **slots}
        if not isinstance(state, dict):
            return [(".state", state)]
        return [(f".{name}", state[name]) for name in sorted(state, key=str) if name not in self._ignore]

    def _text(self, value: object) -> str:
        """A dict's key, or a set, in a form that is the same in every process."""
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
            text = "" if is_dataclass(value) else repr(value)
            if not text or " at 0x" in text:
                walk = _Walk(self._ignore, self._keys)
                walk.add(value, "", 0)
                text = f"{name}({', '.join(f'{path}={each}' for path, each in walk.fields.items())})"
            self._keys[id(value)] = (text, value)
        return self._keys[id(value)][0]
