"""What a move would do at once, as far as the engine's events tell. Nothing that chance decides is in it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from carcanet.engine import Award, Piece
from carcanet.engine.awards import FINAL
from carcanet.engine.events import Scored, WentHome
from carcanet.engine.payout import unpaid
from gui.expansions import looks
from gui.expansions.vocabulary import noun
from gui.i18n import listed, tr
from gui.turn.draft import Draft
from gui.words.names import Player, signed


class Consequences(NamedTuple):
    points: tuple[tuple[int, int], ...] = ()
    """For each award, its player and its points. A payment is negative."""
    leaving: tuple[Piece, ...] = ()
    """The figures that leave the board, most of them for home."""
    text: str = ""
    """Both, in a line."""


def consequences(draft: Draft, players: Sequence[Player]) -> Consequences:
    """Of all the draft's moves."""
    points = tuple((award.player, award.points) for award in _awards(draft))
    leaving = tuple(event.piece for event in draft.events if isinstance(event, WentHome))
    said = [points_text(draft, players)] if points else []
    for (owner, figure), count in Counter((piece.owner, piece.figure) for piece in leaving).items():
        text = tr("{who}'s {what} leaves the board", who=players[owner].name, what=noun(figure))
        said.append(text if count == 1 else f"{text} × {count}")
    return Consequences(points, leaving, listed(said))


def points_text(draft: Draft, players: Sequence[Player]) -> str:
    return listed([f"{players[award.player].name} {signed(award.points)}" for award in _awards(draft)])


def _awards(draft: Draft) -> list[Award]:
    awards = [event.award for event in draft.events if isinstance(event, Scored)]
    awards += unpaid(draft.state.decision)
    # The next turn's first points and the final scoring follow the move, but are not its doing.
    in_play = looks(draft.state)
    return [a for a in awards if a.occasion != FINAL and not any(look.opens_turn(a) for look in in_play)]
