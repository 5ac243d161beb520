"""Reading a game from text: its settings, and then its moves by playing them."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Setup, SetupError
from carcanet.engine.setup import HOUSE
from carcanet.expansions import make_setup, setup_from_data
from carcanet.expansions.catalogue import revision_for
from carcanet.expansions.seats import seated
from carcanet.records.match import COLOURS
from carcanet.records.position import GamePosition
from carcanet.records.text.lines import NO_SEED, TextError, TextLine, decode_text, read_lines, read_seed
from carcanet.records.text.replay import Replay
from protocol.limits import MAX_COUNT
from protocol.wire.position import FormerSeat, Position
from protocol.wire.text import tidy_name

# The newest when this format began. A text that names no revision keeps it for ever, unless only the latest
# rules can play it, or finish it.
_LATEST_UNNAMED_REVISION = 2


def game_from_text(text: str | bytes) -> GamePosition:
    """The position after its last move. Raises TextError."""
    lines = deque(read_lines(decode_text(text) if isinstance(text, bytes) else text))
    header = []
    while lines and lines[0].setting not in ("", "shuffle", "finish"):
        header.append(lines.popleft())
    end = lines[0].number if lines else header[-1].number if header else 1
    single = _single_settings(header)
    setups = _setups(header, single)
    seats = _seats([line for line in header if line.setting == "player"], end)
    _check_seats(setups[0], seats, header)
    date = _date(single["date"]) if "date" in single else None
    name = tidy_name(single["name"].verbatim if "name" in single else "") or "Imported game"
    games, refusals = [], []
    for setup in setups:
        try:
            played = _played(setup, seats, lines.copy(), single.get("seed"), end)
            games.append(GamePosition(name, setup, played, date))
        except TextError as error:
            refusals.append(error)
    if not games:
        raise max(reversed(refusals), key=lambda error: error.line)
    # A whole game with a river would be one tile short under the earlier rules.
    return games[0] if len(games) == 1 else max(games, key=lambda game: game.match().game.decision is None)


def _played(
    setup: Setup, seats: tuple[FormerSeat, ...], lines: deque[TextLine], seed: TextLine | None, end: int
) -> Position:
    setup = seated(setup, [seat.colour for seat in seats])
    replay = Replay(lines, seed.number if seed else end, has_seed=seed is not None)
    if seed and seed.value == NO_SEED:
        played = replay.sealed(setup, seats)
    else:
        played = replay.seeded(setup, seats, read_seed(seed) if seed else b"")
    return replace(played, last_round=replay.last_round)


def _single_settings(header: Sequence[TextLine]) -> dict[str, TextLine]:
    found: dict[str, TextLine] = {}
    for line in header:
        if line.setting != "player" and len(line.words) > 1:
            raise TextError(line.number, f"write '{line.setting}:' with no other word before the colon")
        if (
            line.setting in ("name", "date", "rules", "revision", "seed", "tiles")
            and found.setdefault(line.setting, line) != line
        ):
            raise TextError(
                line.number, f"'{line.setting}' was already given in line {found[line.setting].number}"
            )
    return found


def _setups(header: Sequence[TextLine], single: dict[str, TextLine]) -> list[Setup]:
    """Those to try, in order. Only a text that names no revision can have two."""
    setup = _setup(header, single)
    if given := single.get("revision"):
        try:
            return [setup_from_data({**setup.to_data(), "revision": int(given.value)})]
        except ValueError as error:
            reason = str(error) if isinstance(error, SetupError) else f"{given.quoted} is not a number"
            raise TextError(given.number, reason) from error
    earlier = replace(setup, revision=revision_for(setup, _LATEST_UNNAMED_REVISION))
    return list(dict.fromkeys([earlier, setup]))


def _setup(header: Sequence[TextLine], single: dict[str, TextLine]) -> Setup:
    expansions: dict[str, None] = {}
    switches: dict[str, str] = {}
    preset, setup, refusal = HOUSE, make_setup(), None
    # Made again after each line that changes it, so that an error has the number of its own.
    for line in header:
        before = (len(expansions), preset, switches.copy())
        items = line.value.replace(",", " ").split()
        if line.setting == "expansions":
            expansions |= dict.fromkeys(items)
        elif line.setting == "rules":
            preset = line.value
        elif line.setting == "set":
            if not all("=" in item for item in items):
                raise TextError(line.number, f"{line.quoted} is not of the form SWITCH=VALUE")
            switches |= {item.partition("=")[0]: item.partition("=")[2] for item in items}
        if (len(expansions), preset, switches) == before:
            continue
        try:
            setup, refusal = make_setup(expansions, preset, switches), None
        except SetupError as error:
            # A later line may mend it, as by leaving out the barn. If not, blame where it first arose.
            if refusal is None or refusal.reason != str(error):
                refusal = TextError(line.number, str(error))
    if refusal:
        raise refusal
    if count := single.get("tiles"):
        try:
            setup = make_setup(expansions, preset, switches, int(count.value))
        except ValueError as error:
            reason = str(error) if isinstance(error, SetupError) else f"{count.quoted} is not a number"
            raise TextError(count.number, reason) from error
    return setup


def _check_seats(setup: Setup, seats: Sequence[FormerSeat], header: Sequence[TextLine]) -> None:
    try:
        seated(setup, [seat.colour for seat in seats])
    except SetupError as error:
        last_player = max(line.number for line in header if line.setting == "player")
        raise TextError(last_player, str(error)) from error


def _seats(lines: Sequence[TextLine], end: int) -> tuple[FormerSeat, ...]:
    if not MIN_PLAYERS <= len(lines) <= MAX_PLAYERS:
        number = lines[MAX_PLAYERS].number if len(lines) > MAX_PLAYERS else end
        raise TextError(number, f"a game needs {MIN_PLAYERS} to {MAX_PLAYERS} lines such as 'player: Ann'")
    free = [colour for colour in COLOURS if all(line.words[1:2] != (colour,) for line in lines)]
    seats: list[FormerSeat] = []
    for line in lines:
        colour, *bot = line.words[1:] or (free.pop(0),)
        if colour not in COLOURS or any(seat.colour == colour for seat in seats):
            raise TextError(line.number, f"each player needs a colour of their own: {', '.join(COLOURS)}")
        seats.append(FormerSeat(tidy_name(line.verbatim) or colour, colour, tidy_name("".join(bot)) or None))
    return tuple(seats)


def _date(line: TextLine) -> int:
    """One with no time zone is in this computer's."""
    try:
        if 0 <= (date := int(datetime.fromisoformat(line.value.upper()).timestamp())) <= MAX_COUNT:
            return date
    except (ValueError, OverflowError, OSError):
        pass
    raise TextError(line.number, f"a date is written like 2025-03-14 20:30, and {line.quoted} is not")
