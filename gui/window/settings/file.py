"""What the window remembers, as JSON in the home folder."""

import json
import os
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from carcanet.table.home import home
from gui.i18n import phrase, tr
from gui.window.settings.values import THEMES, Mistakes, Settings, check_game_names, take_settings
from protocol.disk import retry_while_busy
from protocol.problems import reason_for

__all__ = ["MAX_SETTINGS_BYTES", "SETTINGS_VERSION", "THEMES", "Complaint", "Settings", "SettingsFile"]

SETTINGS_VERSION = 1
# A real file is about 1 kB.
MAX_SETTINGS_BYTES = 1 << 20

_DAMAGED = phrase("The settings could not be read ({reason}). The file is kept as {path}.")
_MISTAKEN = phrase("In the settings, {reason} The rest is in use, and the file as it was is kept as {path}.")
_NEWER = phrase("The settings in {path} are from a newer Carcanet. They are left alone and not used.")
_UNREADABLE = phrase(
    "The settings in {path} could not be read ({reason}). Changes are saved once they can be."
)
_UNWRITABLE = phrase("The settings could not be saved to {path} ({reason}).")
_NOT_UTF8 = phrase("line {line} is not UTF-8; save the file as UTF-8")
_NOT_JSON = phrase("it is not JSON at line {line}, column {column}: {cause}")

# A phrase and its fields: the language is not known until the settings have been read.
Complaint = tuple[str, dict[str, object]]


@dataclass(frozen=True)
class _Phrase:
    """Put into words only when shown."""

    text: str
    fields: dict[str, object]

    def __str__(self) -> str:
        return tr(self.text, **self.fields)


def _cause(error: Exception) -> object:
    """Why the file could not be read, with the line where that is known."""
    if isinstance(error, UnicodeDecodeError):
        return _Phrase(_NOT_UTF8, {"line": error.object.count(b"\n", 0, error.start) + 1})
    if isinstance(error, json.JSONDecodeError):
        return _Phrase(_NOT_JSON, {"line": error.lineno, "column": error.colno, "cause": error.msg})
    return error


class SettingsFile:
    def __init__(self, *, check: bool = True) -> None:
        """Without `check`, call that method before using the colour or showing the complaint."""
        self.path = home() / "settings.json"
        self.values = Settings()
        self.complaint: Complaint | None = None
        """What went wrong in reading, if anything."""
        self._unknown: dict[str, Any] = {}
        self._mistakes = Mistakes()
        self._content = b""
        self._unread = self._newer = self._failing = False
        self._load()
        if check:
            self.check()

    def check(self) -> Complaint | None:
        """Finishes reading. A file with mistakes is copied before it is mended."""
        check_game_names(self.values, self._mistakes)
        if self._mistakes:
            mistakes, self._mistakes, kept = self._mistakes, Mistakes(), self._free_name()
            try:
                kept.write_bytes(self._content)
            except OSError:
                # It stays as it is, and `save` tries the copy again.
                self._mistakes, kept = mistakes, self.path
            else:
                with suppress(OSError):
                    self._write()
            self.complaint = _MISTAKEN, {"path": kept, "reason": mistakes}
        return self.complaint

    def save(self) -> Complaint | None:
        """Complains once for as long as it cannot."""
        if self._unread:
            self._catch_up()
        if self._mistakes:
            self.check()
        if self._unread or self._newer or self._mistakes:
            return None
        try:
            self._write()
        except OSError as error:
            known, self._failing = self._failing, True
            return None if known else (_UNWRITABLE, {"path": self.path, "reason": reason_for(error)})
        self._failing = False
        return None

    def _catch_up(self) -> None:
        """Reads the file after all, keeping what the player has changed meanwhile."""
        ours, untouched = self.values, vars(Settings())
        changed = {name: value for name, value in deepcopy(vars(ours)).items() if value != untouched[name]}
        self._load()
        self.check()
        # In place, as the menus hold it.
        vars(ours).update(vars(self.values), **changed)
        self.values = ours

    def _write(self) -> None:
        data = {"version": SETTINGS_VERSION, **vars(self.values), **self._unknown}
        scratch = self.path.with_name(f"settings.{os.getpid()}.tmp")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
            scratch.write_bytes(text.encode(errors="replace"))
            retry_while_busy(lambda: scratch.replace(self.path))
        except OSError:
            with suppress(OSError):
                scratch.unlink()
            raise

    def _load(self) -> None:
        self._unread = False
        try:
            retry_while_busy(self._read)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._unread = True
            self.complaint = _UNREADABLE, {"path": self.path, "reason": reason_for(error)}

    def _read(self) -> None:
        with self.path.open("rb") as file:
            self._content = file.read(MAX_SETTINGS_BYTES + 1)
        try:
            if len(self._content) > MAX_SETTINGS_BYTES:
                raise ValueError(f"> {MAX_SETTINGS_BYTES} B")
            if not isinstance(data := json.loads(self._content), dict):
                raise ValueError("≠ {…}")
            # A file written by hand may lack it.
            if self._is_newer(data.pop("version", SETTINGS_VERSION)):
                self._newer, self.complaint = True, (_NEWER, {"path": self.path})
                return
            self.values, self._unknown = take_settings(data, self._mistakes), data
        except (ValueError, RecursionError) as error:
            kept = self._free_name()
            self.path.rename(kept)
            self.complaint = _DAMAGED, {"path": kept, "reason": _cause(error)}

    def _is_newer(self, version: object) -> bool:
        try:
            # It may be in quotes.
            return float(str(version)) > SETTINGS_VERSION
        except ValueError:
            self._mistakes.note("version", version, [str(SETTINGS_VERSION)])
            return False

    def _free_name(self) -> Path:
        names = (self.path.with_name(f"settings.damaged-{number}.json") for number in count(1))
        return next(name for name in names if not name.exists())
