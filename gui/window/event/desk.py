"""What the organiser does by hand, each with its question."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QGridLayout, QSpinBox, QWidget

from carcanet.event import Event
from carcanet.event.core.acts import MAX_SCORE, STOOD_IN
from carcanet.event.core.rounds import Pairing
from gui.i18n import tr
from gui.window.controls.widgets import ask, ask_for_text, column, framed, label


class ResultForm(QWidget):
    """A score for each player. One who ran out of time or resigned comes last whatever it is."""

    def __init__(self, table: Pairing) -> None:
        super().__init__()
        self.scores: list[QSpinBox] = []
        self.gave_up: list[QCheckBox] = []
        grid, old = QGridLayout(self), table.result
        for at, name in enumerate(table.players):
            score = QSpinBox(minimum=-MAX_SCORE, maximum=MAX_SCORE, value=old.scores[at] if old else 0)
            score.setAccessibleName(name)
            was_last = old is not None and old.marks[at] not in ("", STOOD_IN)
            gave_up = QCheckBox(tr("Resigned, or out of time"))
            gave_up.setChecked(was_last)
            for place, part in enumerate((label(name, "strong"), score, gave_up)):
                grid.addWidget(part, at, place)
            self.scores.append(score)
            self.gave_up.append(gave_up)
        self.setFocusProxy(self.scores[0])
        self.scores[0].selectAll()

    def result(self) -> tuple[list[int], list[int]]:
        """The scores, and the places of those who gave up."""
        scores = [score.value() for score in self.scores]
        return scores, [at for at, box in enumerate(self.gave_up) if box.isChecked()]


def ask_for_result(parent: QWidget, event: Event, table: Pairing) -> None:
    form, where = ResultForm(table), {"round": table.round, "table": table.number}
    question = tr(
        "The scores of round {round}, table {table}. Everyone sees that they were typed in.", **where
    )
    if not table.decided and event.tables.has_started(table):
        question += " " + tr("The game that is being played there stops.")
    ask(parent, question, {tr("Save"): lambda: event.desk.type_result(table, *form.result())}, form)


def ask_who_is_missing(parent: QWidget, event: Event, table: Pairing) -> None:
    question = tr("Who has not come? They lose this round, and are not paired again unless they come back.")
    boxes = [QCheckBox(name.replace("&", "&&")) for name in table.players]

    def mark() -> None:
        event.desk.mark_no_shows(
            [name for name, box in zip(table.players, boxes, strict=True) if box.isChecked()]
        )

    ask(parent, question, {tr("Mark as a no-show"): mark}, framed(column(*boxes), ""))


def ask_for_entrant(parent: QWidget, event: Event) -> None:
    question = tr("The name of someone with no laptop or phone. Their games are played on cardboard.")
    ask_for_text(parent, question, event.desk.add_entrant)


def ask_about_entrant(parent: QWidget, event: Event, name: str) -> None:
    state, desk = event.state, event.desk
    assert state
    choices = {tr("Let them change computer"): partial(desk.free, name)}
    if not state.entrants[name].present:
        choices = {tr("Bring back"): partial(desk.set_present, name, True), **choices}
    elif not state.over:
        choices[tr("Take out")] = partial(desk.set_present, name, False)
    question = tr(
        "{who} can enter again under this name at another computer or phone, if you let them. "
        "Whoever is taken out is not paired again, and loses their place in a knock-out.",
        who=name,
    )
    ask(parent, question, choices, only_first_stands_out=True)


def ask_to_call(parent: QWidget, event: Event) -> None:
    question = tr(
        "Call this round to an end? Each table plays until everyone has had as many turns, and scores."
    )
    ask(parent, question, {tr("Call the round"): event.desk.call_round})


def ask_to_end(parent: QWidget, event: Event) -> None:
    question = tr("End the event now? The standings become final, and games under way count nothing.")
    ask(parent, question, {tr("End the event"): event.desk.end})


def ask_to_carry_on(parent: QWidget, event: Event) -> None:
    question = tr("Take over as organiser? Do so only if the organiser has gone, and only at one computer.")
    ask(parent, question, {tr("Take over"): event.carry_on})
