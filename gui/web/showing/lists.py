"""The lists that open over the board: the players' supplies, the tiles left, and what to ask of the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from carcanet.engine import State
from carcanet.table import Phase
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, tr
from gui.story.players import PlayerCard, prisoner_text
from gui.story.watchers import knock_text, watching_text
from gui.turn.actions import Action, nudge, other_actions, take_back
from gui.turn.notices import notices
from gui.web.showing.kit import Kit
from gui.web.showing.page import Button, Row

# Stands for a screen at which nobody plays. No seat has this id.
_ONLY_WATCHING = -1


def player_rows(kit: Kit, cards: Sequence[PlayerCard], times: Sequence[str]) -> Iterator[Row]:
    for card, time in zip(cards, times, strict=True):
        notes = [listed([*filter(None, (card.status, time))]), " · ".join(card.notes)]
        if card.if_ended is not None:
            heading, *terms = card.still_to_come.split("\n")
            notes += [tr("{what}: {sum}", what=heading, sum=card.if_ended), listed(terms)]
        picture = kit.picture("follower", card.colour)
        yield Row(card.name, "strong", picture, "\n".join(filter(None, notes)), str(card.score))
        held = [
            Button("", f"{name_of(n)} × {count}", kit.picture(n, card.colour))
            for n, count in card.held.items()
        ]
        held += [Button("", "", kit.picture(tile)) for tile in card.hand]
        held += [Button("", prisoner_text(*each), kit.picture(*each)) for each in card.prisoners]
        yield Row(role="chips", buttons=held)
    if watching := kit.table.watchers.watching:
        yield Row(watching_text(watching), "muted")


def deck_rows(kit: Kit, state: State) -> list[Row]:
    unseen = sorted(state.deck.unseen.items(), key=lambda each: (each[0].sides, each[0].id))
    tiles = [Button("", f"× {count}", kit.tile(design, 0)) for design, count in unseen if count]
    return [Row(role="chips tiles", buttons=tiles)]


def action_rows(kit: Kit) -> list[Row]:
    table, seat = kit.table, kit.phone.playing
    if seat is None or table.phase is not Phase.PLAYING:
        return []
    actions = [take_back(table, seat), nudge(table, seat), *other_actions(table, seat)]
    return [Row(role="stack", buttons=[_action_button(kit, action) for action in actions])]


def _action_button(kit: Kit, action: Action) -> Button:
    """To open the list was the first tap of two."""
    button = kit.button(action.label, kit.closing(action.take), action.question)
    return button if action.enabled else replace(button, id="")


def notice_rows(kit: Kit) -> list[Row]:
    table, seat = kit.table, kit.phone.playing
    request, rows = table.asking.request(seat), []
    for notice in notices(table, _ONLY_WATCHING if seat is None else seat):
        about = request.id.hex() if request else ""
        actions = notice.actions.items() if seat is not None else ()
        buttons = [kit.button(label, take, notice.text, about + notice.kind) for label, take in actions]
        rows.append(Row(notice.text, buttons=buttons))
    # A computer with a window has its own door.
    if seat is not None and table.options.unattended and table.watchers.may_send_out:
        for watcher in table.watchers.knocking[:1]:
            answers = {tr("Let in"): table.watchers.let_in, tr("No"): table.watchers.send_out}
            text = knock_text(watcher)
            buttons = [
                kit.button(n, partial(take, watcher), text, watcher.key.hex()) for n, take in answers.items()
            ]
            rows.append(Row(text, buttons=buttons))
    return rows
