"""Where a table's game is on disk, and whether it is."""

from pathlib import Path

from carcanet.table.files.autosave import Autosave
from carcanet.table.running.runner import Runner
from protocol.problems import Problem


class Saving:
    """`Table.saving`."""

    def __init__(self, autosave: Autosave, runner: Runner) -> None:
        self._autosave = autosave
        self._runner = runner

    @property
    def signature(self) -> object:
        return self.path, self.aside_path, self.report_path, self.unsaved, self.delivered

    @property
    def path(self) -> Path | None:
        """The record being written, once the game has started."""
        return self._autosave.path

    @property
    def record(self) -> bytes:
        """What belongs in that file, whether or not it could be written."""
        return self._autosave.record

    @property
    def aside_path(self) -> Path | None:
        """The record of the latest game that this table has set aside for another branch."""
        return self._autosave.aside_path

    @property
    def report_path(self) -> Path | None:
        """The desync report, once one is written."""
        return self._autosave.report_path

    @property
    def unsaved(self) -> Problem | None:
        """Why the game, or one that was set aside, is not safely on disk, for as long as that lasts."""
        return self._autosave.unsaved

    @property
    def delivered(self) -> bool:
        """The game is over, and we did not make its last move with nobody to hear it."""
        return self._autosave.delivered

    def save_as(self, path: Path) -> None:
        """Save the game there from now on, even after the table has been left. Raises RecordError."""
        self._autosave.save_as(path)
        # So that subscribers hear of it.
        self._runner.post(lambda: None)
