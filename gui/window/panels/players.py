"""The players' cards, each in as much detail as there is room for."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from carcanet.engine import State
from gui.i18n import tr
from gui.story.players import player_cards
from gui.window.controls.widgets import column, label
from gui.window.panels.player_row import Detail, PlayerRow
from gui.words.names import Player

_SPACING, _LEGEND = 2, 14
# For the card that matters most and for the others, from the roomiest down.
_PLANS = (
    (Detail.NAMED, Detail.NAMED),
    (Detail.NAMED, Detail.SUPPLY),
    (Detail.NAMED, Detail.LINE),
    (Detail.SUPPLY, Detail.LINE),
)


class PlayersPanel(QWidget):
    def __init__(self, players: int) -> None:
        super().__init__()
        self.rows = [PlayerRow() for _ in range(players)]
        self.legend = label(tr("Score (if the game ended now)"), "legend")
        self.legend.setAlignment(Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight)
        self.legend.setFixedHeight(_LEGEND)
        self._room: int | None = None
        self._narrow = False
        self._chosen: PlayerRow | None = None
        self._usual = self.rows[0]
        for shown in self.rows:
            shown.clicked.connect(partial(self._choose, shown))
        self.setLayout(column(self.legend, *self.rows, spacing=_SPACING))

    def fit_into(self, height: int, narrow: bool = False) -> None:
        """The last card to give way is the one clicked, or yours, or that of whoever must move."""
        self._room, self._narrow = height, narrow
        self._fold()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.oldSize().width() != self.width():
            self._fold()

    def _choose(self, shown: PlayerRow) -> None:
        self._chosen = None if shown is self._chosen else shown
        self._fold()

    def _details(self) -> list[Detail]:
        if self._narrow:
            return [Detail.CHIP] * len(self.rows)
        first = self._chosen or self._usual
        for own, others in _PLANS[:-1] if self._chosen else _PLANS:
            details = [own if shown is first else others for shown in self.rows]
            heights = map(PlayerRow.height_with, self.rows, details)
            if self._room is None or _LEGEND + sum(height + _SPACING for height in heights) <= self._room:
                break
        return details

    def _fold(self) -> None:
        self.legend.setVisible(not self._narrow and self.rows[0].card.if_ended is not None)
        for shown, detail in zip(self.rows, self._details(), strict=True):
            shown.detail = detail
            shown.setFixedHeight(shown.height_with(detail))
            shown.update()

    def show_thinking(self, times: Sequence[str]) -> None:
        for shown, time in zip(self.rows, times, strict=True):
            if shown.thinking != time:
                shown.thinking = time
                shown.update()

    def show_state(
        self,
        state: State,
        players: Sequence[Player],
        aids: bool,
        statuses: Sequence[str] = (),
        own: Collection[int] = (),
    ) -> None:
        """`own` are the seats of the people at this computer."""
        for seat, card in enumerate(player_cards(state, players, aids, statuses, own)):
            self.rows[seat].show_card(card)
            if (seat in own and len(own) == 1) or (card.deciding and (seat in own or not own)):
                self._usual = self.rows[seat]
        self._fold()
