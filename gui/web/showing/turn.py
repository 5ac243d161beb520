"""A move in the making, as buttons and targets. Whatever would send it takes a second tap."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gui.art import TILE
from gui.art.places import locate
from gui.board.targets import CELL, Target
from gui.i18n import tr
from gui.turn.choices import Choice
from gui.turn.view import View
from gui.turn.viewer import Viewer
from gui.web.showing.kit import Kit, box_of
from gui.web.showing.page import Aim, Box, Button, Prompt, Row
from gui.web.showing.rules import rule_opener

_CONFIRM = "confirm"


def _are_many(view: View) -> bool:
    return len(view.choices) + len(view.not_open) > 2


class Turn:
    """Each id names the position, so that a tap which was meant for an earlier one finds nothing."""

    def __init__(self, kit: Kit, viewer: Viewer, on_choice: Callable[[], None]) -> None:
        self._kit, self._viewer, self._on_choice = kit, viewer, on_choice
        self._picked: Choice | None = None
        """One that would send the move, and waits to be confirmed."""
        self._drafts = 0
        self._rules_met: dict[str, int] = {}
        """Each rule that has come up, and at which move it first did."""

    def start_afresh(self) -> None:
        """The position or the draft has changed."""
        self._picked = None
        self._drafts += 1

    def prompt(self, view: View) -> Prompt:
        """Where the buttons are too many to explain themselves, it explains the one that is down."""
        details, choices = [view.prompt.detail, view.trial.text], self._choices(view)
        down = self._picked or next((choice for choice in choices if choice.selected), None)
        if down and _are_many(view):
            details = (
                [down.explanation, down.outcome] if down is self._picked else [down.explanation, *details]
            )
        tile = self._kit.tile(*view.tile) if view.tile else ""
        detail = "\n".join(dict.fromkeys(filter(None, details)))
        return Prompt(view.prompt.heading, detail, tile, self._rule(view))

    def choices(self, view: View) -> list[Button]:
        kit, choices, moves = self._kit, self._choices(view), len(self._kit.table.history)
        buttons = [*map(self._button, choices)]
        for choice in view.not_open:
            why = self._offer(f"why {choice.id}", partial(kit.toasts.append, Row(choice.explanation)))
            buttons.append(replace(self._looks_of(choice), id=why, role="closed"))
        is_new = view.rule is not None and self._rules_met.setdefault(view.rule.id, moves) == moves
        if is_new and not view.stage and (rule := self._rule(view)):
            buttons.append(rule)
        if not _are_many(view):
            return buttons
        return [replace(button, note="", role=f"{button.role} small") for button in buttons]

    def handles(self, view: View) -> dict[str, Button]:
        if not (view.moving or view.handles):
            return {}
        picked, declines = self._picked, self._declining(view) is not None
        may_confirm = _CONFIRM in view.handles and not declines
        confirm = picked.id if picked else _CONFIRM if may_confirm else ""
        back = self._offer("back", partial(setattr, self, "_picked", None)) if picked else ""
        return {
            "back": Button(back or self._handle(view, "back"), tr("Take back")),
            "rotate": Button(self._handle(view, "rotate"), tr("Rotate")),
            # It confirms what was on show, and so a second tap on it does not answer the next question too.
            "confirm": Button(
                confirm and self._offer(f"{confirm} {self._drafts}", partial(self._choose, confirm)),
                (not (picked or declines) and view.confirming) or tr("Confirm"),
            ),
        }

    def stage(self, view: View) -> Row | None:
        if not (stage := view.stage):
            return None
        offered, players = {choice.id: choice for choice in view.choices}, view.scene.players
        exhibits = []
        for each in stage.exhibits:
            id_ = self._button(offered[each.id]).id if each.id in offered else ""
            who = "" if each.player is None else players[each.player].name
            chosen = each.lit or (self._picked is not None and self._picked.id == each.id)
            note = "" if who in each.caption else who
            exhibits.append(Button(id_, each.caption, self._kit.tile(each.design, 0), note, chosen))
        return Row(stage.title, "strong", note=stage.text, buttons=exhibits)

    def aims(self, view: View) -> list[Aim]:
        return [self._aim(target) for target in view.scene.targets]

    def turning(self, view: View) -> Aim | None:
        """Once something stands on the tile, a tap that misses a spot must not throw that away."""
        cell, id_ = view.scene.trial_cell, self._handle(view, "rotate")
        if not (cell and id_ and view.scene.chosen is None):
            return None
        return Aim(id_, tr("Rotate"), (cell[0] + 0.5) * TILE, (cell[1] + 0.5) * TILE, is_cell=True)

    def focus(self, view: View) -> Box | None:
        """What is being chosen now."""
        scene = view.scene
        if scene.trial_cell and len(scene.in_question) <= 1:
            return box_of([scene.trial_cell, *scene.in_question], 0.12)
        if scene.chosen:
            return box_of([scene.chosen.place.cell], 0.12)
        latest = [target for target in scene.targets if target.depth == scene.targets[-1].depth]
        cells = scene.in_question or {target.place.cell for target in latest}
        return box_of(cells, 0.25) if cells else None

    def _rule(self, view: View) -> Button | None:
        if not (rule := view.rule):
            return None
        opener = rule_opener(self._kit, rule, view.scene.state.rules.setup)
        return Button(opener, tr("Rules"), note=rule.title)

    def _aim(self, target: Target) -> Aim:
        point, id_ = locate(target.place), self._offer(target.id, partial(self._choose, target.id))
        label = target.label or target.explanation or str(target.move)
        return Aim(id_, label, round(point.x(), 1), round(point.y(), 1), target.shape == CELL)

    def _declining(self, view: View) -> Choice | None:
        """With nothing on trial, confirming declines. Here that is a choice like the others."""
        if _CONFIRM not in view.handles or "back" in view.handles:
            return None
        return Choice(_CONFIRM, view.confirming, explanation=view.confirm_explanation, sends=True)

    def _choices(self, view: View) -> list[Choice]:
        return [*view.choices, *filter(None, [self._declining(view), view.reminder])]

    def _button(self, choice: Choice) -> Button:
        take = partial(self._pick, choice) if choice.sends else partial(self._choose, choice.id)
        # A choice may come to send the move, under the same id.
        id_ = self._offer(f"{'mark' if choice.sends else 'take'} {choice.id}", take)
        return replace(self._looks_of(choice), id=id_)

    def _looks_of(self, choice: Choice) -> Button:
        if choice.repeats:
            return Button("", choice.label, role="dial")
        note = "\n".join(filter(None, (choice.explanation, choice.outcome)))
        selected = choice.id == self._picked.id if self._picked else choice.selected
        return Button("", choice.label, self._kit.picture(choice.picture, choice.colour), note, selected)

    def _handle(self, view: View, name: str) -> str:
        return self._offer(name, partial(self._choose, name)) if name in view.handles else ""

    def _offer(self, id_: str, action: Callable[[], object]) -> str:
        table = self._kit.table
        return self._kit.offer(f"{table.history_version}.{len(table.history)} {id_}", action)

    def _pick(self, choice: Choice) -> None:
        self.start_afresh()
        self._picked = choice

    def _choose(self, id_: str) -> None:
        self.start_afresh()
        self._on_choice()
        self._viewer.choose(id_)
