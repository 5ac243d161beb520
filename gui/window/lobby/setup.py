"""Choosing the game: the boxes on one tab, and the rules on another. Guests see, and cannot change it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QStackedWidget, QTabBar, QWidget

from carcanet.engine import Setup
from carcanet.engine.setup import COLOURS, OFF, Clash
from carcanet.engine.teams import TEAMS
from carcanet.expansions import make_setup
from carcanet.expansions.catalogue import renewed, tile_range
from carcanet.expansions.seats import BY_LOT, PARTNER, recoloured, seat_switch
from carcanet.table import SeatView
from gui.expansions.titles import changed_rules, clash_line
from gui.i18n import tr
from gui.window.controls.widgets import button, column, framed, label, row, scrolling
from gui.window.help.dialogs import show_rules
from gui.window.lobby.shelves import Shelves, refusal
from gui.window.lobby.switches import SwitchesPanel, applies

_LEAST_WIDTH = 420


class SetupPanel(QWidget):
    changed = Signal(object)

    def __init__(self, editable: bool, length: QWidget | None = None) -> None:
        """`length` goes above the rules."""
        super().__init__()
        self._editable = editable
        self._setup = make_setup()
        # The last box whose click was refused.
        self._wished_for = ""
        # Why the last change was refused, if it was not a box's.
        self._clash = ""
        self._colours: dict[int, str] = {}
        # By colour, the seat that has it or last had it.
        self._holders: dict[str, int] = {}
        self._sets: dict[QPushButton, tuple[str, ...]] = {}
        self.none = self._set_button(tr("None"))
        self.all = self._set_button(tr("Classic 13"), "all")
        self.grand = self._set_button(tr("Grand 22"), "grand")
        self.shelves, self.rules = Shelves(editable), SwitchesPanel(editable)
        self.shelves.clicked.connect(self._toggle)
        self.rules.switched.connect(lambda name, value: self._switch({name: value}))
        self.rules.seats_switched.connect(self._switch)
        self.rules.preset_chosen.connect(lambda preset: self._change(preset=preset, switches={}))
        self.boxes, self.preset, self.switches = self.shelves.boxes, self.rules.preset, self.rules.switches
        self.parts, self.variants = self.rules.parts, self.rules.variants
        self.refusal = label(role="warning", wrap=True)
        self._refused = framed(column(self.refusal, margin=6), "alert")
        self.changes = label(wrap=True)
        self.changes.setIndent(3)
        self._none = label(tr("The base game, with no expansions."), "heading", wrap=True)
        boxes = column(self.changes, (scrolling(column(self._none, self.shelves, None)), 1), spacing=4)
        rules = column(*filter(None, [length]), self.rules, None, margin=4, spacing=14)
        self.tabs, self._pages = QTabBar(), QStackedWidget()
        self.tabs.setProperty("role", "heading")
        self.tabs.setAccessibleName(tr("Set-up"))
        self.tabs.setUsesScrollButtons(False)
        self.tabs.setExpanding(False)
        self.tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self.sets = row(*self._sets, spacing=4)
        """Above the shelves, with room for more at its end."""
        self._head = column(self.tabs, self.sets, spacing=5)
        self._head.setStretch(0, 1)
        self.setLayout(column(self._head, (self._pages, 1), self._refused, spacing=5))
        # Only now, and the rules never in front: each new parent has Qt style again all that was once shown.
        self.put_first(tr("Expansions"), framed(boxes, ""))
        self._pages.addWidget(scrolling(rules))
        self.tabs.addTab(tr("Rules and length"))
        # Otherwise a heading that has once fitted on one line keeps the window from narrowing.
        self.setMinimumWidth(_LEAST_WIDTH)
        for control in self._sets:
            control.setVisible(editable)
        self.show_setup(self._setup)

    def put_first(self, title: str, page: QWidget) -> None:
        self._pages.insertWidget(0, page)
        self._pages.setCurrentIndex(0)
        self.tabs.insertTab(0, title)
        self.tabs.setCurrentIndex(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = self.tabs.sizeHint().width() + self.sets.sizeHint().width() + 10 <= self.width()
        self._head.setDirection(
            QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom
        )

    def _set_button(self, text: str, *names: str) -> QPushButton:
        expansions = make_setup(names).expansions
        made = button(text, partial(self._change, expansions=expansions))
        made.setCheckable(True)
        self._sets[made] = expansions
        return made

    def show_setup(self, setup: Setup) -> None:
        self._setup = setup
        self.shelves.show_picked(setup.expansions)
        self.rules.show_setup(setup)
        for made, expansions in self._sets.items():
            made.setChecked(expansions == setup.expansions)
        self._none.setVisible(not self._editable and not setup.expansions)
        self.changes.setText(changed_rules(setup))
        self.changes.setVisible(bool(setup.switches))
        reason = refusal(self._wished_for, setup.expansions) if self._wished_for else self._clash
        self.refusal.setText(reason)
        self._refused.setVisible(bool(reason))

    def show_seats(self, seats: Sequence[SeatView]) -> None:
        """What is set for a seat follows its player to a new colour."""
        before, self._colours = self._colours, {seat.id: seat.colour for seat in seats}
        moved = {
            before[id_]: colour for id_, colour in self._colours.items() if before.get(id_, colour) != colour
        }
        # Nobody inherits what was set for someone who has left.
        taken = [seat.colour for seat in seats if self._holders.get(seat.colour, seat.id) != seat.id]
        self._holders |= {seat.colour: seat.id for seat in seats}
        following = recoloured(self._setup, {**dict.fromkeys([*taken, *moved.values()]), **moved})
        self.rules.show_names({seat.colour: seat.name for seat in seats})
        if self._editable and following != self._setup:
            self._change(switches=dict(following.switches))

    def _switch(self, values: Mapping[str, str]) -> None:
        switches = {**dict(self._setup.switches), **values}
        if values.get(TEAMS.name) == OFF:
            switches |= {seat_switch(PARTNER, colour).name: BY_LOT for colour in COLOURS}
        self._change(switches=switches)

    def _toggle(self, name: str) -> None:
        picked = self._setup.expansions
        if not self._editable:
            self.show_setup(self._setup)
            show_rules(self.window(), self._setup, chapter=name)
        elif refusal(name, picked):
            self._wished_for = name
            self.show_setup(self._setup)
        else:
            self._change(expansions=tuple({*picked} ^ {name}))

    def _change(
        self,
        expansions: tuple[str, ...] | None = None,
        preset: str = "",
        switches: dict[str, str] | None = None,
    ) -> None:
        old, self._wished_for, self._clash = self._setup, "", ""
        new = make_setup(old.expansions if expansions is None else expansions, preset or old.preset)
        wanted = dict(old.switches) if switches is None else switches
        try:
            new = make_setup(new.expansions, new.preset, {k: v for k, v in wanted.items() if applies(k, new)})
        except Clash as clash:
            self._clash = clash_line(clash)
            self.show_setup(old)
            return
        self.show_setup(renewed(replace(new, tiles=max(old.tiles, tile_range(new)[0]))) if old.tiles else new)
        self.changed.emit(self._setup)
