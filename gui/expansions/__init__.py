"""How each expansion or variant looks: a module named after it, with a `LOOK`. Without one it looks plain."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from typing import TypeVar

from carcanet.engine import Ruleset, State
from carcanet.expansions import EXPANSIONS
from carcanet.expansions.catalogue import VARIANTS
from carcanet.lazy import module_if_any
from gui.expansions.look import Look

V = TypeVar("V")


def plain_name(name: str) -> str:
    """For something that has no words of its own."""
    return name.replace("-", " ").replace("_", " ").capitalize()


@cache
def look_of(name: str) -> Look:
    # Loaded on first use, since a look may use the other looks' words, through `vocabulary`.
    module = module_if_any(f"{__name__}.{name}")
    look: Look = module.LOOK if module else Look()
    icon = look.icon or next((design.id for design in {**EXPANSIONS, **VARIANTS}[name].tiles), name)
    return replace(look, name=name, title=look.title or plain_name(name), icon=icon)


def all_looks() -> list[Look]:
    return [look_of(name) for name in (*EXPANSIONS, *VARIANTS)]


def looks(state: State) -> tuple[Look, ...]:
    """Of the expansions and variants whose rules are in play."""
    return _looks_under(state.rules)


@lru_cache(maxsize=8)
def _looks_under(rules: Ruleset) -> tuple[Look, ...]:
    return tuple(look_of(part.name) for part in rules.parts if part.name in (*EXPANSIONS, *VARIANTS))


class Gathered(Mapping[str, V]):
    """One table out of the base game's entries and every look's, put together when it is first read."""

    def __init__(self, part: Callable[[Look], Mapping[str, V]], base: Mapping[str, V] | None = None) -> None:
        self._part, self._base = part, base or {}

    def __getitem__(self, key: str) -> V:
        return self._entries[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    @cached_property
    def _entries(self) -> dict[str, V]:
        parts = (self._base, *map(self._part, all_looks()))
        return {key: value for part in parts for key, value in part.items()}


def looks_by(keys: Callable[[Look], Iterable[str]]) -> Gathered[Look]:
    """The look that lists each key."""
    return Gathered(lambda look: dict.fromkeys(keys(look), look))
