"""A request to join, which can be made again with a passphrase or as a spectator."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtWidgets import QWidget

from carcanet import table as tables
from gui.i18n import problem_text, tr
from gui.window.controls.widgets import ask, ask_for_text


@dataclass(frozen=True)
class JoinRequest:
    where: tables.Address | tables.FoundGame
    player: str
    watch: bool = False
    passphrase: str = ""

    def follow_up(
        self, parent: QWidget, refusal: tables.Problem, again: Callable[[JoinRequest], None]
    ) -> bool:
        """Asks the player what would get past a refusal. False if nothing would."""
        why = problem_text(refusal)
        if refusal.code in ("passphrase-needed", "passphrase-wrong"):
            ask_for_text(parent, why, lambda text: again(replace(self, passphrase=text)))
        elif refusal.code in ("full", "started") and not self.watch:
            ask(parent, why, {tr("Watch"): lambda: again(replace(self, watch=True))})
        else:
            return False
        return True
