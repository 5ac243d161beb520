"""Abbey & Mayor on screen."""

from collections.abc import Sequence

from carcanet.engine import Design, Move, Spot, State
from carcanet.engine.events import Event, Happened, Put
from carcanet.engine.scoring import cities_beside
from carcanet.engine.tiles import CITY
from carcanet.expansions.mayor import BARN, MAYOR, WAGON
from carcanet.expansions.mayor_abbeys import ABBEY
from gui.board.curves import CENTRE
from gui.board.drawings import Layer, Stamp
from gui.board.light import light_feature
from gui.board.places import Place, Pointer, corner_of
from gui.expansions.look import BIG_BOX, Carving, Look, Telling
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_MAYOR = """M -2.8 -9.6 L 2.8 -9.6 2.8 -7.4 4.6 -7.2 4.6 -6 3 -5.8 2.8 -4 Q 9 -3.4 9 -.8 Q 8.6 .6 5.4 .6
C 11 4 9 7 6.4 7.4 L 7.4 9 1.6 9 0 6 -1.6 9 -7.4 9 -6.4 7.4 C -9 7 -11 4 -5.4 .6 Q -8.6 .6 -9 -.8
Q -9 -3.4 -2.8 -4 L -3 -5.8 -4.6 -6 -4.6 -7.2 -2.8 -7.4 Z"""
_CHAIN = "- #1a1410 1.5 | M -3.4 -3.4 Q 0 .2 3.4 -3.4\n- #ffd84a .9 | M -3.4 -3.4 Q 0 .2 3.4 -3.4"
_WAGON = "M -9 4.4 L -8 0 C -10 -10 10 -10 8 0 L 9.6 2 9.6 4.4 Z"
_WHEELS = """
#f1d9a8 #1a1410 .7 | O -4.8 5.6 3.2 3.2 O 4.8 5.6 3.2 3.2
- #1a1410 .5       | M -8 5.6 L -1.6 5.6 M -4.8 2.4 L -4.8 8.8 M 1.6 5.6 L 8 5.6 M 4.8 2.4 L 4.8 8.8
- #90ffffff .6     | M -5 .8 Q -5.8 -3 -4.4 -5.8 M 5 .8 Q 5.8 -3 4.4 -5.8
"""
_BARN = "M -8 8.4 L -8 0 -9.6 0 -6.4 -5.6 0 -9 6.4 -5.6 9.6 0 8 0 8 8.4 Z"
_DOORS = "- #ffffff .8 | R -4 2 8 5.8 M -4 2 L 4 7.8 M 4 2 L -4 7.8"
_ABBEY = """
#8f6048 #5a2a18 .2  | R -10.2 -10.2 20.4 20.4
#a87456             | R -9.2 -9.2 18.4 18.4
- #6f4430 .15       | R -9.2 -9.2 18.4 18.4 M -10 -10 L -8 -8 M 10 -10 L 8 -8 M -10 10 L -8 8 M 10 10 L 8 8
#f1e6cc #5a3520 .25 | R -8.2 -8.2 16.4 16.4
#6b4326             | R -7.2 -7.9 .9 1 R -5.4 -7.9 .9 1 R -3.6 -7.9 .9 1 R 2.7 -7.9 .9 1 R 4.5 -7.9 .9 1
                      R 6.3 -7.9 .9 1
#a9c873 #8d7f62 .2  | R -7.6 -6.6 15.2 14.2
#e9dcb4             | R -1.1 3 2.2 4.6 R -7.6 4.8 15.2 1.2
#38102008           | M -6 4.6 L 6.8 4.6 7.2 0 0 0 Z
#f1e6cc #5a3520 .25 | R -6.2 .2 12.4 3.6
#b0654a #5a2a18 .25 | M -6.8 .6 L -5.8 -2.4 5.8 -2.4 6.8 .6 Z
#fffaea #5a3520 .25 | R -3.9 -4.4 2 8.6 R 1.9 -4.4 2 8.6 M -1.9 4.2 L -1.9 -1.6 0 -3.6 1.9 -1.6 1.9 4.2 Z
#b0654a #5a2a18 .25 | M -4.3 -4.3 L -2.9 -7.4 -1.5 -4.3 Z M 1.5 -4.3 L 2.9 -7.4 4.3 -4.3 Z
#6b4326             | M -.9 4.2 L -.9 2.2 Q 0 .8 .9 2.2 L .9 4.2 Z R -3.2 -3.4 .6 1.4 R 2.6 -3.4 .6 1.4
                      R -5.4 1.4 .7 1.3 R 4.7 1.4 .7 1.3
#5b8fd0 #5a3520 .2  | O 0 -.6 .9 .9
"""
_ASKING = phrase("{who} may play the abbey")


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb != "place":
            return ""
        if state.decision and state.decision.kind == "wagon":
            return tr("Your wagon claims a free feature nearby at once, and it costs you no turn.")
        feature = state.board.feature(move.spot)
        if move.what == BARN:
            return tr(
                "Stays to the end, for 4 a completed city ({count} so far). The farmers here score "
                "now, and go home.",
                count=cities_beside(state, feature),
            )
        if move.what == MAYOR and feature.kind == CITY:
            return tr(
                "Claims this city, as strong as it has shields: {count} so far. With none he scores nothing.",
                count=state.board.count_marks(feature, "shield"),
            )
        return ""

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        if not isinstance(news, Happened) or news.what != "drove":
            return None
        wagon = next(e.piece for e in moment.events if isinstance(e, Put) and e.piece.figure == WAGON)
        kind, light = (
            moment.after.board.feature(wagon.spot).kind,
            light_feature(moment.after, wagon.spot, wagon.owner),
        )
        return Telling(phrase("{who}'s wagon drove on · {what}"), WAGON, name_of(kind), light=light)

    def overlay(self, design: Design) -> Sequence[Layer]:
        return [Stamp(_ABBEY, CENTRE, 50)]

    def stand(self, state: State, spot: Spot, figure: str, rank: int, crowd: int) -> Place | None:
        return Place(spot.cell) if figure == BARN else None

    def caption(self, state: State, pointer: Pointer) -> str:
        for piece in state.pieces:
            if piece.figure == BARN and abs(corner_of(piece.spot.cell) - pointer.at) < 18:
                cities = cities_beside(state, state.board.feature(piece.spot))
                return tr("Barn · completed cities beside its field: {count}", count=cities)
        return ""


LOOK = _Look(
    title=phrase("Abbey & Mayor"),
    summary=phrase("An abbey for holes, a mayor, a wagon and a barn."),
    icon=MAYOR,
    shelf=BIG_BOX,
    rules=(
        phrase(
            "Once a game, instead of drawing, you may put your abbey in a hole with tiles on all four sides. "
            "It is a monastery, and ends the roads and cities around it. "
            "If you still have it at the end, you get a last chance to play it before the final scoring."
        ),
        phrase("Your mayor goes in a city, and is as strong as the city has shields."),
        phrase(
            "Your wagon goes on a road, city or monastery. Once scored, it may drive on to a free, "
            "unfinished one on the same tile or the next."
        ),
        phrase(
            "Your barn goes on a corner where four tiles meet in a field. The farmers there score at once "
            "and go home; any joined to it later score 1 a city. At the end the barn scores 4 a city. "
            "No farmer may be placed in a field that has a barn."
        ),
    ),
    rule_pictures=("abbey", MAYOR, WAGON, BARN),
    clashes={
        "blank": phrase("{one} cannot be played with {other}: the abbey and the blank fill the same holes.")
    },
    names={MAYOR: phrase("Mayor"), WAGON: phrase("Wagon"), BARN: phrase("Barn"), "abbey": phrase("Abbey")},
    pictures={"abbey": _ABBEY},
    carvings={
        MAYOR: Carving(_MAYOR, 2.2j, 1.12, _CHAIN),
        WAGON: Carving(_WAGON, -2.4j, 1.05, _WHEELS),
        BARN: Carving(_BARN, -2.8j, 1.15, _DOORS),
    },
    unpictured=["abbey"],
    painted_over=[ABBEY.id],
    prompts={
        "abbey": (phrase("{who}, play a tile as usual, or fill a hole with your abbey"), _ASKING),
        "last-abbey": (phrase("{who}, the game is ending: you may still play your abbey"), _ASKING),
        "wagon": (phrase("{who}, you may drive your wagon on"), phrase("{who} may drive the wagon on")),
    },
    declining={
        "abbey": phrase("Play a tile"),
        "last-abbey": phrase("Keep the abbey"),
        "wagon": phrase("Take it home"),
    },
    placings={ABBEY.id: phrase("{who} played the abbey")},
    happenings={"drove": (phrase("{who}'s wagon drove on"), WAGON)},
    in_place_of_placing=["drove"],
    told_by_events=["abbey"],
    declined={
        "last-abbey": (phrase("{who} kept the abbey"), "abbey"),
        "wagon": (phrase("{who} took the wagon home"), WAGON),
    },
    asides=["abbey"],
    occasions={
        "last-abbey": phrase("No tiles are left, and you still have your abbey."),
        "wagon": phrase("Your wagon's feature has been scored."),
    },
    accepting={
        **dict.fromkeys(("abbey", "last-abbey"), (phrase("Play the abbey"), "abbey")),
        "wagon": (phrase("Drive on"), WAGON),
    },
    explanations={
        "abbey": phrase(
            "Fills a hole, whatever its sides, and ends its roads and cities. You may then claim "
            "it as a monastery."
        ),
        MAYOR: phrase("Counts as one follower for each shield in his city."),
        WAGON: phrase("A follower that, once scored, may move on to a feature nearby."),
        BARN: phrase("Scores 4 a city at the end. The field's farmers score now, and go home."),
    },
    passing={
        "abbey": phrase("You play a tile as usual, and keep this for later."),
        "last-abbey": phrase("An abbey that is not played scores nothing."),
        "wagon": phrase("The wagon goes back to your supply."),
    },
    needs={
        MAYOR: phrase("He needs a free city."),
        WAGON: phrase("It needs a free road, city or monastery."),
        BARN: phrase("It needs a corner where four tiles meet, in a field with no barn."),
    },
    tool_prompts={BARN: phrase("{who}, choose a corner for your barn")},
    asked_outright=["last-abbey", "wagon"],
    paragraphs={MAYOR: 1, WAGON: 2, BARN: 3},
    counted_in_words=[BARN, MAYOR],
)
