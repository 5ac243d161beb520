"""Both themes against the contrast ratios of WCAG 2: 4.5 for text, and 3 for what shows a control."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPushButton, QSlider, QSpinBox, QTabBar

from carcanet.expansions import EXPANSIONS
from gui.window.controls.theme import DARK, LIGHT, theme, use_theme
from gui.window.controls.widgets import button, column, framed
from gui.window.lobby.boxes import ExpansionBox, lid_colour
from gui.window.lobby.seats import FreeSeat
from gui.window.settings.file import THEMES
from tests.gui.hands import settle, until

TEXT, CONTROL = 4.5, 3


def contrast(*colours):
    def luminance(colour):
        parts = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.getRgbF()[:3])
        return sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), parts, strict=True))

    dark, light = sorted(luminance(QColor(colour)) for colour in colours)
    return (light + 0.05) / (dark + 0.05)


def _pixels_apart(one, other):
    """How many differ enough to be told apart."""
    cells = [(x, y) for x in range(one.width()) for y in range(one.height())]
    pairs = [(one.pixel(*cell), other.pixel(*cell)) for cell in cells]
    apart = {pair for pair in set(pairs) if pair[0] != pair[1] and contrast(*pair) >= CONTROL}
    return sum(pair in apart for pair in pairs)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=THEMES)
def test_every_ink_shows_on_every_ground(colours):
    for ground in (colours.window, colours.card, colours.glow):
        for ink in (colours.text, colours.muted, colours.warning, colours.accent):
            assert contrast(ink, ground) >= TEXT, (ink, ground)
        for outline in (colours.edge, colours.flare):
            assert contrast(outline, ground) >= CONTROL, (outline, ground)
    assert contrast(colours.on_accent, colours.accent) >= TEXT


def test_white_letters_show_on_every_lid():
    assert min(contrast("#ffffff", lid_colour(name)) for name in EXPANSIONS) >= TEXT


@pytest.mark.parametrize("name", THEMES)
def test_a_control_shows_without_its_text_and_so_do_its_focus_and_its_tick(guest, qtbot, request, name):
    use_theme(name)
    request.addfinalizer(lambda: use_theme("light"))
    tabs, ticked = QTabBar(), (QCheckBox(), ExpansionBox("gold"))
    tabs.addTab(" ")
    controls = [*ticked, QComboBox(), QSpinBox(), QLineEdit(), QPushButton(), button("", print, "primary")]
    controls += [QSlider(Qt.Orientation.Horizontal), tabs, FreeSeat()]
    card = framed(column(*controls, margin=4))
    qtbot.addWidget(card)
    card.show()
    card.activateWindow()
    until(card.isActiveWindow)

    def picture(control):
        settle()
        return card.grab(control.geometry()).toImage()

    for control in controls:
        card.setFocus()
        plain = picture(control)
        ground = plain.copy()
        ground.fill(QColor(theme().card))
        assert _pixels_apart(plain, ground) >= 30, control
        control.setFocus(Qt.FocusReason.TabFocusReason)
        assert _pixels_apart(plain, focused := picture(control)) >= 30, control
        if control in ticked:
            control.setChecked(True)
            assert _pixels_apart(focused, picture(control)) >= 30, control
