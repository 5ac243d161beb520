"""Count of Carcassonne on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Design, Move, Piece, Setup, Spot, State
from carcanet.engine.awards import Award
from carcanet.engine.events import Event, Put, WentHome
from carcanet.engine.scoring import just_completed
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD
from carcanet.expansions.count import CELLS, COUNT, QUARTER, QUARTERS, WALLED
from gui.board.curves import encloses
from gui.board.drawings import Layer
from gui.board.light import Light
from gui.board.places import Place, Pointer, corner_of, place_at
from gui.board.tokens import Token
from gui.expansions import count_city as city
from gui.expansions.look import OPENING, Button, Look, Telling
from gui.expansions.vocabulary import noun
from gui.expansions.whose import whose
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_COUNT = """
#4a1d6e #14081e .6 | M 0 -5 Q 6 -4 8.4 9 L -8.4 9 Q -6 -4 0 -5 Z
#9a5ad0 #14081e .4 | M -2.4 -3 L 2.4 -3 3.6 9 -3.6 9 Z
#ffffff #14081e .4 | O 0 -2.8 4.6 1.6
#ffe1c4 #14081e .4 | O 0 -5.2 2.7 2.7
#2a1a14            | O -1 -5.4 .4 .4 O 1 -5.4 .4 .4 M -1 -3.8 L 1 -3.8 0 -1.6 Z
#f7c52a #6a4404 .4 | M -3 -6.6 L -3.4 -9.6 -1.5 -8.4 0 -9.9 1.5 -8.4 3.4 -9.6 3 -6.6 Z O 0 2 1.4 1.4
"""
_KEEP = """
#40301800          | O 1 7.4 9 2
#d9cfb8 #3f3226 .3 | R -7 0 14 7.6
#ebe2cd #3f3226 .3 | R -3 -5 6 12.6 R -8.6 -2 3.4 10 R 5.2 -2 3.4 10
#4f6f9c #28303f .3 | M -3.8 -4.8 L 0 -9.8 3.8 -4.8 Z M -9.2 -1.8 L -6.9 -6.4 -4.6 -1.8 Z
                     M 4.6 -1.8 L 6.9 -6.4 9.2 -1.8 Z
#33231a            | M -1.5 7.6 L -1.5 4.6 Q 0 2.4 1.5 4.6 L 1.5 7.6 Z R -7.3 .4 .8 1.8 R 6.5 .4 .8 1.8
#2359c9 #ffe27a .3 | M -1.6 -3 L 1.6 -3 1.6 -.6 Q 1.4 .8 0 1.4 Q -1.4 .8 -1.6 -.6 Z
"""
_MARKET = """
#40301800          | O 1 7.4 9 2
#3a2414 #3a2008 .3 | R -7.6 -1 15.2 8
#b98548 #3a2008 .3 | R -8 -1 1.4 8.4 R -.7 -1 1.4 8.4 R 6.6 -1 1.4 8.4 R -8 4.6 16 2.8
#8dc04a #24491f .2 | O -5 3.8 1.3 1.1 O 2.4 3.8 1.3 1.1
#ffd84a #6a4a08 .2 | O -2.4 3.8 1.3 1.1 O 5 3.8 1.3 1.1
#fffaea #3a2008 .3 | M -9.4 -.4 L -6.6 -6.6 6.6 -6.6 9.4 -.4 Z
#3f8f3c            | M -9.1 -.6 L -6.5 -6.4 -4 -6.4 -5.6 -.6 Z M -1.9 -.6 L -1.3 -6.4 1.3 -6.4 1.9 -.6 Z
                     M 9.1 -.6 L 6.5 -6.4 4 -6.4 5.6 -.6 Z
"""
_SMITHY = """
#40301800          | O 1 7.4 9 2
#b0e8e8e8          | O 5.6 -8.2 1.8 1.3 O 7.6 -9 1.2 .9
#9f937f #3f3226 .3 | R 3.4 -7 2.8 6 R -7.4 -1 14.8 8.4
#5a5560 #22202a .3 | M -8.8 -.4 L -6.4 -5.4 2.6 -5.4 2.6 -3 7.4 -3 8.8 -.4 Z
#f0842a #3f3226 .3 | M -5.6 7.4 L -5.6 3 Q 0 -2 5.6 3 L 5.6 7.4 Z
#ffd84a            | O 0 4.6 3.4 2.6
#22202a            | M -4 3 L 3 3 3 4.4 1.2 5 1.2 6.2 2.6 7.4 -2.2 7.4 -.8 6.2 -.8 5 Q -3 4.6 -4 3 Z
"""
_QUARTER_WORDS = {
    CITY: phrase("Castle quarter · its followers ride out to cities"),
    FIELD: phrase("Market · its followers ride out to fields"),
    ROAD: phrase("Blacksmith · its followers ride out to roads"),
    MONASTERY: phrase("Cathedral quarter · its followers ride out to monasteries"),
}
_ENTERED = {
    CITY: phrase("{who} sent a {what} to Carcassonne's castle quarter"),
    FIELD: phrase("{who} sent a {what} to Carcassonne's market"),
    ROAD: phrase("{who} sent a {what} to Carcassonne's blacksmith"),
    MONASTERY: phrase("{who}'s {what} entered Carcassonne's cathedral quarter"),
}
_COUNT_MOVED = {
    CITY: phrase("{who} moved the count to the castle quarter"),
    FIELD: phrase("{who} moved the count to the market"),
    ROAD: phrase("{who} moved the count to the blacksmith"),
    MONASTERY: phrase("{who} moved the count to the cathedral quarter"),
}
_QUARTER_NAMES = {
    CITY: phrase("Castle quarter"),
    FIELD: phrase("Market"),
    ROAD: phrase("Blacksmith"),
    MONASTERY: phrase("Cathedral quarter"),
}
_WAITING = {
    CITY: phrase("From here your follower may join any city as it is scored."),
    FIELD: phrase("From here your follower may join any field at the end."),
    ROAD: phrase("From here your follower may join any road as it is scored."),
    MONASTERY: phrase("From here your follower may join any monastery as it is scored."),
}
_CARCASSONNE = Light(cells=frozenset(WALLED))
_CELL_OF = {design: cell for cell, design in CELLS.items()}
_IN_A_ROW = 3
_RIDING = phrase("{who} may bring followers out of Carcassonne")


class _Look(Look):
    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if move.verb not in ("enter", "count"):
            return None
        kind = state.board.segment(move.spot).marks[0]
        return Button(tr(_QUARTER_NAMES[kind]), "cathedral" if kind == MONASTERY else f"{kind} quarter")

    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb not in ("enter", "count"):
            return ""
        kind = state.board.segment(move.spot).marks[0]
        if move.verb == "enter":
            shut = tr(
                "{explanation} The count blocks this quarter, but you may move him next.",
                explanation=tr(_WAITING[kind]),
            )
            return shut if kind == state[COUNT] else tr(_WAITING[kind])
        if inside := [piece for piece in state.pieces if piece.spot == move.spot]:
            return tr(
                "The count goes there, and shuts in: {figures}.", figures=whose(inside, state.active, players)
            )
        return tr("The count goes there. Nobody is there to shut in.")

    def table_rules(self, setup: Setup) -> Iterator[str]:
        if setup.revision >= 3:
            yield tr("Only one follower enters in a turn, however many tiles it has.")
            if "abbot" in setup.expansions:
                yield tr("The abbot may enter the cathedral quarter.")

    def not_open(self, state: State) -> Iterator[tuple[str, str]]:
        shut_in = any(piece.spot == QUARTERS[state[COUNT]] for piece in state.followers(state.active))
        if shut_in and any(feature.kind == state[COUNT] for feature in just_completed(state)):
            yield (
                "count",
                tr("The count is in your follower's quarter, so it cannot ride out to this scoring."),
            )

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        board = moment.after.board
        if isinstance(news, Move) and news.verb == "count":
            return Telling(_COUNT_MOVED[board.segment(news.spot).marks[0]], "count", light=_CARCASSONNE)
        if isinstance(news, Put) and (segment := board.segment(news.piece.spot)).kind == QUARTER:
            light = _CARCASSONNE._replace(pieces=(news.piece,))
            return Telling(_ENTERED[segment.marks[0]], "", noun(news.piece.figure), light=light)
        if isinstance(news, WentHome) and news.cause == "rode out":
            light = _CARCASSONNE._replace(pieces=(news.piece,))
            return Telling(self.losses[news.cause], "", noun(news.piece.figure), light=light)
        return None

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        state = moment.after
        if all(reason.what != "cities" for reason in award.reasons):
            return light
        if award.spot and not state.board.count_marks(state.board.feature(award.spot), "carcassonne"):
            return light
        return light._replace(cells=light.cells | _CARCASSONNE.cells)

    def forfeits(self, state: State) -> Iterator[tuple[Piece, Telling]]:
        for piece in {piece.owner: piece for piece in state.followers(kind=QUARTER)}.values():
            light = _CARCASSONNE._replace(pieces=tuple(state.followers(piece.owner, QUARTER)))
            yield piece, Telling(phrase("{who} scored nothing for staying in Carcassonne"), "", light=light)

    def overlay(self, design: Design) -> Sequence[Layer]:
        return city.layers(_CELL_OF[design])

    def stand(self, state: State, spot: Spot, figure: str, rank: int, crowd: int) -> Place | None:
        segment = state.board.segment(spot)
        if segment.kind != QUARTER:
            return None
        line, across = divmod(rank, _IN_A_ROW)
        width, lines = min(crowd - line * _IN_A_ROW, _IN_A_ROW), -(-crowd // _IN_A_ROW)
        offset = complex(22 * (across - (width - 1) / 2), min(22, 56 / lines) * (line - (lines - 1) / 2))
        return place_at(city.SQUARES[segment.marks[0]] + offset)

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        yield Token("count", "count", place_at(city.landmark_point(state[COUNT]) + 10 + 10j), 44, slow=True)

    def caption(self, state: State, pointer: Pointer) -> str:
        if not encloses(city.WALL, pointer.at):
            return ""
        kind = min(city.SQUARES, key=lambda kind: abs(city.SQUARES[kind] - pointer.at))
        words = tr(_QUARTER_WORDS[kind])
        return tr("{what}, but not while the count is here", what=words) if kind == state[COUNT] else words


LOOK = _Look(
    title=phrase("Count of Carcassonne"),
    summary=phrase("Followers wait in the city, and ride out to share a score."),
    icon="count",
    shelf=OPENING,
    rules=(
        phrase(
            "When your tile scores for another player and not for you, you may put a follower in a quarter "
            "of Carcassonne: the castle is for cities, the blacksmith for roads, the cathedral for "
            "monasteries and the market for fields."
        ),
        phrase(
            "Just before a feature is scored, everyone may move followers to it from its quarter. The "
            "market's go to the fields at the end."
        ),
        phrase("Whoever enters may also move the count. Nobody leaves the quarter where he is."),
    ),
    rule_pictures=("city quarter", "field quarter", "count"),
    names={
        "enter": phrase("Send in"),
        "leave": phrase("Ride out"),
        QUARTER: phrase("Quarter"),
        "count": phrase("Count"),
    },
    pictures={
        "count": _COUNT,
        "city quarter": _KEEP,
        "field quarter": _MARKET,
        "road quarter": _SMITHY,
    },
    unpictured=["carcassonne", "walled"],
    painted_over=[design.id for design in _CELL_OF],
    covers={d.id: tuple(at - corner_of(cell) for at in city.WALL) for d, cell in _CELL_OF.items()},
    prompts={
        "enter": (
            phrase("{who}, you may put a follower in Carcassonne"),
            phrase("{who} may put a follower in Carcassonne"),
        ),
        "count": (phrase("{who}, you may move the count"), phrase("{who} may move the count")),
        "leave": (phrase("{who}, you may bring a follower out of Carcassonne"), _RIDING),
        "market": (phrase("{who}, you may move a follower from the market to a field"), _RIDING),
    },
    declining={
        "enter": phrase("Stay out"),
        "count": phrase("Don't move the count"),
        **dict.fromkeys(("leave", "market"), phrase("Stay in")),
    },
    moves={
        "count": (phrase("{who} moved the count"), "count"),
    },
    losses={"rode out": phrase("{who}'s {what} left Carcassonne")},
    not_home=["rode out"],
    told_by_events=["enter", "leave"],
    declined={
        "enter": (phrase("{who} stayed out of Carcassonne"), "follower"),
        "count": (phrase("{who} did not move the count"), "count"),
        **dict.fromkeys(("leave", "market"), (phrase("{who} chose to stay in Carcassonne"), "follower")),
    },
    occasions={
        "enter": phrase(
            "Your tile scored only for others. In return a follower may wait in a quarter, to "
            "join a feature later, even a rival's."
        ),
        "count": phrase(
            "Whoever enters may move the count. No follower can leave his quarter until he is moved again."
        ),
        "leave": phrase("A feature is about to be scored, and you have a follower in its quarter."),
        "market": phrase("The game is ending, and the fields are about to be scored."),
    },
    accepting=dict.fromkeys(("leave", "market"), (phrase("Ride out"), "follower")),
    also_buttons=["enter", "count"],
    explanations={
        "enter": phrase("This figure goes to the quarter that you choose."),
        "leave": phrase("Your follower joins the feature, and counts for the majority when it is scored."),
    },
    passing={
        "enter": phrase("Your followers stay in your supply."),
        "count": phrase("He stays where he is."),
        "leave": phrase("Your follower waits for a later scoring."),
        "market": phrase("Followers left in the market score nothing."),
    },
    asked_outright=["enter", "count", "leave", "market"],
    paragraphs={"leave": 1, "market": 1, "count": 2},
)
