"""The history of a game, a line for each move and for each thing that came of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from carcanet.engine import Move, State
from carcanet.engine.awards import FINAL, PAYMENT, Award, Reason, total
from carcanet.engine.board import Feature
from carcanet.engine.events import DECLINED, Discarded, Drew, Event, Happened, Laid, Put, Scored, WentHome
from carcanet.engine.figures import Piece
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from carcanet.engine.scoring import owners, worth
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD, SITES, Design
from carcanet.table import Turn
from gui.board.light import Light, light_feature, light_figures
from gui.expansions import Gathered, looks, looks_by
from gui.expansions.look import Telling
from gui.expansions.vocabulary import EFFECTS, NAMES, name_of, noun, plain_move
from gui.i18n import listed, phrase, tr
from gui.story.contests import losers
from gui.story.draws import is_drawing
from gui.story.lights import light_award
from gui.words.moment import SCORED, Moment
from gui.words.names import Player


class HistoryLine(NamedTuple):
    player: int
    text: str
    picture: str | tuple[Design, int] = "follower"
    """A figure, or a tile and its turns."""
    cell: Cell | None = None
    is_score: bool = False
    is_pass: bool = False
    light: Light | None = None
    """What it is about, where that is more than its cell."""


# What is counted: for one, and for any other number.
COUNTED = Gathered(
    lambda look: look.counted,
    {
        "tiles": (phrase("1 tile"), phrase("{count} tiles")),
        "shields": (phrase("1 shield"), phrase("{count} shields")),
        "cities": (phrase("1 city"), phrase("{count} cities")),
    },
)
REASONS = Gathered(lambda look: look.reasons)
# Moves that no event tells of, with their figure.
_MOVES = Gathered(lambda look: look.moves, {"pass": (phrase("{who} passed"), "follower")})
HAPPENINGS = Gathered(lambda look: look.happenings)
_LOSSES = Gathered(lambda look: look.losses)
_PLACES = Gathered(
    lambda look: look.places,
    {
        ROAD: phrase("{who} placed a {what} on a road"),
        CITY: phrase("{who} placed a {what} in a city"),
        FIELD: phrase("{who} placed a {what} in a field"),
        MONASTERY: phrase("{who} placed a {what} in a monastery"),
    },
)
_PLACINGS = Gathered(lambda look: look.placings)
_IN_PLACE_OF_PLACING = looks_by(lambda look: look.in_place_of_placing)
_DISCARDS = Gathered(lambda look: look.discards)
_DECLINED = Gathered(lambda look: look.declined, {"action": (phrase("{who} placed no figure"), "follower")})
_TOLD_BY_EVENTS = ("tile", "place", "recall", "advance")
_ALSO_TOLD = looks_by(lambda look: look.told_by_events)
_TELLERS = looks_by(lambda look: look.happenings)


def _in_a_sentence(thing: str) -> str:
    """The name of a card or an event is a title, and keeps its capital."""
    return name_of(thing) if thing in EFFECTS else noun(thing)


def _explained(award: Award) -> str:
    if [reason.what for reason in award.reasons] == [award.source]:
        return name_of(award.source)
    return tr("{what}: {sum}", what=name_of(award.source), sum=listed([_term(r) for r in award.reasons]))


def _term(reason: Reason) -> str:
    each = (f"{reason.each:+}" if reason.times is None else f"× {reason.each}").replace("-", "−")
    if reason.what in COUNTED:
        return f"{tr(COUNTED[reason.what][reason.times != 1], count=reason.times)} {each}"
    what = tr(REASONS[reason.what]) if reason.what in REASONS else noun(reason.what)
    return f"{what} {each}" if reason.times is None else f"{what} {reason.times} {each}"


def turn_lines(turn: Turn, players: Sequence[Player], moment: Moment | None = None) -> Iterator[HistoryLine]:
    """With its `moment` the lines say more, and each has its light."""
    move, events = turn.move, turn.events
    match events[:1]:
        case [Happened(what)] if what == DECLINED:
            pass
        case [Discarded(player, design)] if move.verb in _DISCARDS:
            yield HistoryLine(player, tr(_DISCARDS[move.verb], who=players[player].name), (design, 0))
            events = events[1:]
        case _ if move == PASS and moment and moment.asked in _DECLINED:
            yield _declined_line(turn.seat, moment.asked, players)
        case [Drew(player)] if move == PASS and player == turn.seat:
            # The player declined to lay a tile of their own and drew one, which needs no line.
            pass
        case [] if move == PASS and moment and is_drawing(moment.after):
            # It may turn out to be the case above.
            pass
        case [] if (
            move == PASS
            and moment
            and moment.after.rules.decisions[moment.asked].lays_tile
            and moment.after.hand(turn.seat)
        ):
            # The same with a hand, where the tile is still to be picked.
            pass
        case _ if move.verb not in _TOLD_BY_EVENTS and move.verb not in _ALSO_TOLD:
            line = _move_line(turn.seat, move, players)
            if moment and move.segment is not None:
                line = line._replace(light=light_feature(moment.after, move.spot, turn.seat))
            yield _retold(line, move, moment, players)
    yield from event_lines(events, players, moment)
    if moment and moment.after.decision is None:
        yield from closing_lines(moment.after, players)


def _move_line(player: int, move: Move, players: Sequence[Player]) -> HistoryLine:
    if move.verb not in _MOVES:
        return HistoryLine(player, f"{players[player].name} · {plain_move(move, players)}", cell=move.cell)
    text, figure = _MOVES[move.verb]
    what = move.where or move.what
    words = tr(text, who=players[player].name, what=_in_a_sentence(what) if what in NAMES else what)
    return HistoryLine(player, words, figure or what, move.cell, is_pass=move == PASS)


def _declined_line(player: int, kind: str, players: Sequence[Player]) -> HistoryLine:
    text, figure = _DECLINED[kind]
    return HistoryLine(player, tr(text, who=players[player].name), figure, is_pass=True)


def _retold(
    line: HistoryLine, news: Move | Event, moment: Moment | None, players: Sequence[Player]
) -> HistoryLine:
    for look in looks(moment.after) if moment else ():
        if moment and (told := look.retelling(news, moment, players)):
            return _told(line, told, players)
    return line


def _told(line: HistoryLine, told: Telling, players: Sequence[Player]) -> HistoryLine:
    text = tr(told.text, who=players[line.player].name, what=told.what, other=told.other)
    return line._replace(text=text, picture=told.figure or line.picture, light=told.light or line.light)


def event_lines(
    events: Iterable[Event], players: Sequence[Player], moment: Moment | None = None
) -> Iterator[HistoryLine]:
    placing_told = False
    settled: set[Feature] = set()
    for event in events:
        match event:
            case Laid(player, design, cell, turns):
                text = _PLACINGS.get(design.id, phrase("{who} placed a tile"))
                yield HistoryLine(player, tr(text, who=players[player].name), (design, turns), cell)
            case Discarded(player, design):
                text = tr("{who}'s tile fitted nowhere and was discarded", who=players[player].name)
                yield HistoryLine(player, text, (design, 0))
            case Put(piece) if not placing_told:
                yield _retold(_placing_line(piece, players, moment), event, moment, players)
            case WentHome(piece, cause) if cause == SCORED:
                if moment and (feature := moment.after.board.feature(piece.spot)) not in settled:
                    settled.add(feature)
                    yield from _empty_handed(feature, moment, players)
            case WentHome(piece, cause) if _LOSSES.get(cause) != "":
                text = _LOSSES.get(cause, phrase("{who}'s {what} went home"))
                text = tr(text, who=players[piece.owner].name, what=noun(piece.figure))
                line = _piece_line(piece, text, light_figures([piece], piece.owner))
                yield _retold(line, event, moment, players)
            case Scored(award):
                yield award_line(award, players)._replace(light=moment and light_award(award, moment))
            case Happened(what, player, kind) if what == DECLINED:
                if kind in _DECLINED:
                    yield _declined_line(player, kind, players)
            case Happened():
                yield _retold(happening_line(event, players), event, moment, players)
        placing_told = isinstance(event, Happened) and event.what in _IN_PLACE_OF_PLACING


def _piece_line(piece: Piece, text: str, light: Light | None) -> HistoryLine:
    return HistoryLine(piece.owner, text, piece.figure, piece.spot.cell, light=light)


def _placing_line(piece: Piece, players: Sequence[Player], moment: Moment | None) -> HistoryLine:
    text, light = phrase("{who} placed a {what}"), None
    if moment:
        text = _PLACES.get(moment.after.board.feature(piece.spot).kind, text)
        spots = light_feature(moment.after, piece.spot).spots
        light = Light(spots, pieces=(piece,), player=piece.owner)
    text = _PLACINGS.get(piece.figure, text)
    return _piece_line(piece, tr(text, who=players[piece.owner].name, what=noun(piece.figure)), light)


def _empty_handed(feature: Feature, moment: Moment, players: Sequence[Player]) -> Iterator[HistoryLine]:
    """Of the followers that go home from a feature, those of which no score tells."""
    state, gone = moment.after, moment.gone(SCORED)
    followers = [
        piece for piece in gone if piece.spot in feature.spots and piece.figure in state.rules.strengths
    ]
    if not followers or feature.kind in SITES:
        return
    light = light_feature(state, followers[0].spot, None, gone)
    for piece, text in losers(state, followers, players):
        yield _piece_line(piece, text, light)
    for player in owners(state, followers):
        if not total(worth(state, feature, player, completed=True)):
            text = tr("{who} scored nothing · {what}", who=players[player].name, what=name_of(feature.kind))
            yield HistoryLine(player, text, cell=followers[0].spot.cell, light=light)


def closing_lines(state: State, players: Sequence[Player]) -> Iterator[HistoryLine]:
    """Who got nothing from the final count, and why."""
    for followers in state.occupied().values():
        for piece, text in losers(state, followers, players):
            yield _piece_line(piece, text, light_feature(state, piece.spot))
    yield from forfeit_lines(state, players)


def forfeit_lines(state: State, players: Sequence[Player]) -> Iterator[HistoryLine]:
    for look in looks(state):
        for piece, told in look.forfeits(state):
            light = light_feature(state, piece.spot, piece.owner)._replace(beside=frozenset())
            yield _told(_piece_line(piece, "", light), told, players)


def award_line(award: Award, players: Sequence[Player], briefly: bool = False) -> HistoryLine:
    """`briefly` leaves out that it is at the end."""
    if award.occasion == PAYMENT:
        text = (
            phrase("{who} paid {points} · {what}") if award.points < 0 else phrase("{who} +{points} · {what}")
        )
    else:
        text = (
            phrase("{who} +{points} at the end · {what}")
            if award.occasion == FINAL and not briefly
            else phrase("{who} +{points} · {what}")
        )
    text = tr(text, who=players[award.player].name, points=abs(award.points), what=_explained(award))
    return HistoryLine(award.player, text, award.counter, award.spot and award.spot.cell, is_score=True)


def happening_line(event: Happened, players: Sequence[Player]) -> HistoryLine:
    who = players[event.player].name
    if event.what not in HAPPENINGS:
        return HistoryLine(
            event.player, f"{who} · {name_of(event.what)} {event.detail}".rstrip(), cell=event.cell
        )
    what = _in_a_sentence(event.detail) if event.detail in NAMES else event.detail
    told = _TELLERS[event.what].telling(event, players) or Telling(*HAPPENINGS[event.what], what)
    return _told(HistoryLine(event.player, "", event.detail, event.cell), told, players)
