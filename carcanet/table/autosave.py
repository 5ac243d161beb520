"""Where and how a table writes its record and its key file."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from carcanet.records import SUFFIX, RecordError
from carcanet.records.keys import Place
from carcanet.records.match import Match
from carcanet.records.report import make_report, write_report
from carcanet.records.writer import RecordWriter, replace_record
from carcanet.table.home import home
from carcanet.table.keyfile import KeyFile, key_path
from protocol.peer import Peer
from protocol.problems import Problem
from protocol.wire.messages import Desync, Item, Note


class Autosave:
    """A disk that fails gives one warning and does not stop the game: the other peers have it too."""

    def __init__(self, chosen: Path | None, peer: Peer[Match], warn: Callable[[Problem], None]) -> None:
        self._chosen = chosen
        self._peer = peer
        self._warn = warn
        self._writer: RecordWriter | None = None
        self._key: KeyFile | None = None
        self._place: Place | None = None
        # The whole record, while it is waiting to replace the one on disk.
        self._replacement: list[Item] = []
        self._began = False
        self._failing: set[str] = set()
        self._desync_reported = False
        self.report_path: Path | None = None

    @property
    def path(self) -> Path | None:
        return self._writer.path if self._writer else None

    def go_on(self, writer: RecordWriter | None, key: KeyFile | None) -> None:
        """Take over the files of a resumed game."""
        self._writer, self._key, self._began = writer, key, True

    def remember(self, notes: Sequence[Note | Place]) -> None:
        self._open()
        if self._key:
            with self._trying("key"):
                self._key.add(*notes)

    def write(self, items: Sequence[Item]) -> None:
        self._open()
        if self._writer:
            with self._trying("record"):
                if self._replacement:
                    self._replacement += items
                    self._writer = replace_record(self._writer, self._replacement)
                    self._replacement = []
                else:
                    self._writer.append(items)

    def rewrite(self, items: Sequence[Item]) -> None:
        self._replacement = list(items)
        self.write(())

    def set_listed(self, listed: bool) -> None:
        """Note in the key file where the record is, and whether there is anything left to play."""
        if self._key and self.path and not (self._place and self._place.listed == listed):
            self._place = Place(os.fsencode(self.path.resolve()), self._peer.links.port, listed)
            self.remember([self._place])

    def report_desync(self) -> None:
        """If a desync has stopped the game, write its report: beside the record, or else in the home."""
        sync = self._peer.sync
        if self._desync_reported or not sync or not isinstance(sync.evidence, Desync):
            return
        self._desync_reported = True
        name = f"desync-{sync.evidence.entry.hash[:2].hex()}{self._peer.key[:2].hex()}.json"
        beside = self.path and self.path.with_name(f"{self.path.stem}.{name}")
        for path in filter(None, (beside, home() / "games" / name)):
            try:
                # One from before a restart is the better, as it has the state that went wrong.
                if not os.path.exists(path):
                    write_report(path, make_report(sync.log, sync.evidence, self._peer.key))
            except RecordError as error:
                self._warn(error.problem)
            else:
                self.report_path = path
                return

    def close(self, *, settled: bool) -> None:
        """Once everyone has the whole of a finished game, its key has no more use."""
        if self._failing:
            self.remember(())
            self.write(())
        if self._writer:
            self._writer.close()
        if self._key:
            self._key.close(delete=settled and not self._failing)
        self._key = None

    @contextmanager
    def _trying(self, which: str) -> Iterator[None]:
        try:
            yield
        except RecordError as error:
            if not self._failing:
                self._warn(error.problem)
            self._failing.add(which)
        else:
            self._failing.discard(which)

    def _open(self) -> None:
        if self._began:
            return
        self._began, terms, identity = True, self._peer.terms, self._peer.links.identity
        # Named by time and key: never by what a user typed, and unlike any other peer's in this home.
        assert terms
        name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{terms.game[:2].hex()}{identity.key[:3].hex()}{SUFFIX}"
        for path in filter(None, (self._chosen, home() / "games" / name)):
            try:
                self._writer = RecordWriter(path)
            except RecordError as error:
                self._warn(error.problem)
            else:
                break
        if self._writer and identity.key in terms.keys:
            with self._trying("key"):
                self._key = KeyFile(key_path(terms.game, identity.key), identity)
            self.set_listed(True)
