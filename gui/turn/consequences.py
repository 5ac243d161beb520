"""What a move would do at once, as far as the engine's events tell. Nothing that chance decides is in it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from carcanet.engine import Piece, State
from carcanet.engine.awards import FINAL
from carcanet.engine.events import Scored, WentHome
from carcanet.engine.flow import SCORING
from carcanet.engine.payout import unpaid
from carcanet.engine.scoring import score_completed
from gui.expansions import looks, looks_by
from gui.expansions.whose import whose
from gui.i18n import listed, tr
from gui.turn.draft import Draft
from gui.words.names import Player, signed

_NOT_HOME = looks_by(lambda look: look.not_home)


class Consequences(NamedTuple):
    points: tuple[tuple[int, int], ...] = ()
    """For each award, its player and its points. A payment is negative."""
    leaving: tuple[Piece, ...] = ()
    """The figures that come home."""
    text: str = ""
    """Both, in a line."""
    certain: bool = True
    """False if a choice or a draw comes before the scoring, and could change it."""


def consequences(draft: Draft, players: Sequence[Player]) -> Consequences:
    """Of confirming the draft as it stands."""
    draft = draft.confirmed()
    state, events = draft.state, draft.events
    awards = [*(event.award for event in events if isinstance(event, Scored)), *unpaid(state.decision)]
    scored = state.copy()
    if is_open := _scoring_is_to_come(state):
        awards += score_completed(scored)
    # The next turn's first points and the final scoring follow the move, but are not its doing.
    awards = [a for a in awards if a.occasion != FINAL and not any(k.opens_turn(a) for k in looks(state))]
    points = tuple((award.player, award.points) for award in awards if award.points)
    gone = (event for event in (*events, *scored.events) if isinstance(event, WentHome))
    home = tuple(event.piece for event in gone if event.cause not in _NOT_HOME)
    coming = tr("coming home: {figures}", figures=whose(home, draft.player, players)) if home else ""
    text = " · ".join(filter(None, (_points_text(points, draft.player, players), coming)))
    if scored.events and text:
        text = tr("As things stand: {outcome}", outcome=text)
    return Consequences(points, home, text, certain=not is_open)


def _scoring_is_to_come(state: State) -> bool:
    return state.new_cell is not None and state.next_step <= state.rules.steps_before[SCORING]


def _points_text(points: Sequence[tuple[int, int]], mover: int | None, players: Sequence[Player]) -> str:
    totals = Counter[int]()
    for player, some in sorted(points, key=lambda award: award[0] != mover):
        totals[player] += some
    return listed([f"{tr('you') if p == mover else players[p].name} {signed(n)}" for p, n in totals.items()])
