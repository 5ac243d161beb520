from __future__ import annotations

import getpass
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from protocol.wire.text import tidy_name

if TYPE_CHECKING:
    from trio import SocketListener

    from carcanet.table.table import Table


@dataclass(frozen=True)
class Options:
    """How this peer takes part, whichever game it is in."""

    # The one IP address to use; None for all.
    bind: str | None = None
    # None lets a host try the default port, and a resumed game its last one, and then any.
    port: int | None = None
    discovery: bool = True
    # None saves under `home()`.
    save: Path | None = None
    # A bot's least time over each move.
    pace_ms: int = 0
    # The level or MODULE:FUNCTION of a bot that plays this peer's human seats.
    autoplay: str | None = None
    # Agree unasked to a bot for a seat absent this many seconds, if half of the seat holders are present.
    takeover: float | None = None
    # Cause a desync on purpose at this move. A game with no other player's computer ignores it.
    desync_at: int | None = None
    # Nobody is here to be asked: agree to a bot once another player has, and join a game that outranks ours.
    unattended: bool = False
    # Shows the table to phones until it is cancelled. Without it none can be invited.
    serve_phones: Callable[[Table, SocketListener], Awaitable[None]] | None = None


def player_name(typed: str) -> str:
    return tidy_name(typed) or default_player()


def default_player() -> str:
    """A name for a player who has given none."""
    try:
        return tidy_name(getpass.getuser()) or "Player"
    except (ImportError, KeyError, OSError):
        return "Player"
