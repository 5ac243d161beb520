"""Phones from the command line: their addresses are printed, and a headless peer stays for them."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from carcanet.cli.output import CommandError, say

# The start screen does not wait for these.
if TYPE_CHECKING:
    from trio import SocketListener

    from carcanet.table import Invitation, Phone, Table

# After the end, for the final count, the result and a rematch.
RESULT_SECONDS = 180.0


async def serve_phones(table: Table, listener: SocketListener) -> None:
    """Loads the page's server, and Qt for its pictures, only now and without holding up the game."""
    import trio

    site = await trio.to_thread.run_sync(import_module, "gui.web.site")
    await site.serve_phones(table, listener)


def invite_phones(table: Table, count: int, *, watch: bool) -> None:
    """A resumed game has no new seats, so there the addresses are for those that phones had."""
    if count or table.phones.present:
        try:
            import_module("PySide6.QtGui")
        except ImportError as error:
            from gui.window.preflight import obstacle

            raise CommandError(obstacle() or str(error), code="no-window") from error
    if not table.game:
        for number in range(1, count + 1):
            say(_line(table, f"Phone {number}", table.phones.invite(watch=watch)))
        return
    seats = [seat for seat in table.seats if seat.phone]
    if count > len(seats):
        raise CommandError(
            f"--phones is {count}, and this game has begun with {len(seats)} of its seats on phones."
        )
    for seat in seats[:count]:
        say(
            _line(table, f"If {seat.name}'s phone does not come back by itself", table.phones.invite(seat.id))
        )


def _line(table: Table, who: str, invitation: Invitation) -> str:
    return f"{who}: {table.phones.links(invitation)[0]}"


class HeadlessPhones:
    """Does what a person at the window would."""

    def __init__(self, table: Table, tell: Callable[[str], None]) -> None:
        self._table, self._tell = table, tell
        self._invited_again: set[Phone] = set()
        self._told_of_staying = False

    @property
    def want_rematch(self) -> bool:
        players = [phone for phone in self._table.phones.present if phone.playing is not None]
        return bool(players) and all(phone.wants_rematch for phone in players)

    def answer_knocks(self) -> None:
        """Whoever reads the terminal says yes by passing the new address on."""
        phones = self._table.phones
        for phone in phones.present:
            if phone.knocking_from and phone not in self._invited_again and phones.has_room:
                self._invited_again.add(phone)
                invitation = phones.invite(phone.seat, watch=phone.seat is None)
                claim = f"A phone at {phone.knocking_from} says that it is {phone.name or 'a watcher'}."
                self._tell(_line(self._table, f"{claim} If so, it can open", invitation))

    def keep_us(self, seconds_since_the_end: float) -> bool:
        """Until each has seen the end and has closed its page."""
        present = self._table.phones.present
        if present and not self._told_of_staying:
            self._told_of_staying = True
            self._tell(f"Showing the result until the phones have left, or for {RESULT_SECONDS:g} seconds.")
        is_wanted = not all(phone.left_at_the_end for phone in present)
        return is_wanted and seconds_since_the_end < RESULT_SECONDS and not self.want_rematch
