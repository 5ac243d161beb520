"""The history of a game, a line for each move and for each thing that came of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from carcanet.engine import Move
from carcanet.engine.awards import FINAL, PAYMENT, Award, Reason
from carcanet.engine.events import DECLINED, Discarded, Drew, Event, Happened, Laid, Put, Scored, WentHome
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from carcanet.engine.tiles import Design
from carcanet.table import Turn
from gui.expansions import Gathered, looks_by
from gui.expansions.look import Telling
from gui.i18n import listed, phrase, tr
from gui.words.names import NAMES, Player, name_of, noun
from gui.words.prompts import plain_move
from gui.words.rules import EFFECTS


class Line(NamedTuple):
    player: int
    text: str
    picture: str | tuple[Design, int] = "follower"
    """A figure, or a tile and its turns."""
    cell: Cell | None = None
    is_score: bool = False
    is_pass: bool = False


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
# A score says all there is to say about the figures that it sends home.
_LOSSES = Gathered(lambda look: look.losses, {"scored": ""})
_PLACINGS = Gathered(lambda look: look.placings)
_IN_PLACE_OF_PLACING = looks_by(lambda look: look.in_place_of_placing)
_DISCARDS = Gathered(lambda look: look.discards)
_DECLINED = Gathered(lambda look: look.declined)
_TOLD_BY_EVENTS = ("tile", "place", "recall", "advance")
_ALSO_TOLD = looks_by(lambda look: look.told_by_events)
_TELLERS = looks_by(lambda look: look.happenings)


def _in_a_sentence(thing: str) -> str:
    """What has an effect of its own has a title."""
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


def turn_lines(turn: Turn, players: Sequence[Player]) -> Iterator[Line]:
    match turn.events[:1]:
        case [Happened(what)] if what == DECLINED:
            yield from event_lines(turn.events, players)
            return
        case [Discarded(player, design)] if turn.move.verb in _DISCARDS:
            yield Line(player, tr(_DISCARDS[turn.move.verb], who=players[player].name), (design, 0))
            yield from event_lines(turn.events[1:], players)
            return
    # A pass that leads straight to one's own draw declines something else, and is no news.
    drew = turn.move == PASS and any(isinstance(e, Drew) and e.player == turn.seat for e in turn.events[:1])
    if not drew and turn.move.verb not in _TOLD_BY_EVENTS and turn.move.verb not in _ALSO_TOLD:
        yield _move_line(turn.seat, turn.move, players)
    yield from event_lines(turn.events, players)


def _move_line(player: int, move: Move, players: Sequence[Player]) -> Line:
    if move.verb not in _MOVES:
        return Line(player, f"{players[player].name} · {plain_move(move, players)}", cell=move.cell)
    text, figure = _MOVES[move.verb]
    what = move.where or move.what
    words = tr(text, who=players[player].name, what=_in_a_sentence(what) if what in NAMES else what)
    return Line(player, words, figure or what, move.cell, is_pass=move == PASS)


def event_lines(events: Iterable[Event], players: Sequence[Player]) -> Iterator[Line]:
    placing_told = False
    for event in events:
        match event:
            case Laid(player, design, cell, turns):
                text = _PLACINGS.get(design.id, phrase("{who} placed a tile"))
                yield Line(player, tr(text, who=players[player].name), (design, turns), cell)
            case Discarded(player, design):
                text = tr("{who}'s tile fitted nowhere and was discarded", who=players[player].name)
                yield Line(player, text, (design, 0))
            case Put(piece) if not placing_told:
                text = _PLACINGS.get(piece.figure, phrase("{who} placed a {what}"))
                text = tr(text, who=players[piece.owner].name, what=noun(piece.figure))
                yield Line(piece.owner, text, piece.figure, piece.spot.cell)
            case WentHome(piece, cause) if _LOSSES.get(cause) != "":
                text = _LOSSES.get(cause, phrase("{who}'s {what} went home"))
                text = tr(text, who=players[piece.owner].name, what=noun(piece.figure))
                yield Line(piece.owner, text, piece.figure, piece.spot.cell)
            case Scored(award):
                yield award_line(award, players)
            case Happened(what, player, kind) if what == DECLINED:
                if kind in _DECLINED:
                    text, figure = _DECLINED[kind]
                    yield Line(player, tr(text, who=players[player].name), figure)
            case Happened():
                yield happening_line(event, players)
        placing_told = isinstance(event, Happened) and event.what in _IN_PLACE_OF_PLACING


def award_line(award: Award, players: Sequence[Player]) -> Line:
    if award.occasion == PAYMENT:
        text = (
            phrase("{who} paid {points} · {what}") if award.points < 0 else phrase("{who} +{points} · {what}")
        )
    else:
        text = (
            phrase("{who} +{points} at the end · {what}")
            if award.occasion == FINAL
            else phrase("{who} +{points} · {what}")
        )
    text = tr(text, who=players[award.player].name, points=abs(award.points), what=_explained(award))
    return Line(award.player, text, award.counter, award.spot and award.spot.cell, is_score=True)


def happening_line(event: Happened, players: Sequence[Player]) -> Line:
    who = players[event.player].name
    if event.what not in HAPPENINGS:
        return Line(event.player, f"{who} · {name_of(event.what)} {event.detail}".rstrip(), cell=event.cell)
    what = _in_a_sentence(event.detail) if event.detail in NAMES else event.detail
    told = _TELLERS[event.what].telling(event, players) or Telling(*HAPPENINGS[event.what], what)
    return Line(event.player, tr(told.text, who=who, what=told.what), told.figure or event.detail, event.cell)
