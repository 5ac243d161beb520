"""The records that this home knows of. What it has read is cached, and the cache can be lost freely."""

import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from carcanet import __version__
from carcanet.engine import RULES_VERSION
from carcanet.records import FORMAT_VERSION, SUFFIX, RecordError
from carcanet.table.home import home
from carcanet.table.past.linefile import LineFile
from carcanet.table.past.summary import PlayerResult, Summary, summarise
from protocol.problems import Problem

# The first number goes up when a `Summary` changes its shape or meaning.
_EDITION = f"4 {__version__} {RULES_VERSION} {FORMAT_VERSION}"
# The cache is written afresh once this many of its lines are of no more use.
MAX_STALE_LINES = 200
_ASIDE = re.compile(r"\.aside-\d+(\.[^.]*)?$")
# By home: the records elsewhere that are not yet seen in its list. On a full disk they wait here.
_unlisted: defaultdict[Path, set[str]] = defaultdict(set)


class RecordStamp(NamedTuple):
    """A file as it was at one time."""

    path: str
    size: int
    changed_ns: int

    @property
    def when(self) -> float:
        return self.changed_ns / 1e9


class PastGame(NamedTuple):
    path: Path
    # Of its last move, in seconds since the epoch.
    when: float
    summary: Summary
    # Whether it is a result: finished, and not another ending of a game that has one.
    counts: bool


class DamagedRecord(NamedTuple):
    path: Path
    when: float
    problem: Problem


def remember_record(path: Path) -> None:
    """Have a record that is outside the home listed among the past games, for as long as it is there."""
    path = path.resolve()
    if not (path.parent in _folders() and path.suffix == SUFFIX):
        _unlisted[home()].add(str(path))
        _paths_elsewhere()


class Archive:
    """The files as they are now. Making one replays nothing. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._cache = LineFile(home() / "cache" / "past-games", _EDITION)
        # Newest first.
        self.files = sorted(_stamps(), key=lambda file: (file.changed_ns, file.path), reverse=True)
        self._read: dict[RecordStamp, Summary | Problem] = {}
        present, useful = set(self.files), {}
        for line in self._cache.read():
            with suppress(TypeError, ValueError, LookupError):
                if (file := RecordStamp(*line[0])) in present:
                    self._read[file], useful[file] = _from_cache(*line[1:]), line
        if self._cache.lines - len(useful) > MAX_STALE_LINES:
            self._cache.replace(useful.values())

    @property
    def unread(self) -> list[RecordStamp]:
        return [file for file in self.files if file not in self._read]

    def read(self, file: RecordStamp) -> None:
        """Replays it, which takes a moment."""
        try:
            self._read[file] = summary = summarise(Path(file.path))
        except RecordError as error:
            self._read[file] = problem = error.problem
            # That can pass without the file changing.
            if problem.code != "record-unreadable":
                self._cache.add([file, problem.code, {k: str(v) for k, v in problem.params.items()}])
        else:
            self._cache.add([file, None, summary])

    def is_finished(self, file: RecordStamp) -> bool:
        """Whether it has been read, and holds a game to its end."""
        summary = self._read.get(file)
        return isinstance(summary, Summary) and summary.finished

    def damaged(self) -> list[DamagedRecord]:
        found = ((file, self._read.get(file)) for file in self.files)
        return [DamagedRecord(Path(f.path), f.when, why) for f, why in found if isinstance(why, Problem)]

    def games(self) -> list[PastGame]:
        """Of the files read so far, newest first, each game once."""
        found = (
            PastGame(Path(file.path), file.when if summary.date is None else summary.date, summary, False)
            for file in reversed(self.files)
            if isinstance(summary := self._read.get(file), Summary)
        )
        # Oldest first, so that a copy made later does not move a game to another evening.
        games = sorted(found, key=lambda game: (game.when, game.summary.imported))
        fullest: dict[str, Summary] = {}
        for summary in (game.summary for game in games):
            if summary.rank > fullest.setdefault(summary.game, summary).rank:
                fullest[summary.game] = summary
        distinct: dict[str, PastGame] = {}
        for game in games:
            summary = game.summary
            if summary is fullest[summary.game] or (summary.imported and summary.finished):
                distinct.setdefault(summary.play if summary.finished else summary.game, game)
        return _with_counts(list(distinct.values()))[::-1]


def _with_counts(oldest_first: list[PastGame]) -> list[PastGame]:
    results = (game.summary for game in oldest_first if game.summary.finished)
    ended = {origin for each in results if each.carried_on_at is None for origin in each.origins}
    games = []
    for game in oldest_first:
        summary = game.summary
        if counts := summary.finished and (
            summary.carried_on_at is None or ended.isdisjoint(summary.origins)
        ):
            ended.update(summary.origins)
        games.append(game._replace(counts=counts))
    return games


def past_games() -> list[PastGame]:
    """Newest first. Replays every record that this home has not read before."""
    archive = Archive()
    for file in archive.unread:
        archive.read(file)
    return archive.games()


def _from_cache(code: str | None, data: Any) -> Summary | Problem:
    if code:
        return RecordError(code, **data).problem
    summary = Summary(*data)
    players = tuple(PlayerResult(*player) for player in summary.players)
    return summary._replace(players=players, rank=tuple(summary.rank))


def _paths_elsewhere() -> set[str]:
    file, unlisted = LineFile(home() / "records-elsewhere"), _unlisted[home()]
    listed = {path for path in file.read() if isinstance(path, str)}
    for path in sorted(unlisted - listed):
        file.add(path)
    if unlisted:
        listed |= unlisted
        unlisted -= {path for path in file.read() if isinstance(path, str)}
    return listed


def _folders() -> tuple[Path, Path]:
    return (home() / "games").resolve(), home().resolve()


def _stamps() -> Iterator[RecordStamp]:
    paths = _paths_elsewhere()
    for folder in map(str, _folders()):
        with suppress(OSError):
            paths.update(os.path.join(folder, name) for name in os.listdir(folder) if name.endswith(SUFFIX))
    for path in paths:
        with suppress(OSError, ValueError):
            if not _ASIDE.search(path) and stat.S_ISREG((status := os.stat(path)).st_mode):
                yield RecordStamp(path, status.st_size, status.st_mtime_ns)
