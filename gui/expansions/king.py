"""King & Robber Baron on screen."""

from collections.abc import Sequence

from carcanet.engine.awards import Award
from carcanet.engine.events import Happened
from carcanet.expansions.king import BARON, KING, TITLES, completed
from gui.board.light import Light, light_features
from gui.expansions.look import Look, Telling
from gui.i18n import phrase
from gui.words.moment import Moment
from gui.words.names import Player

_KING = """
#8c1d3a #2a0a12 .6 | O 0 0 9.4 9.4
#ffffff #4a4038 .4 | M -4.4 .6 Q -4.6 6 0 8.6 Q 4.6 6 4.4 .6 Z
#ffe1c4 #7a5a14 .3 | O 0 .2 3.7 3.4
#ffffff #4a4038 .3 | M -3 3.6 Q 0 .6 3 3.6 Q 0 3 -3 3.6 Z
#3a2418            | O -1.5 -.2 .5 .5 O 1.5 -.2 .5 .5
#f7c52a #6a4404 .5 | M -4.6 -1.8 L -5.8 -7 -2.6 -4.8 0 -8.4 2.6 -4.8 5.8 -7 4.6 -1.8 Z
#2a63d0            | O 0 -3.6 1 1
"""
_BARON = """
#3d6b4a #10200f .6 | O 0 0 9.4 9.4
#3a2418 #10100c .4 | M -4.2 1 Q -4 6 0 8.6 Q 4 6 4.2 1 Z
#f0c8a0 #5a3a14 .3 | O 0 .8 3.8 3.5
#111111            | R -3.8 -.9 7.6 2.1 M -3.2 3.8 Q 0 1 3.2 3.8 Q 0 3 -3.2 3.8 Z
#ffffff            | O -1.6 .1 .8 .5 O 1.6 .1 .8 .5
#e0382a #5a1008 .3 | M 2 -4 Q 3.6 -9.4 7.6 -7.4 Q 5.4 -6 4 -2.8 Z
#5a3a26 #10100c .5 | M -7.6 -1.2 L -4 -3 Q -3.6 -7.4 0 -7.2 Q 3.4 -7.2 4 -3 L 7.6 -1.2 Z
"""
_FOR_ONE_TILE = {
    KING: phrase("{who} has the king, for a city of 1 tile"),
    BARON: phrase("{who} has the robber baron, for a road of 1 tile"),
}


class _Look(Look):
    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        if award.source not in TITLES:
            return light
        counted = light_features(moment.after, completed(moment.after, TITLES[award.source][0]), award.player)
        return counted._replace(cells=light.cells)

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        return Telling(_FOR_ONE_TILE[event.what], event.what) if event.detail == "1" else None


LOOK = _Look(
    title=phrase("King & Robber Baron"),
    summary=phrase("Prizes for completing the largest city and the longest road."),
    icon=KING,
    rules=(
        phrase(
            "Complete a city larger than any before, whoever owns it, and you take the king. At the end he "
            "pays 1 for every completed city."
        ),
        phrase("The robber baron does the same for roads."),
    ),
    rule_pictures=(KING, BARON),
    names={KING: phrase("King"), BARON: phrase("Robber baron")},
    pictures={KING: _KING, BARON: _BARON},
    counted={"roads": (phrase("1 road"), phrase("{count} roads"))},
    happenings={
        KING: (phrase("{who} has the king, for a city of {what} tiles"), KING),
        BARON: (phrase("{who} has the robber baron, for a road of {what} tiles"), BARON),
    },
    cards=[KING, BARON],
)
