"""A bot that goes by its level's name is called so in each viewer's language, whoever seated it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TypeVar

from carcanet.languages import sound_languages
from carcanet.table import SeatView
from gui.i18n import tr
from gui.words.names import BOTS
from protocol.wire.position import FormerSeat
from protocol.wire.terms import Seat
from protocol.wire.text import unique_name

AnySeat = TypeVar("AnySeat", SeatView, Seat, FormerSeat)


@cache
def _names_of(level: str) -> re.Pattern[str]:
    names = (re.escape(language.say(BOTS[level], {})) for language in sound_languages())
    return re.compile(f"(?:{'|'.join(names)})( [0-9]+)?")


def bot_name(name: str, level: str | None) -> str:
    if level not in BOTS or not (found := _names_of(level).fullmatch(name)):
        return name
    return tr(BOTS[level]) + (found[1] or "")


def name_at_any_level(name: str) -> str:
    """For a bot whose level is not known."""
    return next((shown for level in BOTS if (shown := bot_name(name, level)) != name), name)


def with_bots_named(seats: Sequence[AnySeat]) -> tuple[AnySeat, ...]:
    shown, taken = [], {seat.name for seat in seats if bot_name(seat.name, seat.bot) == seat.name}
    for seat in seats:
        name = bot_name(seat.name, seat.bot)
        shown.append(seat if name == seat.name else replace(seat, name=unique_name(name, taken)))
        taken.add(shown[-1].name)
    return tuple(shown)
