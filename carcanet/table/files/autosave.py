"""Where and when a table writes its record, its key, its chat and any desync report."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from carcanet.records import SUFFIX, RecordError
from carcanet.records.files import free_name
from carcanet.records.keys import Place
from carcanet.records.match import Match
from carcanet.records.report import make_report, write_report
from carcanet.table.files.chatfile import load_chat, save_chat
from carcanet.table.files.keyfile import KeyFile, key_path
from carcanet.table.files.recordfile import RecordFile
from carcanet.table.files.saved import SavedGame
from carcanet.table.home import home
from carcanet.table.problems import problem
from protocol.peer import Peer, Phase
from protocol.problems import Problem
from protocol.wire.messages import Desync, Item, Note
from protocol.wire.notes import SeatAsked


class Autosave:
    """A disk that fails does not stop the game. It gives one warning, and `unsaved` while it lasts."""

    def __init__(self, chosen: Path | None, peer: Peer[Match], warn: Callable[[Problem], None]) -> None:
        self._chosen = chosen
        self._peer = peer
        self._warn = warn
        self._resumed: SavedGame | None = None
        self._began = self._closed = False
        self._record: RecordFile | None = None
        self._key: KeyFile | None = None
        # For a `save_as` that comes after the table has been left.
        self._closed_key: KeyFile | None = None
        self._noted: object = None
        self._failing: dict[object, Problem] = {}
        # Those of a spectator, who has no key file until it asks for a seat.
        self._early_notes: list[Note] = []
        self._wants_key = False
        self._chat_saved = 0
        self._desync_reported = False
        self.report_path: Path | None = None

    @property
    def path(self) -> Path | None:
        return self._record.path if self._record else None

    @property
    def key_path(self) -> Path | None:
        return self._key.path if self._key else None

    @property
    def record(self) -> bytes:
        return self._record.content if self._record else b""

    @property
    def aside_path(self) -> Path | None:
        return self._record.aside if self._record else None

    @property
    def unsaved(self) -> Problem | None:
        """Why the game could not be resumed as it stands, or a game set aside be opened, if so."""
        if found := self._failing.get(self._record):
            return found
        is_needed = self._key in self._failing and self._peer.phase is Phase.PLAYING
        return problem("key-unsaved") if is_needed and self._key and not self._key.path.exists() else None

    @property
    def delivered(self) -> bool:
        """The game is over, and its end is not ours alone. An earlier run may have seen to that."""
        sync, saved = self._peer.sync, self._resumed
        if sync and saved and saved.played and saved.journal and not saved.journal.place.listed:
            return sync.ending.delivered or (sync.replica.over and saved.head == sync.log.head)
        return sync is not None and sync.ending.delivered

    def go_on(self, saved: SavedGame) -> None:
        """Take over the files of a resumed game. Without its key, there is nothing to add to them."""
        self._resumed, self._key, self._began = saved, saved.key, not saved.key
        self._chosen = None if saved.trouble else saved.path
        if saved.played:
            self._begin()
            self._save(self._record)

    def remember(self, notes: Sequence[Note]) -> None:
        self._wants_key |= any(isinstance(note, SeatAsked) for note in notes)
        self._begin()
        self._keep_key()
        if self._key:
            self._key.add(*notes)
            self._save(self._key)
        else:
            self._early_notes += notes

    def write(self, items: Sequence[Item]) -> None:
        self._begin()
        if self._record:
            self._record.add(items)
            self._save(self._record)
            self._keep_key()
            self._note_place()

    def rewrite(self, items: Sequence[Item]) -> None:
        if self._record:
            self._record.replace(items)
            self._save(self._record)

    def update(self) -> None:
        """The peer may have changed in ways that are not in its record."""
        self._note_place()
        self._report_desync()
        if self._key and self._began and self._chat_saved != self._peer.chat.count:
            self._chat_saved = self._peer.chat.count
            save_chat(self._key.path, self._peer.chat.signed)

    def save_again(self) -> None:
        if self._began:
            self._save(self._key)
            self._save(self._record)

    def save_as(self, path: Path) -> None:
        """Go on saving there, with any games set aside. Raises RecordError, and then changes nothing."""
        if not self._record:
            return
        outdated = self._record.move_to(path)
        self._failing.pop(self._record, None)
        self._key = self._key or self._closed_key
        self._note_place()
        if outdated and self._key in self._failing:
            # The key still leads there, and would resume less than was played. This may also make room.
            with suppress(OSError):
                outdated.unlink()
            self._save(self._key)
        if self._closed:
            self.close(settled=False)

    def close(self, *, settled: bool) -> None:
        """Once everyone has the whole of a finished game, its key has no more use."""
        if self._record:
            self._save(self._record, partial(self._record.save, last_chance=True))
            self._note_place()
            self._save(self._key)
            self._record.close()
        if self._key:
            self._key.close(delete=(delete := settled and self._record not in self._failing))
            self._closed_key = None if delete else self._key
        self._key, self._closed = None, True

    def _begin(self) -> None:
        if self._began:
            return
        self._began, terms, identity, saved = True, self._peer.terms, self._peer.identity, self._resumed
        assert terms
        # Named by time and key: never by what a user typed, and unlike any other peer's in this home.
        now, mark = time.time(), f"{terms.game[:2].hex()}{identity.key[:3].hex()}{SUFFIX}"
        stamps = (time.strftime("%Y-%m-%d-%H%M%S", time.localtime(now + later)) for later in count())
        paths = [*filter(None, [self._chosen]), free_name(home() / "games" / f"{at}-{mark}" for at in stamps)]
        whole, torn = (saved.whole, saved.data) if saved else (b"", b"")
        self._record = RecordFile(paths, lambda error: self._warn(error.problem), whole, torn)
        if self._key:
            self._peer.chat.restore(terms, load_chat(self._key.path))
            self._chat_saved = self._peer.chat.count
        self._keep_key()

    def _keep_key(self) -> None:
        """From when it has a seat, or for a latecomer from when it asks for one."""
        terms, identity = self._peer.terms, self._peer.identity
        is_needed = terms and (self._wants_key or identity.key in terms.keys)
        if terms and is_needed and self._record and not (self._key or self._closed):
            self._key = KeyFile(key_path(terms.game, identity.key), identity)
            self._key.add(*self._early_notes)
            self._note_place()

    def _save(self, file: RecordFile | KeyFile | None, how: Callable[[], object] | None = None) -> None:
        if file is None:
            return
        try:
            (how or file.save)()
        except RecordError as error:
            if not self._failing:
                self._warn(error.problem)
            self._failing[file] = error.problem
        else:
            self._failing.pop(file, None)

    def _note_place(self) -> None:
        """Note in the key file where the record is, and whether there is anything left to play or deliver."""
        peer, record = self._peer, self._record
        # An old copy must not hide the real record from the list of games.
        if not (self._key and record and peer.sync) or peer.sync.stale:
            return
        over = peer.phase is Phase.OVER
        listed = peer.phase is Phase.PLAYING or (over and (not self.delivered or peer.question is not None))
        has_seat = peer.key in peer.sync.log.terms.keys or (peer.asked and peer.asked.change.key == peer.key)
        listed = listed and bool(has_seat)
        state = (record.path, peer.switchboard.port, listed)
        if state != self._noted:
            self._noted = state
            path = (record.path or record.intended_path).resolve()
            self._key.add(Place(os.fsencode(path), peer.switchboard.port, listed))
            self._save(self._key)

    def _report_desync(self) -> None:
        """If a desync has stopped the game, write its report: beside the record, or else in the home."""
        sync = self._peer.sync
        if self._desync_reported or not sync or not isinstance(sync.replica.evidence, Desync):
            return
        self._desync_reported = True
        name = f"desync-{sync.replica.evidence.entry.hash[:2].hex()}{self._peer.key[:2].hex()}.json"
        beside = self.path and self.path.with_name(f"{self.path.stem}.{name}")
        for path in filter(None, (beside, home() / "games" / name)):
            try:
                # One from before a restart is the better, as it has the state that went wrong.
                if not os.path.exists(path):
                    write_report(path, make_report(sync.log, sync.replica.evidence, self._peer.key))
            except RecordError as error:
                self._warn(error.problem)
            else:
                self.report_path = path
                return
