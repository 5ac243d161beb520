"""Opening a new table at some position of an earlier game."""

from __future__ import annotations

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from carcanet import table as tables
from gui.i18n import listed, tr
from gui.window.controls.widgets import ask

Opener = Callable[[], "tables.Table"]


def ask_where(
    parent: QWidget,
    position: tables.GamePosition,
    player: str,
    options: tables.Options,
    chosen: Callable[[Opener], None],
    *,
    leaves_a_saved_game: bool,
) -> None:
    """`chosen` gets a function that makes the table, and may raise ProblemError."""
    question = tr(
        "Play on from move {number} as a new game? People or bots take the seats of {who}. "
        "If you host it, the others join it from their start screens.",
        number=position.moves,
        who=listed([seat.name for seat in position.seats]),
    )
    if leaves_a_saved_game:
        question += "\n\n" + tr("You leave the game that you are in, which stays saved.")
    choices = {
        tr("Host a game"): lambda: chosen(lambda: _hosted(position, player, options)),
        tr("Play on this computer"): lambda: chosen(lambda: _local(position, player, options)),
    }
    # The first has the focus, and somebody who played only bots has nobody to host.
    alone = sum(not seat.bot for seat in position.seats) <= 1
    ask(parent, question, dict(reversed(choices.items())) if alone else choices)


def _hosted(position: tables.GamePosition, player: str, options: tables.Options) -> tables.Table:
    name = tr("{who}'s game", who=player[:20])
    table = tables.Table.host(player, name=name, position=position, options=options)
    _seat_bots(table, position)
    return table


def _local(position: tables.GamePosition, player: str, options: tables.Options) -> tables.Table:
    people = [seat.name for seat in position.seats if not seat.bot]
    first = player if player in people or not people else people[0]
    table = tables.Table.local(first, position=position, options=options)
    for name in people:
        if name != first:
            table.lobby.add_seat(name)
    _seat_bots(table, position)
    return table


def _seat_bots(table: tables.Table, position: tables.GamePosition) -> None:
    from carcanet.bots import LEVELS

    bots = [seat for seat in position.seats if seat.bot]
    if len(bots) == len(position.seats):
        # In a game of bots alone, our player has taken the place of the first.
        bots = bots[1:]
    for seat in bots:
        table.lobby.add_bot(seat.bot if seat.bot in LEVELS else "easy", seat.name)
