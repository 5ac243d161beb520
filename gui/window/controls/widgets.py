"""Small widgets and layouts. Text given to them is always shown as typed, never as markup."""

from collections.abc import Callable, Mapping
from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QListWidget,
    QPushButton,
    QScrollArea,
    QWidget,
)

from gui.i18n import tr

# In a row or column, None is a stretch, and a pair is an item with its share of the spare room.
Item = QWidget | QLayout | None
_ICON_PIXELS = 96
# For an address or a passphrase.
MAX_TYPED_CHARS = 300


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def button(text: str, action: Callable[[], object], role: str = "", icon: QIcon | None = None) -> QPushButton:
    made = QPushButton()
    set_button_text(made, text)
    made.setProperty("role", role)
    # A click leaves the keyboard where it was, on the board; Enter presses a button reached by Tab.
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setAutoDefault(True)
    if icon is not None:
        made.setIcon(icon)
        made.setIconSize(QSize(24, 24))
    made.clicked.connect(lambda: action())
    return made


def set_button_text(made: QPushButton, text: str) -> None:
    made.setText(text.replace("&", "&&"))
    made.setAccessibleName(text)


def line_edit(name: str, text: str = "", *, hint: str = "", limit: int = 0) -> QLineEdit:
    made = QLineEdit(text)
    made.setAccessibleName(name)
    made.setPlaceholderText(hint)
    if limit:
        made.setMaxLength(limit)
    return made


def text_list(name: str) -> QListWidget:
    """A list whose lines wrap."""
    made = QListWidget()
    made.setAccessibleName(name)
    made.setWordWrap(True)
    made.setTextElideMode(Qt.TextElideMode.ElideNone)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    made.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
    made.setResizeMode(QListWidget.ResizeMode.Adjust)
    return made


@cache
def figure_icon(figure: str, colour: str | None = None) -> QIcon:
    # The start screen is on view before the art has been loaded.
    from gui.art import figure_pixmap

    return QIcon(figure_pixmap(figure, _ICON_PIXELS, colour))


def row(*items: Item | tuple[Item, int], margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: Item | tuple[Item, int], margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def _box(
    direction: QBoxLayout.Direction, items: tuple[Item | tuple[Item, int], ...], margin: int, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for entry in items:
        item, share = entry if isinstance(entry, tuple) else (entry, 0)
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, share)
        else:
            box.addWidget(item, share)
    return box


def framed(layout: QLayout, role: str = "card") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    frame.setLayout(layout)
    return frame


def ground(widget: QWidget, role: str) -> None:
    """Gives a plain widget the background of a role."""
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    widget.setProperty("role", role)


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    # Filled last, as each new parent has Qt style all the widgets again.
    area.setWidget(frame := QFrame())
    frame.setLayout(layout)
    return area


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)
        widget.update()


def clear(layout: QLayout) -> None:
    while (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear(inner)


def ask(
    parent: QWidget,
    question: str,
    choices: Mapping[str, Callable[[], object]],
    *more: QWidget,
    only_first_stands_out: bool = False,
) -> None:
    """Opens a question without a nested event loop, which trio could not bear."""
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setMinimumWidth(380)
    buttons = [button(text, action, "primary") for text, action in choices.items()]
    for made in buttons[1:] if only_first_stands_out else ():
        made.setProperty("role", "")
    line = row(None, button(tr("Cancel"), dialog.reject), *buttons)
    dialog.setLayout(column(label(question, wrap=True), *more, line, margin=14))
    for made in buttons:
        made.clicked.connect(dialog.accept)
    buttons[0].setDefault(True)
    (*more, *buttons)[0].setFocus()
    dialog.open()


def ask_for_text(parent: QWidget, question: str, answered: Callable[[str], object]) -> None:
    entry = line_edit(question, limit=MAX_TYPED_CHARS)
    ask(parent, question, {tr("OK"): lambda: answered(entry.text())}, entry)
