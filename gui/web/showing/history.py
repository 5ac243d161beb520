"""What has happened, the latest first. A line that is tapped is lit on the board."""

from collections.abc import Callable, Iterator
from functools import partial

from gui.board.light import Light
from gui.i18n import tr
from gui.story.lines import HistoryLine
from gui.turn.view import News
from gui.web.showing.kit import Kit
from gui.web.showing.page import Row

LINES_AT_A_TIME = 80


class History:
    def __init__(self, kit: Kit, show: Callable[[str, Light], None]) -> None:
        self._kit, self._show = kit, show
        self._lines: list[HistoryLine] = []
        self._most = LINES_AT_A_TIME

    def add(self, news: News) -> None:
        if news.afresh:
            self._lines.clear()
        for line in news.lines:
            # One tile can bring a run of things to decline.
            if not (line.is_pass and self._lines[-1:] == [line]):
                self._lines.append(line)
            if line.is_score and not news.afresh:
                self._kit.toasts.append(Row(line.text, "strong", self._picture(line)))

    def rows(self) -> Iterator[Row]:
        kit = self._kit
        for number, line in [*enumerate(self._lines)][: -self._most - 1 : -1]:
            light = line.light or (line.cell and Light(cells=frozenset([line.cell]), player=line.player))
            id_ = (
                kit.offer(f"line {number}", kit.closing(partial(self._show, line.text, light)))
                if light
                else ""
            )
            yield Row(line.text, "strong" if line.is_score else "", self._picture(line), id=id_)
        if len(self._lines) > self._most:
            more = partial(setattr, self, "_most", self._most + LINES_AT_A_TIME)
            yield Row(buttons=[kit.button(tr("Earlier"), more)])

    def _picture(self, line: HistoryLine) -> str:
        if isinstance(line.picture, str):
            return self._kit.picture(line.picture, self._kit.table.seats[line.player].colour)
        return self._kit.tile(*line.picture)
