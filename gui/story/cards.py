"""What chance has brought, told on a card that lies on the board for a while."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from carcanet.engine import State
from carcanet.engine.events import Event, Happened
from gui.expansions import looks_by
from gui.story.lines import happening_line
from gui.words.names import Player

_WORTH_A_CARD = looks_by(lambda look: look.cards)
_ABOUT_THE_CARD = looks_by(lambda look: look.about_the_card)


class Card(NamedTuple):
    figure: str
    title: str
    text: str = ""
    colour: str | None = None


def cards_for(events: Sequence[Event], state: State, players: Sequence[Player]) -> Iterator[Card]:
    """`state` is the one after these events."""
    for number, event in enumerate(events):
        if isinstance(event, Happened) and event.what in _WORTH_A_CARD:
            line = happening_line(event, players)
            text = _WORTH_A_CARD[event.what].card_text(event, events[number + 1 :], state)
            yield Card(str(line.picture), line.text, text, players[event.player].colour)


def card_is_needed(state: State) -> bool:
    """Whether the pending decision is about the latest card."""
    return state.decision is not None and state.decision.kind in _ABOUT_THE_CARD
