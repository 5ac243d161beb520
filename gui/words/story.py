"""The history of a game, a line for each move and for each thing that came of it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from carcanet.engine import Move
from carcanet.engine.awards import FINAL, Award, Reason
from carcanet.engine.events import Discarded, Drew, Event, Happened, Laid, Put, Scored, WentHome
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from carcanet.engine.tiles import Design
from carcanet.table import Turn
from gui.i18n import listed, phrase, tr
from gui.words.names import NAMES, Player, name_of, noun
from gui.words.rules import EFFECTS


class Line(NamedTuple):
    player: int
    text: str
    picture: str | tuple[Design, int] = "follower"
    """A figure, or a tile and its turns."""
    cell: Cell | None = None
    is_score: bool = False


# What is counted: for one, and for any other number.
COUNTED = {
    "tiles": (phrase("1 tile"), phrase("{count} tiles")),
    "shields": (phrase("1 shield"), phrase("{count} shields")),
    "cities": (phrase("1 city"), phrase("{count} cities")),
    "ingots": (phrase("1 ingot"), phrase("{count} ingots")),
    "blanks": (phrase("1 blank"), phrase("{count} blanks")),
    "vineyards": (phrase("1 vineyard"), phrase("{count} vineyards")),
    "knights": (phrase("1 knight"), phrase("{count} knights")),
    "farmers": (phrase("1 farmer"), phrase("{count} farmers")),
}
REASONS = {
    "inn": phrase("inn"),
    "cathedral": phrase("cathedral"),
    "unfinished inn": phrase("unfinished with an inn"),
    "unfinished cathedral": phrase("unfinished with a cathedral"),
    "most wine": phrase("most wine"),
    "most grain": phrase("most grain"),
    "most cloth": phrase("most cloth"),
    "robbed": phrase("the victim's award"),
    "halved": phrase("halved"),
    "still out": phrase("still out"),
    "seal": phrase("seal"),
    "crown": phrase("crown"),
}
# Moves that no event tells of, with their figure.
_MOVES = {
    "pass": (phrase("{who} passed"), "follower"),
    "fly": (phrase("{who} took to the air"), "flier"),
    "dragon": (phrase("{who} moved the dragon"), "dragon"),
    "gold": (phrase("{who} placed an ingot"), "gold"),
    "ferry": (phrase("{who} set a ferry"), "follower"),
    "wizard": (phrase("{who} moved the {what}"), ""),
    "take-off": (phrase("{who} took the {what} off the board"), ""),
    "grow": (phrase("{who} grew the flock"), "sheep"),
    "stable": (phrase("{who} stabled the flock"), "sheep"),
    "obey": (phrase("{who} carried out the message"), "message"),
    "crown": (phrase("{who} took a crown on {what}"), "crown"),
}
HAPPENINGS = {
    "builder": (phrase("{who}'s builder earned another tile"), "builder"),
    "goods": (phrase("{who} took {what}"), ""),
    "volcano": (phrase("The dragon flew to the volcano"), "dragon"),
    "fairy": (phrase("{who} moved the fairy"), "fairy"),
    "flight": (phrase("{who} rolled a {what}"), "flier"),
    "no landing": (phrase("{who}'s flier found nowhere to land"), "flier"),
    "gold": (phrase("{who} won an ingot"), "gold"),
    "circle-add": (phrase("{who} had everyone add a follower to a {what}"), ""),
    "circle-remove": (phrase("{who} had everyone take a follower from a {what}"), ""),
    "hill": (phrase("A tile went under the hill, unseen"), "tile-back"),
    "token": (phrase("{who} drew {what} sheep"), "sheep"),
    "wolf": (phrase("{who} drew a wolf"), "wolf"),
    "robber": (phrase("{who} set a robber on {what}"), "robber"),
    "message": (phrase("{who} drew a message: {what}"), "message"),
    "wheel": (phrase("The pig on the wheel stopped at {what}"), "wheel-pig"),
}
_LOSSES = {
    "dragon": phrase("The dragon ate {who}'s {what}"),
    "princess": phrase("The princess sent {who}'s {what} home"),
}
# A score says all there is to say about these.
_QUIET_CAUSES = ("scored", "stabled")


def _in_a_sentence(thing: str) -> str:
    """Messages and the wheel's sectors have titles."""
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
    # A pass that leads straight to one's own draw declines the blank, and is no news.
    drew = turn.move == PASS and any(isinstance(e, Drew) and e.player == turn.seat for e in turn.events[:1])
    if turn.move.verb in _MOVES and not drew:
        yield _move_line(turn.seat, turn.move, players)
    yield from event_lines(turn.events, players)


def _move_line(player: int, move: Move, players: Sequence[Player]) -> Line:
    text, figure = _MOVES[move.verb]
    what = move.where or move.what
    words = tr(text, who=players[player].name, what=_in_a_sentence(what) if what in NAMES else "")
    return Line(player, words, figure or what, move.cell)


def event_lines(events: Iterable[Event], players: Sequence[Player]) -> Iterator[Line]:
    for event in events:
        match event:
            case Laid(player, design, cell, turns):
                yield Line(player, tr("{who} placed a tile", who=players[player].name), (design, turns), cell)
            case Discarded(player, design):
                text = tr("{who}'s tile fitted nowhere and was discarded", who=players[player].name)
                yield Line(player, text, (design, 0))
            case Put(piece):
                text = tr("{who} placed a {what}", who=players[piece.owner].name, what=noun(piece.figure))
                yield Line(piece.owner, text, piece.figure, piece.spot.cell)
            case WentHome(piece, cause) if cause not in _QUIET_CAUSES:
                text = _LOSSES.get(cause, phrase("{who}'s {what} went home"))
                text = tr(text, who=players[piece.owner].name, what=noun(piece.figure))
                yield Line(piece.owner, text, piece.figure, piece.spot.cell)
            case Scored(award):
                yield award_line(award, players)
            case Happened():
                yield happening_line(event, players)


def award_line(award: Award, players: Sequence[Player]) -> Line:
    text = tr(
        phrase("{who} +{points} at the end · {what}")
        if award.occasion == FINAL
        else phrase("{who} +{points} · {what}"),
        who=players[award.player].name,
        points=award.points,
        what=_explained(award),
    )
    return Line(award.player, text, award.counter, award.spot and award.spot.cell, is_score=True)


def happening_line(event: Happened, players: Sequence[Player]) -> Line:
    text, figure = HAPPENINGS["wolf" if event.detail == "wolf" else event.what]
    if event.what == "robber":
        what = players[int(event.detail)].name
    else:
        what = _in_a_sentence(event.detail) if event.detail in NAMES else event.detail
    if event.what.startswith("circle"):
        figure = f"circle-{event.detail}"
    text = tr(text, who=players[event.player].name, what=what)
    return Line(event.player, text, figure or event.detail, event.cell)
