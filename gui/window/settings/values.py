"""The settings, and reading each by itself: what is plain is forgiven, and what is wrong is left out."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from carcanet.languages import serving
from carcanet.spelling import folded, meant, split
from gui.i18n import LANGUAGES, phrase, tr
from gui.window.controls.language import system_language
from protocol.wire.text import plain

if TYPE_CHECKING:
    from carcanet.engine import Setup

THEMES = ("light", "dark")
# The milliseconds that a bot takes over a move.
PACES = {"slow": 1500, "normal": 600, "fast": 200, "instant": 0}
_CHOICES = {"language": tuple(LANGUAGES), "theme": THEMES, "pace": tuple(PACES)}
_TRUTHS = {"on": True, "off": False}
_KINDS = {str: '"…"', bool: "true, false", list: '["…"]', dict: "{…}"}
_WRONG = phrase("{name} cannot be {value}. Allowed: {allowed}.")
# How much of a wrong value is repeated, how many are listed, and how many parts of a set-up are looked at.
_MAX_QUOTED, _MAX_LISTED, _MAX_PARTS = 40, 4, 200


def _plain_setup() -> dict[str, Any]:
    return {"expansions": [], "preset": "house", "switches": {}}


@dataclass
class Settings:
    """For colour, language, theme and pace, the empty string means no preference."""

    name: str = ""
    colour: str = ""
    language: str = ""
    theme: str = ""
    animations: bool = True
    sound: bool = True
    tips: bool = True
    tips_seen: list[str] = field(default_factory=list)
    setup: dict[str, Any] = field(default_factory=_plain_setup)
    geometry: str = ""
    pace: str = ""
    folded: bool = False
    """Whether the table's side panels are folded away."""
    # Saved under a name.
    setups: dict[str, Any] = field(default_factory=dict)

    @property
    def last_setup(self) -> Setup:
        """For a new game, and so with the corrections of the rules made since it was stored."""
        from carcanet.expansions.catalogue import renewed, setup_from_data

        return renewed(setup_from_data(_mended_setup(self.setup, Mistakes())))


class Mistakes(list[dict[str, str]]):
    """Put into words only when shown, since the language is itself a setting."""

    def note(self, name: str, value: object, allowed: Iterable[str]) -> None:
        self.append({"name": _shown(name), "value": _shown(value), "allowed": ", ".join(allowed)})

    def __str__(self) -> str:
        return " ".join(tr(_WRONG, **mistake) for mistake in self[:_MAX_LISTED])


def take_settings(data: dict[str, Any], mistakes: Mistakes) -> Settings:
    """Takes them out of `data`. The colour and the set-up still need `check_game_names`."""
    settings = Settings()
    for key in list(data):
        name = "colour" if folded(key) == "color" else meant(key, vars(settings))
        if name and (value := data.pop(key)) is not None:
            kind = type(getattr(settings, name))
            read = _read(value, kind, _CHOICES.get(name))
            if read is None and name == "language" and isinstance(value, str):
                read = _language_of(folded(value))
            if read is None:
                mistakes.note(key, value, _CHOICES.get(name, [_KINDS[kind]]))
            else:
                setattr(settings, name, read)
    return settings


def check_game_names(settings: Settings, mistakes: Mistakes) -> None:
    """Apart from the rest, as it loads the rules and the art, which the start screen does not wait for."""
    from gui.art import PLAYER_COLOURS

    if (colour := _read(settings.colour, str, PLAYER_COLOURS)) is None:
        mistakes.note("colour", settings.colour, PLAYER_COLOURS)
    settings.colour, settings.setup = colour or "", _mended_setup(settings.setup, mistakes)


def _read(value: object, kind: type, choices: Iterable[str] | None = None) -> Any:
    """None if `value` is not plainly of that kind."""
    if kind is bool and not isinstance(value, bool):
        return _TRUTHS.get(meant(str(value), _TRUTHS) or "") if isinstance(value, int | str) else None
    if kind is list:
        value = list(split(value)) if isinstance(value, str) else value
        return value if isinstance(value, list) and all(isinstance(item, str) for item in value) else None
    if kind is str and type(value) is int:
        value = str(value)
    if isinstance(value, str) and choices is not None:
        return meant(value, choices) if value.strip() else ""
    return value if isinstance(value, kind) else None


def _language_of(locale: str) -> str | None:
    """A bare "zh" is the system's kind of Chinese, if it has one."""
    system = system_language()
    return system if system.startswith(f"{locale}_") else serving(locale)


def _mended_setup(stored: dict[str, Any], mistakes: Mistakes) -> dict[str, Any]:
    from carcanet.engine import SetupError
    from carcanet.expansions import EXPANSIONS, PRESETS, SWITCHES, setup_from_data
    from carcanet.expansions.catalogue import SETS

    with suppress(SetupError):
        setup_from_data(stored)
        return stored
    mended = _plain_setup()

    def keep(name: str, typed: object, allowed: Iterable[str], part: str, value: object) -> None:
        try:
            setup_from_data({**mended, part: value})
        except SetupError:
            mistakes.note(name, typed, allowed)
        else:
            mended[part] = value

    def word(typed: object, choices: Iterable[str]) -> object:
        typed = str(typed) if isinstance(typed, int) else typed
        return meant(typed, choices) or folded(typed) if isinstance(typed, str) else typed

    for key, value in list(stored.items())[:_MAX_PARTS]:
        part = folded(key)
        if part == "expansions":
            typed = split(value) if isinstance(value, str) else value if isinstance(value, list) else [value]
            for each in typed[:_MAX_PARTS]:
                keep(key, each, EXPANSIONS, part, [*mended[part], word(each, [*EXPANSIONS, *SETS])])
        elif part == "preset":
            keep(key, value, PRESETS, part, word(value, PRESETS))
        elif part == "switches" and isinstance(value, dict):
            for name, chosen in list(value.items())[:_MAX_PARTS]:
                if switch := SWITCHES.get(meant(name, SWITCHES) or ""):
                    more = {**mended[part], switch.name: word(chosen, switch.values)}
                    keep(name, chosen, switch.values, part, more)
                else:
                    mistakes.note(key, name, SWITCHES)
        elif part == "switches":
            mistakes.note(key, value, [_KINDS[dict]])
        else:
            keep("setup", {key: value}, _plain_setup(), part, value)
    return mended


def _shown(value: object) -> str:
    return plain(json.dumps(value, ensure_ascii=False)[:_MAX_QUOTED])
