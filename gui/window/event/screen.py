"""An event between its games: pairings, standings, and what this computer can do about them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QPushButton

from carcanet.event import Event
from carcanet.event.core.rounds import Pairing
from carcanet.event.core.state import EventState
from carcanet.event.summary import sheet
from gui.i18n import listed, problem_text, tr
from gui.story.event import EventView, TableLine, event_view, stage_name
from gui.window.controls.widgets import (
    ask,
    button,
    column,
    framed,
    label,
    row,
    set_button_text,
    set_role,
    text_list,
)
from gui.window.event import desk
from gui.window.event.lists import Actions, StandingList, TableList
from gui.window.event.phones import EventPhonesDialog
from gui.window.shell.files import ask_to_save_sheet
from gui.window.shell.screen import Screen, Shell

_SIDE_WIDTH = (340, 720)
_CHANGES_IN_VIEW = 4
# In a window this high the lists have larger letters.
_TALL = 900
# The likeliest. More would be a virtual machine's or a VPN's.
_ADDRESSES_SHOWN = 2


def closing_question(event: Event) -> str:
    if event.organising:
        return tr("Close the event here? Tables play on, and the next round waits until you resume it.")
    return tr("Close the event here? You stay entered, and the start screen will offer to resume it.")


class EnteringScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.first_focus = cancel = button(tr("Cancel"), shell.leave_event)
        words = label(tr("Looking for the event…"), "heading")
        self.setLayout(column(None, row(None, words, None), row(None, cancel, None), None))


class EventScreen(Screen):
    def __init__(self, shell: Shell, event: Event) -> None:
        super().__init__()
        self._shell, self._event = shell, event
        self.title, self.stage = label(role="heading"), label(role="heading")
        self.title.setStyleSheet("font-size: 26px")
        self.plan, self.address = label(role="muted", wrap=True), label(role="muted", wrap=True)
        self.advice = label(role="heading", wrap=True)
        self.my_table = button(tr("Go to your table"), shell.go_to_table, "primary")
        self.carry_on = button(tr("Take over as organiser…"), partial(desk.ask_to_carry_on, self, event))
        self._advice = framed(row((self.advice, 1), self.carry_on, self.my_table, margin=10), "alert")
        self.round = QComboBox()
        self.round.setAccessibleName(tr("Rounds"))
        self.round.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.round.activated.connect(self.refresh)
        self.tables, self.standings = TableList(), StandingList()
        self.standings.itemSelectionChanged.connect(self._offer_entrant)
        self.ranking = label(role="muted", wrap=True)
        self.changes = text_list(tr("Changed by hand"))
        self._changes = framed(column(label(tr("Changed by hand"), "strong"), self.changes, spacing=2), "")
        self._make_buttons()
        self._lay_out()
        self.first_focus = self.standings
        self.refresh()

    def _make_buttons(self) -> None:
        shell, event = self._shell, self._event
        self.start = button("", lambda: event.desk.pair_round(self.round.count() + 1), "primary")
        self.call = button(tr("Call the round…"), partial(desk.ask_to_call, self, event))
        self.end = button(tr("End the event…"), partial(desk.ask_to_end, self, event))
        self.replan = button(tr("Change the plan…"), shell.plan_event)
        self.add = button(tr("Add a player…"), partial(desk.ask_for_entrant, self, event))
        self.entrant = button(tr("This player…"), self._ask_about_entrant)
        self.play = button("", self._enter_or_withdraw)
        self.sheet = button(tr("Save as CSV…"), self._save_sheet)
        self.big = button(tr("Big screen"), shell.open_big_screen)
        self.phones = button(tr("Invite a phone…"), lambda: EventPhonesDialog(self.window(), event))
        self.close_button = button(tr("Close"), shell.leave_event)

    def _lay_out(self) -> None:
        self._side_title = label(role="heading")
        self._tools = row(self.phones, self.big, self.close_button)
        head = row((column(self.title, self.plan, spacing=0), 1), self._tools)
        tables = column(
            row(self.stage, None, self.round),
            (self.tables, 1),
            self._changes,
            self.address,
            row(self.replan, self.end, self.call, None, self.start),
            margin=10,
        )
        side = framed(
            column(
                row(self._side_title, None, self.sheet),
                (self.standings, 1),
                self.ranking,
                row(self.add, self.entrant, None, self.play, spacing=4),
                margin=10,
            )
        )
        side.setMinimumWidth(_SIDE_WIDTH[0])
        side.setMaximumWidth(_SIDE_WIDTH[1])
        self.setLayout(column(head, self._advice, (row((framed(tables), 3), (side, 2)), 1), margin=10))

    def refresh(self) -> None:
        event = self._event
        if not (state := event.state):
            self.advice.setText(tr("Fetching the event from the other computers…"))
            for each in self.findChildren(QPushButton):
                each.setVisible(each is self.close_button)
            self._changes.hide()
            self.round.hide()
            return
        view = event_view(event, event.player)
        self.title.setText(view.name)
        self.plan.setText(view.plan)
        self.stage.setText(view.stage)
        unsaved = problem_text(event.unsaved) if event.unsaved else ""
        self.advice.setText(" ".join(filter(None, [unsaved, self._for_organiser(state) or view.advice])))
        self._advice.setVisible(bool(self.advice.text()))
        self._show_tables(state, view)
        self._side_title.setText(
            tr("Standings") if state.rounds else tr("{count} entered", count=len(state.present))
        )
        self.standings.show_lines(view.standings)
        self.ranking.setText(view.ranking if state.rounds else "")
        if self.changes.count() != len(view.changes):
            self.changes.clear()
            self.changes.addItems(view.changes)
        self._changes.setVisible(bool(lines := min(len(view.changes), _CHANGES_IN_VIEW)))
        self.changes.setFixedHeight(6 + lines * self.changes.sizeHintForRow(0))
        places = listed([str(each) for each in event.addresses[:_ADDRESSES_SHOWN]])
        self.address.setText(
            tr("Others find it in their list of games, or join by address: {address}", address=places)
        )
        self.address.setVisible(event.organising and not state.over)
        self._show_buttons(state)

    def resizeEvent(self, event: QResizeEvent) -> None:
        style = "QLabel, QTableView { font-size: 18px }" if self.height() > _TALL else ""
        for part in (self.tables, self.standings):
            if part.styleSheet() != style:
                part.setStyleSheet(style)
        self.standings.verticalHeader().setDefaultSectionSize(38 if style else 28)

    def _for_organiser(self, state: EventState) -> str:
        """Instead of what an entrant is told, while the next step is theirs."""
        if self._event.carrying_on:
            return tr("Looking for the organiser, and for the latest results…")
        if not self._event.organising or state.over or state.playing:
            return ""
        if state.rounds:
            return tr("All results are in. Start the next round when everyone is ready.")
        return tr("Start the first round once everyone has entered. Latecomers join in the next.")

    def _show_tables(self, state: EventState, view: EventView) -> None:
        if self.round.count() != len(view.rounds):
            self.round.clear()
            self.round.addItems([stage_name(state, each.number) for each in state.rounds])
            self.round.setCurrentIndex(self.round.count() - 1)
        self.round.setVisible(len(view.rounds) > 1)
        lines = view.rounds[self.round.currentIndex()] if view.rounds else ()
        self.tables.show_tables(
            lines, self._actions, tr("The pairings appear here when the first round starts.")
        )

    def _actions(self, line: TableLine) -> Actions:
        event, state = self._event, self._event.state
        if not (state and event.organising):
            return {}

        def on_table(action: Callable[[Pairing], None]) -> Callable[[], None]:
            """As it is by then: another copy of the log may have come."""
            return lambda: action((event.state or state).rounds[line.round - 1].tables[line.number - 1])

        table, actions = state.rounds[line.round - 1].tables[line.number - 1], {}
        has_begun = table.result or (line.playing and event.tables.has_started(table))
        if line.round == len(state.rounds) and not (has_begun or state.ended):
            if table.no_shows:
                actions[tr("Undo the no-show")] = on_table(event.desk.undo_no_shows)
            if line.playing:
                actions[tr("No-show…")] = on_table(partial(desk.ask_who_is_missing, self, event))
        if not table.is_bye:
            words = tr("Correct…") if table.result else tr("Type the result…")
            actions[words] = on_table(partial(desk.ask_for_result, self, event))
        return actions

    def _show_buttons(self, state: EventState) -> None:
        event, current = self._event, state.current
        runs, table = event.organising and not state.over, event.tables.of(event.player)
        own = state.entrants[event.player] if event.player in event.mine else None
        may_play = state.takes_entries if own is None else not (state.over if own.present else state.ended)
        shown = {
            self.start: runs and not state.playing,
            self.call: runs and bool(state.playing) and not (current and current.called),
            self.end: runs and bool(state.rounds),
            self.replan: runs and not state.rounds,
            self.add: runs and state.takes_entries,
            self.carry_on: event.organiser_away and not (state.over or event.carrying_on),
            self.my_table: table is not None,
            self.play: may_play and event.player not in event.wishes,
            self.sheet: bool(state.rounds),
            self.big: True,
            self.phones: event.phones.available,
        }
        for each, visible in shown.items():
            each.setVisible(visible)
        set_button_text(self.start, tr("Start: {round}", round=stage_name(state, len(state.rounds) + 1)))
        self.start.setEnabled(len(state.present) > 1)
        set_role(self.my_table, "primary" if table and not table.evening.result else "")
        set_button_text(
            self.play, tr("Enter") if not own else tr("Withdraw…") if own.present else tr("Come back")
        )
        self._offer_entrant()

    def _offer_entrant(self) -> None:
        state = self._event.state
        self.entrant.setVisible(
            bool(self._event.organising and state and not state.ended and self.standings.chosen)
        )

    def _ask_about_entrant(self) -> None:
        if name := self.standings.chosen:
            desk.ask_about_entrant(self, self._event, name)

    def _enter_or_withdraw(self) -> None:
        event = self._event
        if event.state and event.player in event.mine and event.state.entrants[event.player].present:
            question = tr("Withdraw from the event? Your results stand, and you are not paired again.")
            ask(self, question, {tr("Withdraw"): partial(event.withdraw, event.player)})
        else:
            event.enter(event.player)

    def _save_sheet(self) -> None:
        if state := self._event.state:
            ask_to_save_sheet(self, tr("Standings"), sheet(state), self._shell.notify)
