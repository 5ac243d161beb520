"""Choosing how an event is played: before opening it, and again until its first round."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QSpinBox, QWidget

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Setup
from carcanet.event import Event, Plan
from carcanet.event.core.plan import MAX_ROUNDS
from carcanet.expansions import setup_from_data
from carcanet.expansions.catalogue import renewed, tile_range
from carcanet.table import MAX_NAME_CHARS, ProblemError
from carcanet.table.championship import CHAMPIONSHIP_BANK, championship_setup
from gui.i18n import problem_text, tr
from gui.story.evening import minutes_and_seconds
from gui.story.event import SYSTEM_NAMES
from gui.window.controls.widgets import (
    MAX_TYPED_CHARS,
    button,
    column,
    framed,
    label,
    line_edit,
    row,
    scrolling,
)
from gui.window.lobby.length import READY_MADE, rough_minutes
from gui.window.lobby.setup import SetupPanel
from gui.window.lobby.time_bank import TimeBankChoice
from gui.window.shell.screen import Screen, Shell

_CUTS = (2, 4, 8, 16)
_CLOCKS = (15, 30, 45, 60, 90, 120, 300)
_FORM_WIDTH = 440


@dataclass
class Draft:
    """It outlasts its screen, which a change of language replaces."""

    player: str
    # The event whose plan is being changed, if it is open already.
    event: Event | None = None
    plan: Plan = field(
        default_factory=lambda: Plan(dict(championship_setup().to_data()), bank=CHAMPIONSHIP_BANK)
    )
    plays: bool = True

    @classmethod
    def of(cls, event: Event) -> Self:
        assert event.state
        return cls(event.player, event, event.state.plan)


class PlanScreen(Screen):
    def __init__(self, shell: Shell, draft: Draft) -> None:
        super().__init__()
        self._shell, self._draft = shell, draft
        plan = draft.plan
        self.name = line_edit(
            tr("Name of the event"), tr("{who}'s event", who=draft.player[:20]), limit=MAX_NAME_CHARS
        )
        self.passphrase = line_edit(tr("Passphrase"), hint=tr("Passphrase (optional)"), limit=MAX_TYPED_CHARS)
        self.plays = QCheckBox(tr("I play too"))
        self.plays.setChecked(draft.plays)
        self.plays.toggled.connect(lambda plays: setattr(draft, "plays", plays))
        self.system = self._choice("system", {system: tr(name) for system, name in SYSTEM_NAMES.items()})
        rounds = {count: str(count) for count in range(1, MAX_ROUNDS + 1)}
        self.rounds = self._choice("rounds", {None: tr("To suit the number of entrants"), **rounds})
        self.table_size = self._choice("table_size", {n: str(n) for n in range(MIN_PLAYERS, MAX_PLAYERS + 1)})
        cuts = {cut: tr("The best {count}", count=cut) for cut in sorted({*_CUTS, plan.cut} - {0})}
        self.cut = self._choice("cut", {0: tr("No knock-out"), **cuts})
        clocks = {each: minutes_and_seconds(each) for each in sorted({*_CLOCKS, plan.clock or _CLOCKS[0]})}
        self.clock = self._choice("clock", {None: tr("No clock"), **clocks})
        self.bank = TimeBankChoice()
        self.bank.changed.connect(lambda bank: self._change(bank=bank))
        self.setups = QComboBox(placeholderText=tr("Ready-made set-ups"))
        self.setups.addItems([tr(name) for name in READY_MADE])
        self.setups.activated.connect(self._take_ready_made)
        self.tiles = QSpinBox()
        self.tiles.setKeyboardTracking(False)
        self.tiles.valueChanged.connect(
            lambda tiles: self._set_up(renewed(replace(self._setup, tiles=tiles)))
        )
        self.setup = SetupPanel(editable=True)
        self.setup.changed.connect(self._set_up)
        self.length = label(role="strong", wrap=True)
        self.done = button(tr("Save") if draft.event else tr("Open the event"), self._finish, "primary")
        self._lay_out()
        self.first_focus = self.system if draft.event else self.name
        self.refresh()

    def _lay_out(self) -> None:
        form = QFormLayout(rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
        fields: dict[str, QWidget] = {
            tr("Pairings"): self.system,
            tr("Rounds"): self.rounds,
            tr("Players at a table"): self.table_size,
            tr("Knock-out"): self.cut,
            tr("Set-up"): self.setups,
            tr("Tiles"): self.tiles,
            tr("Time for a turn"): self.clock,
        }
        if not self._draft.event:
            fields = {tr("Name of the event"): self.name, tr("Passphrase"): self.passphrase, **fields}
        for title, control in fields.items():
            control.setAccessibleName(title)
            form.addRow(label(title, "strong"), control)
        self.tiles.lineEdit().setAccessibleName(tr("Tiles"))
        choices = scrolling(column(form, self.bank, None if self._draft.event else self.plays, None))
        buttons = row(button(tr("Cancel"), self._shell.go_back), (self.done, 1))
        left = framed(
            column(label(tr("Run an event"), "heading"), (choices, 1), self.length, buttons, margin=12)
        )
        left.setFixedWidth(_FORM_WIDTH)
        self.setLayout(row(left, (framed(column(self.setup, margin=8)), 1), margin=6, spacing=6))

    @property
    def _setup(self) -> Setup:
        return setup_from_data(self._draft.plan.setup)

    def refresh(self) -> None:
        plan, setup = self._draft.plan, self._setup
        self.setup.show_setup(setup)
        self.bank.show_bank(plan.bank)
        self.clock.setCurrentIndex(max(0, self.clock.findData(plan.clock)))
        self.setups.setCurrentIndex(
            next((at for at, each in enumerate(READY_MADE.values()) if each == setup), -1)
        )
        least, most = tile_range(setup)
        self.tiles.blockSignals(True)
        self.tiles.setRange(least, most)
        self.tiles.setValue(setup.tiles or most)
        self.tiles.blockSignals(False)
        minutes = rough_minutes(setup, 1, plan.clock, plan.bank, plan.table_size)
        self.length.setText(tr("A round takes about {minutes} minutes.", minutes=minutes))

    def _choice(self, name: str, texts: dict[Any, str]) -> QComboBox:
        """Of a field of the plan."""
        box, values = QComboBox(), list(texts)
        for value, text in texts.items():
            box.addItem(text, value)
        box.setCurrentIndex(values.index(getattr(self._draft.plan, name)))
        box.activated.connect(lambda at: self._change(**{name: values[at]}))
        return box

    def _change(self, **choices: Any) -> None:
        self._draft.plan = replace(self._draft.plan, **choices)
        self.refresh()

    def _set_up(self, setup: Setup) -> None:
        self._change(setup=dict(setup.to_data()))

    def _take_ready_made(self, number: int) -> None:
        setup = list(READY_MADE.values())[number]
        if setup == championship_setup():
            self._change(clock=None, bank=CHAMPIONSHIP_BANK)
        elif self._draft.plan.bank == CHAMPIONSHIP_BANK:
            # Nobody should lose a longer game on a clock that came with another set-up.
            self._change(bank=None)
        self._set_up(setup)

    def _finish(self) -> None:
        shell, draft = self._shell, self._draft
        try:
            draft.plan.check_setup()
            if draft.event:
                draft.event.desk.replan(draft.plan)
                shell.go_back()
                return
            name, passphrase = self.name.text(), self.passphrase.text()
            event = Event.open(
                draft.player, draft.plan, name=name, passphrase=passphrase, options=shell.options
            )
        except ProblemError as error:
            shell.notify(problem_text(error.problem))
            return
        if draft.plays:
            event.enter(event.player)
        shell.attend(event)
