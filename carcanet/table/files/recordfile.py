"""A running game's record. It is all in memory, so the disk can be brought up to date after any failure."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.files import GrowingFile, free_name, read_bytes, write_whole
from carcanet.records.format import encode_record
from carcanet.records.writer import check_free
from protocol.storage.items import encode_items
from protocol.wire.messages import Item


class RecordFile:
    """Saves to the first of `paths` that it can. `warn` is told of one that it passes over."""

    def __init__(
        self,
        paths: Sequence[Path],
        warn: Callable[[RecordError], None],
        whole: bytes = b"",
        torn: bytes = b"",
    ) -> None:
        """To go on with the first path's file: `whole` is its sound part, and `torn` all of it, if more."""
        self._files = [GrowingFile(paths[0], torn), *map(GrowingFile, paths[1:])]
        self._warn = warn
        self._content = whole
        # Games set aside that are not on disk yet. Until they are, the file is not replaced.
        self._asides: list[bytes] = []
        # What the file holds, while that is a game set aside.
        self._outdated = b""
        # The latest game set aside that is on disk.
        self.aside: Path | None = None
        # None until some file has been opened.
        self.path: Path | None = None

    @property
    def content(self) -> bytes:
        return self._content

    @property
    def intended_path(self) -> Path:
        return self._files[0].path

    def add(self, items: Sequence[Item]) -> None:
        if items:
            self._content += encode_items(items) if self._content else encode_record(items)

    def replace(self, items: Sequence[Item]) -> None:
        self._asides.append(self._content)
        self._content, self._outdated = encode_record(items), self._outdated or self._content

    def save(self, *, last_chance: bool = False) -> None:
        """Raises RecordError. A disk that has filled up is waited for, until the `last_chance`."""
        refusals = []
        for number, file in enumerate(self._files):
            try:
                self._save_to(file)
            except RecordError as error:
                refusals.append(error)
                if file.is_open and self.path is None:
                    self.path = file.path
                if error.problem.code == "disk-full" and file.path == self.path and not last_chance:
                    break
                file.close()
            else:
                self._files, self.path = self._files[number:], file.path
                for refusal in refusals:
                    self._warn(refusal)
                return
        raise refusals[0]

    def move_to(self, path: Path) -> Path | None:
        """Returns the file saved to so far, if all that it holds is now elsewhere too. Raises RecordError."""
        before, covered = self.path, (self._content, self._outdated)
        check_free(path)
        file = GrowingFile(path)
        try:
            self._save_to(file)
        except RecordError:
            file.close()
            raise
        self.close()
        self._files, self.path = [file, *self._files[1:]], path
        with suppress(RecordError):
            if before and any(content.startswith(read_bytes(before)) for content in covered):
                return before
        return None

    def close(self) -> None:
        for file in self._files:
            file.close()

    def _save_to(self, file: GrowingFile) -> None:
        # Resolving is slow, and only a game set aside needs it.
        path = file.path.resolve() if self._outdated else file.path
        while self._asides:
            aside = free_name(path.with_name(f"{path.stem}.aside-{n}{path.suffix}") for n in count(1))
            write_whole(aside, self._asides[0])
            self.aside, self._asides = aside, self._asides[1:]
        if self._outdated and file.path == self.path:
            # This refuses a file that is no longer ours. And Windows cannot replace one that is open.
            file.save(self._outdated)
            file.close()
            write_whole(path, self._content)
            self._outdated = b""
        file.save(self._content)
        self._outdated = b""
