"""A request to join, which can be made again with a passphrase or as a spectator."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QWidget

from carcanet import table as tables
from carcanet.event.problems import is_an_event
from gui.i18n import problem_text, tr
from gui.window.controls.widgets import ask, ask_for_text


@dataclass(frozen=True)
class JoinRequest:
    where: tables.Address | tables.FoundGame
    player: str
    watch: bool = False
    passphrase: str = ""
    # A typed address has turned out to be an event's.
    found_event: bool = False

    @property
    def is_for_event(self) -> bool:
        return self.found_event or (not isinstance(self.where, tables.Address) and self.where.event)

    def follow_up(
        self, parent: QWidget, refusal: tables.Problem, again: Callable[[JoinRequest], None]
    ) -> bool:
        """Asks the player what would get past a refusal. False if nothing would."""
        why = problem_text(refusal)
        if refusal.code.removeprefix("event-") in ("passphrase-needed", "passphrase-wrong"):
            ask_for_text(parent, why, lambda text: again(replace(self, passphrase=text)))
        elif refusal.code == "name-entered":
            ask_for_text(parent, why, lambda text: again(replace(self, player=text)))
        elif is_an_event(refusal) and not self.is_for_event:
            again(replace(self, found_event=True))
        elif refusal.code in ("full", "started", "entries-closed", "event-full") and not self.watch:
            ask(parent, why, {tr("Watch"): lambda: again(replace(self, watch=True))})
        else:
            return False
        return True
