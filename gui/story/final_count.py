"""The final scoring, cut into steps that can be shown one at a time."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from carcanet.engine import State
from carcanet.engine.awards import FINAL, Award
from carcanet.engine.board import Feature
from carcanet.engine.events import Event, Scored
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, ROAD
from gui.board.light import Light, light_feature
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.story.contests import losers
from gui.story.lights import light_award
from gui.story.lines import HistoryLine, award_line, forfeit_lines
from gui.words.moment import Moment
from gui.words.names import Player

# The order of the count.
_ROADS, _CITIES, _MONASTERIES, _THE_REST, _FORFEITS, _FIELDS = range(6)
_TITLES = {ROAD: phrase("Unfinished road"), CITY: phrase("Unfinished city")}


class CountStep(NamedTuple):
    title: str
    lines: tuple[HistoryLine, ...]
    """Who gets what and why, and then who gets nothing."""
    light: Light | None
    awards: tuple[Award, ...] = ()
    is_field: bool = False


def final_awards_in(events: Iterable[Event]) -> list[Award]:
    return [event.award for event in events if isinstance(event, Scored) and event.award.occasion == FINAL]


def scores_without(scores: Sequence[int], awards: Iterable[Award]) -> list[int]:
    left = list(scores)
    for award in awards:
        left[award.player] -= award.points
    return left


def count_steps(state: State, events: Iterable[Event], players: Sequence[Player]) -> list[CountStep]:
    """For a finished game. Each kind goes from the smallest up, so that the largest field comes last."""
    if state.decision:
        # A resignation or a loss on time has ended it, and nothing is counted.
        return []
    occupied = state.occupied()
    groups: dict[Hashable, list[Award]] = {feature: [] for feature in occupied}
    for award in final_awards_in(events):
        key = state.board.feature(award.spot) if award.spot else (award.source, award.reasons[0].what)
        groups.setdefault(key, []).append(award)
    moment = Moment(state, state, ())
    ranked = [
        (_FORFEITS, CountStep(tr("Too late"), (line,), line.light)) for line in forfeit_lines(state, players)
    ]
    for about, awards in groups.items():
        lines = [award_line(award, players, briefly=True) for award in awards]
        lights = [light for award in awards if (light := light_award(award, moment))]
        kind = about.kind if isinstance(about, Feature) else awards[0].source
        if isinstance(about, Feature) and about in occupied:
            lines += [
                HistoryLine(piece.owner, text, piece.figure)
                for piece, text in losers(state, occupied[about], players)
            ]
            lights = lights or [light_feature(state, about.spots[0])]
        title = tr(_TITLES[kind]) if kind in _TITLES else name_of(kind)
        ranked.append(
            (_rank(kind), CountStep(title, tuple(lines), _joined(lights), tuple(awards), kind == FIELD))
        )
    ranked.sort(key=lambda entry: (entry[0], max((award.points for award in entry[1].awards), default=0)))
    return [step for _, step in ranked]


def _rank(kind: str) -> int:
    return (
        _MONASTERIES
        if kind in ENCIRCLED
        else {ROAD: _ROADS, CITY: _CITIES, FIELD: _FIELDS}.get(kind, _THE_REST)
    )


def _joined(lights: Sequence[Light]) -> Light | None:
    """Of awards for one feature. Shared, it has nobody's colour."""
    if not lights:
        return None
    shared = len({light.player for light in lights}) > 1
    return lights[0]._replace(
        beside=frozenset().union(*(light.beside for light in lights)),
        cells=frozenset().union(*(light.cells for light in lights)),
        player=None if shared else lights[0].player,
        points=tuple(entry for light in lights for entry in light.points),
    )
