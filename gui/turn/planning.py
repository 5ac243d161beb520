"""A move that a player with a hand tries out while waiting. It is never sent unasked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from carcanet.engine import Design, State
from carcanet.engine.aids import about_to_lay
from gui.i18n import phrase, tr
from gui.turn.choices import Choice
from gui.turn.composer import Composer
from gui.turn.draft import Step
from gui.words.names import Player

_PLANNING = phrase("You are planning. Your move is put on trial when your turn comes, if it still fits.")
_SPOILT = phrase("The board has changed, and your plan no longer fits as it was.")


class Plan(NamedTuple):
    player: int
    tile: Design
    steps: tuple[Step, ...] = ()


def offer_plan(plan: Plan, composer: Composer) -> str:
    """Puts it on trial, as far as it still goes. Returns the phrase that says so."""
    if not composer.hold(plan.tile) or not plan.steps:
        return _SPOILT if plan.steps else ""
    if not composer.draft.retrace(plan.steps):
        return _SPOILT
    return phrase("This is the move that you planned. Confirm it, or change it.")


class Planner:
    """For one waiting player, and the board as it stands."""

    def __init__(
        self,
        state: State,
        player: int,
        players: Sequence[Player],
        plan: Plan | None,
        changed: Callable[[], None],
    ) -> None:
        self._state, self._player, self._players, self._changed = state, player, players, changed
        self._tiles = list(dict.fromkeys(state.hand(player)))
        self.composer: Composer | None = None
        self._trouble = ""
        """Why the plan cannot stand, not yet translated."""
        if plan and plan.player == player and plan.tile in self._tiles:
            self._take(plan.tile)
            if not (self.composer and self.composer.draft.retrace(plan.steps)):
                self._trouble = _SPOILT

    @property
    def plan(self) -> Plan | None:
        draft = self.composer and self.composer.draft
        return Plan(self._player, draft.tile, draft.steps) if draft and draft.tile else None

    @property
    def words(self) -> str:
        return tr(self._trouble) if self._trouble else tr(_PLANNING) if self.composer else ""

    @property
    def choices(self) -> list[Choice]:
        held = self.plan and self.plan.tile
        return [
            Choice(_id(tile), tr("Stop planning"), tile.id, None, tr("Drops your plan."), selected=True)
            if tile is held
            else Choice(
                _id(tile), tr("Plan"), tile.id, None, tr("Try this tile while you wait. Nobody sees it.")
            )
            for tile in self._tiles
        ]

    def select(self, id_: str) -> bool:
        """Takes up a tile, or puts it down. False if the id is not one of its `choices`."""
        if not (tile := next((tile for tile in self._tiles if _id(tile) == id_), None)):
            return False
        if self.plan and self.plan.tile is tile:
            self.composer, self._trouble = None, ""
        else:
            self._take(tile)
            self._trouble = "" if self.composer else phrase("It fits nowhere just now.")
        self._changed()
        return True

    def _take(self, tile: Design) -> None:
        state = about_to_lay(self._state, self._player, tile)
        self.composer = Composer(state, self._players, self._on_draft, None) if state else None

    def _on_draft(self) -> None:
        self._trouble = ""
        self._changed()


def _id(tile: Design) -> str:
    return f"plan {tile.id}"
