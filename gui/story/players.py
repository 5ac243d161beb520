"""What a screen shows of each player."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from carcanet.engine import Setup, State
from carcanet.engine.aids import outlook
from carcanet.engine.awards import Award
from carcanet.engine.payout import unpaid
from carcanet.engine.scoring import final_awards
from carcanet.engine.teams import team_scores
from carcanet.expansions.previews import captives, holdings
from carcanet.expansions.seats import AIDS, AS_TABLE, HEAD_START, HINTS, PURIST, seat_switch
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.story.draws import is_drawing
from gui.words.names import Player, signed

# For a seat whose help is not the table's.
_HELP = {
    (AIDS, "on"): phrase("with aids"),
    (AIDS, "off"): phrase("no aids"),
    (AIDS, PURIST): phrase("no aids or marks"),
    (HINTS, "on"): phrase("with hints"),
    (HINTS, "off"): phrase("no hints"),
}


@dataclass(frozen=True)
class PlayerCard:
    name: str = ""
    colour: str = "red"
    score: int = 0
    if_ended: int | None = None
    """Under `aids`, the score if the game ended now."""
    still_to_come: str = ""
    """What makes up the difference, a line for each source."""
    held: Mapping[str, int] = field(default_factory=lambda: {"follower": 0})
    """How many of each figure and token are in the supply, by picture. Followers come first, even at 0."""
    hand: tuple[str, ...] = ()
    """The ids of the tiles in hand, oldest first."""
    prisoners: tuple[tuple[str, str], ...] = ()
    """The other players' figures that this one holds, each with its colour."""
    deciding: bool = False
    is_you: bool = False
    """Never where every seat is the viewer's."""
    status: str = ""
    partner: str | None = None
    """Their colour."""
    team_score: int = 0
    notes: tuple[str, ...] = ()
    """Its team and their score, and how it differs from the table: a head start, or other aids or hints."""


def player_cards(
    state: State,
    players: Sequence[Player],
    aids: bool,
    statuses: Sequence[str] = (),
    own: Collection[int] = (),
) -> list[PlayerCard]:
    """In order of play. `own` are the viewer's seats."""
    ending = outlook(state) if aids and state.decision else None
    awards = [*unpaid(state.decision), *final_awards(state)] if ending else []
    mover = state.active if is_drawing(state) else state.decision and state.decision.player
    partners = {one: other for team in state.teams for one in team for other in team if other != one}
    together, cards = team_scores(state.rules.setup, state.scores), []
    for seat, player in enumerate(players):
        hand = tuple(design.id for design in state.hand(seat))
        partner = players[partners[seat]] if seat in partners else None
        team = [tr("Team with {who}: {points}", who=partner.name, points=together[seat])] if partner else []
        cards.append(
            PlayerCard(
                player.name,
                player.colour,
                state.scores[seat],
                if_ended=ending[seat] if ending else None,
                still_to_come=_still_to_come([award for award in awards if award.player == seat]),
                held={"follower": 0, **(Counter(holdings(state, seat)) - Counter(hand))},
                hand=hand,
                prisoners=tuple((figure, players[owner].colour) for owner, figure in captives(state, seat)),
                deciding=seat == mover,
                is_you=seat in own and len(own) < len(players),
                status=statuses[seat] if statuses else "",
                partner=partner.colour if partner else None,
                team_score=together[seat],
                notes=(*team, *seat_notes(state.rules.setup, player.colour)),
            )
        )
    return cards


def prisoner_text(figure: str, colour: str) -> str:
    return tr("Prisoner: {what} ({colour})", what=name_of(figure), colour=name_of(colour))


def _still_to_come(awards: Sequence[Award]) -> str:
    sources: Counter[str] = Counter()
    for award in awards:
        sources[award.source] += award.points
    terms = [f"{name_of(source)} {signed(points)}" for source, points in sources.most_common() if points]
    return "\n".join([tr("The score if the game ended now"), *terms])


def seat_notes(setup: Setup, colour: str) -> list[str]:
    """How the seat of that colour differs from the table, in a lobby or a game."""
    points = int(setup.value(seat_switch(HEAD_START, colour)))
    notes = [tr("head start {points}", points=points)] if points else []
    for switch in (AIDS, HINTS):
        if (own := setup.value(seat_switch(switch.name, colour))) not in (AS_TABLE, setup.value(switch)):
            notes.append(tr(_HELP[switch, own]))
    return notes
