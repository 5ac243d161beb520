"""Names that a package exports without importing them until they are used.

The start screen is on view before the network and the rest of the window have been loaded.
"""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


def lazy_exports(package: str, modules: Mapping[str, Sequence[str]]) -> Callable[[str], object]:
    """A module-level `__getattr__`, given the names that come from each module."""
    sources = {name: module for module, names in modules.items() for name in names}

    def load(name: str) -> object:
        if name not in sources:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        value = getattr(import_module(sources[name]), name)
        setattr(import_module(package), name, value)
        return value

    return load


def module_if_any(name: str) -> ModuleType | None:
    """None if there is no such module. One that is there and fails to import still raises."""
    return import_module(name) if find_spec(name) else None
