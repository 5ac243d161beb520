"""Why somebody who stood on a scored feature got nothing for it."""

from collections.abc import Iterator, Sequence

from carcanet.engine import State
from carcanet.engine.aids import is_paid_apart, strengths
from carcanet.engine.awards import total
from carcanet.engine.figures import Piece
from carcanet.engine.scoring import owners, worth
from gui.expansions import looks
from gui.expansions.vocabulary import name_of
from gui.i18n import all_of, phrase, tr
from gui.words.names import Player

_PLAIN_TIE_BREAK = phrase("{who} lost the tie to {other} · {what}")


def losers(
    state: State, followers: Sequence[Piece], players: Sequence[Player]
) -> Iterator[tuple[Piece, str]]:
    """Given all the followers of one feature: one of each player's who does not own it, with the reason."""
    feature = state.board.feature(followers[0].spot)
    if is_paid_apart(state, feature):
        for player, piece in {piece.owner: piece for piece in followers}.items():
            if not total(worth(state, feature, player, completed=False)):
                yield piece, tr("{who} won no city along this field", who=players[player].name)
        return
    power, winners = strengths(state, followers), owners(state, followers)
    most, what = max(power.values()), name_of(feature.kind)
    for player, piece in {piece.owner: piece for piece in followers if piece.owner not in winners}.items():
        who = players[player].name
        if not most:
            yield piece, tr("{who} had no strength there, and scored nothing · {what}", who=who, what=what)
        elif power[player] < most:
            text = phrase("{who} was outnumbered, {own} to {most} · {what}")
            yield piece, tr(text, who=who, own=power[player], most=most, what=what)
        else:
            text = next(filter(None, (look.tie_break for look in looks(state))), _PLAIN_TIE_BREAK)
            yield piece, tr(text, who=who, other=all_of([players[p].name for p in winners]), what=what)
