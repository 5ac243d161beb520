"""What is said of time banks, and of those who resign or run out of time."""

import math
from collections.abc import Sequence

from carcanet.records import Placing
from carcanet.table import Table
from gui.i18n import all_of, phrase, tr
from gui.story.evening import minutes_and_seconds, thinking_texts
from gui.words.bots import bot_name
from gui.words.names import Player
from protocol.replication.so_far import is_conceded
from protocol.wire.terms import TimeBank

# From here on a clock stands out.
LAST_SECONDS = 10

GAVE_UP = {"resign": phrase("{who} resigned"), "time": phrase("{who} ran out of time")}
_BESIDE_A_NAME = {"resign": phrase("resigned"), "time": phrase("out of time")}


def countdown(seconds: float) -> str:
    """It reads 0:00 only once nothing is left."""
    return minutes_and_seconds(math.ceil(seconds))


def clock_texts(table: Table) -> list[str]:
    """For each seat in order of play: its bank, or at a table without banks its thinking time."""
    evening = table.evening
    if not evening.bank:
        return thinking_texts(evening.thinking)
    return ["" if seconds is None else countdown(seconds) for seconds in evening.banks]


def bank_size(bank: TimeBank) -> str:
    time = minutes_and_seconds(bank.seconds)
    if bank.gain:
        return tr("{time} each, plus {seconds} s a turn", time=time, seconds=bank.gain)
    return tr("{time} each", time=time)


def bank_words(bank: TimeBank | None) -> str:
    """For a lobby or a list of games. Empty without a bank."""
    if bank is None:
        return ""
    if bank.loses:
        return tr("{bank}; who runs out loses", bank=bank_size(bank))
    return tr("{bank}; then a bot moves", bank=bank_size(bank))


def forfeit_mark(forfeit: str | None) -> str:
    """To stand beside a name. Empty for a seat that has not given up."""
    return tr(_BESIDE_A_NAME[forfeit]) if forfeit else ""


def resign_question(table: Table, seat_id: int) -> str:
    assert table.game is not None
    seats, teams = table.seats, table.game.state.teams
    place = [seat.id for seat in seats].index(seat_id)
    who, gave_up = seats[place].name, {place, *table.evening.forfeits}
    if is_conceded(teams, gave_up):
        return tr("Resign as {who}? You lose, and the game ends. This cannot be undone.", who=who)
    if partners := [seats[each] for team in teams if place in team for each in team if each not in gave_up]:
        return tr(
            "Resign as {who}? You rank last, and a bot plays on for your team with {partner}. "
            "This cannot be undone.",
            who=who,
            partner=bot_name(partners[0].name, partners[0].bot),
        )
    return tr("Resign as {who}? You rank last, and a bot plays on. This cannot be undone.", who=who)


def giving_up_words(table: Table) -> str:
    """Why play stands still, if a forfeit waits for the others' computers. Otherwise empty."""
    change = table.evening.giving_up
    return tr(GAVE_UP[change.kind], who=change.who) if change else ""


def forfeit_story(result: Sequence[Placing], players: Sequence[Player]) -> str:
    """Who gave up, in the order in which they did. Empty if nobody has."""
    lowest_first = sorted(zip(result, players, strict=True), key=lambda each: -each[0].place)
    return " · ".join(tr(GAVE_UP[p.forfeit], who=player.name) for p, player in lowest_first if p.forfeit)


def verdict(result: Sequence[Placing], players: Sequence[Player]) -> str:
    """The headline of a game in which someone gave up, so that the most points may not have won."""
    names = [player.name for placing, player in zip(result, players, strict=True) if placing.place == 1]
    return tr("{who} wins", who=names[0]) if len(names) == 1 else tr("{who} win", who=all_of(names))
