"""The prompt's buttons, each with what it would do.

Where there is room, each button carries its own line. Otherwise one line under them tells of the one that
is pointed at, or else chosen.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QStyle, QStyleOptionButton, QWidget

from carcanet.engine.figures import FOLLOWER
from carcanet.expansions import DESIGNS
from gui.i18n import tr
from gui.turn.choices import Choice
from gui.turn.explanations import Rule
from gui.window.controls.guard import REPEATS
from gui.window.controls.icons import picture_icon
from gui.window.controls.theme import theme
from gui.window.controls.widgets import button, clear, column, label, row, set_button_text, set_role

_GAP, _PAD, _SMALL_PIXELS = 4, 5, 12
_FIGURE_SIDE, _TILE_SIDE, _CLOSED_SIDE = 24, 44, 22
_NARROWEST_CARD, _WIDEST_CARD = 190, 460
# Of the window's height, cards may take this share of what is more than the board and the rest need.
_SHARE_FOR_CARDS, _NEEDED_HEIGHT = 0.5, 380
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop


def _wording(choice: Choice) -> object:
    return choice.id, choice.label, choice.selected, choice.repeats


def _icon(choice: Choice) -> QIcon:
    return picture_icon(choice.picture, choice.colour) if choice.picture else QIcon()


def _in_a_line(choice: Choice) -> str:
    said = tr("{what}: {sum}", what=choice.label, sum=choice.explanation)
    return f"{said} ({choice.outcome})" if choice.outcome else said


def _small(font: QFont, *, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPixelSize(_SMALL_PIXELS)
    font.setBold(bold)
    return font


def _height_of(text: str, font: QFont, width: int) -> int:
    return QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), _WRAPPED, text).height() if text else 0


class _ChoiceButton(QPushButton):
    def __init__(self, choice: Choice, parent: QWidget) -> None:
        super().__init__(parent)
        self.choice, self.is_card = choice, False
        set_button_text(self, choice.label)
        side = _TILE_SIDE if choice.picture in DESIGNS else _FIGURE_SIDE
        self.setIconSize(QSize(side, side))
        # A click leaves the keyboard where it was, on the board; Enter presses a button reached by Tab.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        self.setProperty(REPEATS, choice.repeats)
        self.setCheckable(choice.selected)
        self.setStyleSheet("padding: 2px 6px")

    def show_choice(self, choice: Choice) -> None:
        self.choice = choice
        self.setIcon(_icon(choice))
        self.setChecked(choice.selected)
        self.setAccessibleDescription(choice.explanation)
        self.update()

    @property
    def _indent(self) -> int:
        return 2 * _PAD + (self.iconSize().width() if self.choice.picture else 0)

    def _lines(self, width: int) -> list[tuple[str, QFont, int]]:
        """Each with its height, on a card of that width."""
        choice, bold = self.choice, QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        lines = (
            (choice.label, bold),
            (choice.explanation, _small(self.font())),
            (choice.outcome, _small(self.font(), bold=True)),
        )
        return [(text, font, _height_of(text, font, width - self._indent - _PAD)) for text, font in lines]

    def card_height(self, width: int) -> int:
        return max(sum(height for _, _, height in self._lines(width)), self.iconSize().height()) + 2 * _GAP

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.is_card:
            super().paintEvent(event)
            return
        option = QStyleOptionButton()
        self.initStyleOption(option)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButtonBevel, option, painter, self)
            self.icon().paint(painter, QRect(_PAD, _GAP, self.iconSize().width(), self.iconSize().height()))
            painter.setPen(QColor(theme().card if self.isChecked() else theme().text))
            top = _GAP
            for text, font, height in self._lines(self.width()):
                painter.setFont(font)
                room = QRect(self._indent, top, self.width() - self._indent - _PAD, height)
                painter.drawText(room, _WRAPPED, text)
                top += height


class ChoicePanel(QWidget):
    def __init__(self, choose: Callable[[str], object]) -> None:
        super().__init__()
        self._choose = choose
        self._buttons: list[_ChoiceButton] = []
        self.closed: dict[QPushButton, Choice] = {}
        """A greyed picture for each choice that is not open."""
        self.may_show_cards = True
        """Off for a player who wants no tips, and the room for the board."""
        self._room, self._usual_line = 0, ""
        self.line = label(wrap=True)
        self.line.setStyleSheet(f"font-size: {_SMALL_PIXELS}px")
        self.rule = button("", lambda: None)
        self.rule.hide()
        self._grid, self._closed_row = QGridLayout(), row(spacing=0)
        self._grid.setSpacing(_GAP)
        foot = row((self.line, 1), self._closed_row, self.rule, spacing=_GAP)
        self.setLayout(column(row(self._grid, None), foot, spacing=2))

    @property
    def buttons(self) -> list[tuple[Choice, QPushButton]]:
        return [(made.choice, made) for made in self._buttons]

    def offer(self, choices: Sequence[Choice], not_open: Sequence[Choice]) -> None:
        # Any news from the table comes by here, and must not take a button from under a click.
        if list(map(_wording, choices)) != [_wording(made.choice) for made in self._buttons]:
            clear(self._grid)
            self._buttons = [self._button_for(choice) for choice in choices]
        for made, choice in zip(self._buttons, choices, strict=True):
            made.show_choice(choice)
        if list(not_open) != list(self.closed.values()):
            clear(self._closed_row)
            self.closed = {self._closed_button(choice): choice for choice in not_open}

    def offer_rule(self, rule: Rule | None, colour: str, *, is_new: bool) -> None:
        self.rule.setVisible(rule is not None)
        if rule:
            name = tr("See the rule: {title}", title=rule.title)
            set_button_text(self.rule, name if is_new else "?")
            self.rule.setIcon(picture_icon(rule.picture, colour) if is_new else QIcon())
            self.rule.setAccessibleName(name)
            self.rule.setToolTip(name)
            set_role(self.rule, "link" if is_new else "")
            self.rule.setStyleSheet("padding: 1px 7px")

    def fit_into(self, width: int, *, tight: bool) -> None:
        """Lays out what is on offer. Where it is `tight`, a picture may have to do for a button's words."""
        self._room = width
        for made in self._buttons:
            set_button_text(made, made.choice.label)
        if tight and self._as_plain_buttons()[0] < len(self._buttons):
            pictures = Counter(made.choice.picture for made in self._buttons)
            for made in self._buttons:
                if made.choice.picture and pictures[made.choice.picture] == 1:
                    made.setText("")
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in (QEvent.Type.Enter, QEvent.Type.FocusIn) and isinstance(watched, QPushButton):
            self.line.setText(self._lines().get(watched, self._usual_line))
        elif kind in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self.line.setText(self._usual_line)
        # By the second click of a double click, the button there belongs to the next decision.
        return kind == QEvent.Type.MouseButtonDblClick and not watched.property(REPEATS)

    def _button_for(self, choice: Choice) -> _ChoiceButton:
        made = _ChoiceButton(choice, self)
        made.clicked.connect(lambda: self._choose(choice.id))
        made.installEventFilter(self)
        return made

    def _closed_button(self, choice: Choice) -> QPushButton:
        greyed = QIcon(_icon(choice).pixmap(2 * _CLOSED_SIDE, QIcon.Mode.Disabled))
        made = button("", lambda: self.line.setText(_why_not(choice)), "link", greyed)
        made.setIconSize(QSize(_CLOSED_SIDE, _CLOSED_SIDE))
        made.setStyleSheet("padding: 0")
        made.setAccessibleName(_why_not(choice))
        made.installEventFilter(self)
        self._closed_row.addWidget(made)
        return made

    def _lines(self) -> dict[QPushButton, str]:
        """What the line under the buttons says of each."""
        lines: dict[QPushButton, str] = {m: _in_a_line(m.choice) for m in self._buttons if not m.is_card}
        return lines | {made: _why_not(choice) for made, choice in self.closed.items()}

    def _arrange(self) -> None:
        across, height = self._as_plain_buttons()
        allowed = max(height + _SMALL_PIXELS, (self.window().height() - _NEEDED_HEIGHT) * _SHARE_FOR_CARDS)
        columns, width, heights = self._as_cards()
        as_cards = self.may_show_cards and sum(heights) + _GAP * len(heights) <= allowed
        for number, made in enumerate(self._buttons):
            line, place = divmod(number, columns if as_cards else across)
            made.is_card = as_cards and not made.choice.repeats
            plain = made.sizeHint().expandedTo(QSize(0, 28))
            made.setFixedSize(QSize(width, heights[line]) if made.is_card else plain)
            self._grid.removeWidget(made)
            self._grid.addWidget(made, line, place)
            made.show()
        self._write_line()

    def _as_plain_buttons(self) -> tuple[int, int]:
        """How many go across, and the height. The rows are few, since each is taken from the board."""
        widths = [made.sizeHint().width() + _GAP for made in self._buttons]
        across, rows = 1, 0
        for rows in range(1, len(widths) + 1):
            across = math.ceil(len(widths) / rows)
            if sum(max(widths[first::across]) for first in range(across)) <= self._room:
                break
        return across, rows * (max((made.sizeHint().height() for made in self._buttons), default=0) + _GAP)

    def _as_cards(self) -> tuple[int, int, list[int]]:
        """The lowest layout: how many go across, a card's width, and each row's height."""
        buttons = self._buttons
        steppers = [made.sizeHint().width() + _GAP for made in buttons if made.choice.repeats]
        layouts = []
        # The buttons that change a number stay small, and in one row with it.
        for across in [len(buttons)] if steppers else range(1, max(self._room // _NARROWEST_CARD, 1) + 1):
            width = min((self._room - sum(steppers)) // (across - len(steppers)) - _GAP, _WIDEST_CARD)
            rows = (buttons[first : first + across] for first in range(0, len(buttons), across))
            heights = [max(m.card_height(width) for m in each if not m.choice.repeats) for each in rows]
            layouts.append((across, width, heights))
        return min(layouts, key=lambda layout: sum(layout[2]))

    def _write_line(self) -> None:
        lines = self._lines()
        plain = [made for made in self._buttons if not (made.is_card or made.choice.repeats)]
        # A missing follower is wondered at. The other figures' reasons wait until they are pointed at.
        missed = [made for made, choice in self.closed.items() if choice.picture == FOLLOWER.name]
        usual = [*(made for made in plain if made.choice.selected), *missed, *plain]
        greyed = tr("The grey figures cannot go here. Point at one to see why.") if self.closed else ""
        self._usual_line = lines[usual[0]] if usual else greyed
        if len(plain) == 2 and not any(made.choice.selected for made in plain):
            # A yes and a no are weighed against each other.
            self._usual_line = "\n".join(lines[made] for made in plain)
        self.line.setText(next((text for made, text in lines.items() if made.underMouse()), self._usual_line))
        # It is as high as the longest needs, or pointing at a button would move the board.
        beside = sum(made.sizeHint().width() + _GAP for made in (*self.closed, self.rule))
        heights = (
            _height_of(text, _small(self.font()), self._room - beside)
            for text in (*lines.values(), self._usual_line)
        )
        self.line.setFixedHeight(max(heights, default=0))


def _why_not(choice: Choice) -> str:
    return tr("{what} is not possible here. {reason}", what=choice.label, reason=choice.explanation)
