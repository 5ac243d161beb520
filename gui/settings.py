"""What the window remembers, as JSON in the home folder."""

import json
import os
from dataclasses import asdict, dataclass, field, fields
from itertools import count
from pathlib import Path
from typing import Any

from carcanet.engine import Setup, SetupError
from carcanet.expansions import make_setup, setup_from_data
from carcanet.table.home import home
from gui.art import PLAYER_COLOURS
from gui.i18n import LANGUAGES, phrase

SETTINGS_VERSION = 1
# A real file is about 1 kB.
MAX_SETTINGS_BYTES = 1 << 20
THEMES = ("light", "dark")
_CHOICES = {"colour": ("", *PLAYER_COLOURS), "language": ("", *LANGUAGES), "theme": ("", *THEMES)}

_DAMAGED = phrase("The settings could not be read ({reason}). The file is kept as {path}.")
_NEWER = phrase("The settings in {path} are from a newer Carcanet. They are left alone and not used.")
_UNREADABLE = phrase("The settings in {path} could not be read ({reason}). Changes will not be saved.")
_UNWRITABLE = phrase("The settings could not be saved to {path} ({reason}).")
# A phrase and its fields: the language is not known until the settings have been read.
Complaint = tuple[str, dict[str, object]]


@dataclass
class Settings:
    """For colour, language and theme, the empty string means no preference."""

    name: str = ""
    colour: str = ""
    language: str = ""
    theme: str = ""
    animations: bool = True
    tips: bool = True
    tips_seen: list[str] = field(default_factory=list)
    setup: dict[str, Any] = field(default_factory=lambda: dict(make_setup().to_data()))
    geometry: str = ""

    @property
    def last_setup(self) -> Setup:
        """For a new game, and so with the corrections of the rules made since it was stored."""
        stored = setup_from_data(self.setup)
        return make_setup(stored.expansions, stored.preset, dict(stored.switches))


class SettingsFile:
    def __init__(self) -> None:
        self.path = home() / "settings.json"
        self.values = Settings()
        self.complaint: Complaint | None = None
        """What went wrong in reading, if anything."""
        self._unknown: dict[str, Any] = {}
        self._writable = True
        try:
            self._read()
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._leave_alone(_UNREADABLE, error.strerror)

    def save(self) -> Complaint | None:
        """Complains once if it cannot."""
        if not self._writable:
            return None
        data = {"version": SETTINGS_VERSION, **asdict(self.values), **self._unknown}
        scratch = self.path.with_name(f"settings.{os.getpid()}.tmp")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
            scratch.write_bytes(text.encode(errors="replace"))
            scratch.replace(self.path)
        except OSError as error:
            self._writable = False
            return _UNWRITABLE, {"path": self.path, "reason": error.strerror}
        return None

    def _read(self) -> None:
        with self.path.open("rb") as file:
            content = file.read(MAX_SETTINGS_BYTES + 1)
        try:
            if len(content) > MAX_SETTINGS_BYTES:
                raise ValueError(f"> {MAX_SETTINGS_BYTES} B")
            data = json.loads(content)
            if not isinstance(data, dict) or type(version := data.pop("version", None)) is not int:
                raise ValueError('"version"')
            if version > SETTINGS_VERSION:
                self._leave_alone(_NEWER)
                return
            self.values = _checked({f.name: data.pop(f.name) for f in fields(Settings) if f.name in data})
            self._unknown = data
        except (ValueError, RecursionError) as error:
            kept = self._free_name()
            self.path.rename(kept)
            self.complaint = _DAMAGED, {"path": kept, "reason": error}

    def _free_name(self) -> Path:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        return next(name for name in names if not name.exists())

    def _leave_alone(self, why: str, reason: object = "") -> None:
        self._writable = False
        self.complaint = why, {"path": self.path, "reason": reason}


def _checked(values: dict[str, Any]) -> Settings:
    """Raises ValueError with the name of the first wrong setting."""
    defaults = asdict(Settings())
    for name, value in values.items():
        if type(value) is not type(defaults[name]) or value not in _CHOICES.get(name, [value]):
            raise ValueError(f'"{name}"')
    settings = Settings(**values)
    try:
        setup_from_data(settings.setup)
    except SetupError as error:
        raise ValueError(f'"setup": {error}') from error
    return settings
