"""Figures, as they are named to one player."""

from collections import Counter
from collections.abc import Iterable, Sequence

from carcanet.engine import Piece
from gui.expansions.vocabulary import noun
from gui.i18n import listed, tr
from gui.words.names import Player


def whose(pieces: Iterable[Piece], you: int | None, players: Sequence[Player]) -> str:
    """As in "your follower, Bo's follower × 2"."""
    figures = []
    for (owner, figure), count in Counter((piece.owner, piece.figure) for piece in pieces).items():
        who, what = players[owner].name, noun(figure)
        text = tr("your {what}", what=what) if owner == you else tr("{who}'s {what}", who=who, what=what)
        figures.append(text if count == 1 else f"{text} × {count}")
    return listed(figures)
