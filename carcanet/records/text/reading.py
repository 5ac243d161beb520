"""Reading a game from text, by playing it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Decision, Game, Move, Setup, SetupError
from carcanet.engine.setup import HOUSE
from carcanet.expansions import make_setup, setup_from_data
from carcanet.expansions.catalogue import rules_for
from carcanet.records.dictation import Dictation, to_seed
from carcanet.records.match import COLOURS
from carcanet.records.position import GamePosition
from carcanet.records.text.lines import NO_SEED, TextError, TextLine, decode_text, read_lines
from protocol.chance import SEALED
from protocol.limits import MAX_COUNT
from protocol.wire.position import MAX_SEED_BYTES, Deal, Drawn, FormerSeat, Position
from protocol.wire.text import tidy_name

# The newest when this format began. A text that names no revision must mean the same for ever.
_LATEST_UNNAMED_REVISION = 2
# How many legal moves an error lists.
_MAX_LISTED = 60


def game_from_text(text: str | bytes) -> GamePosition:
    """The position after its last move. Raises TextError."""
    lines = deque(read_lines(decode_text(text) if isinstance(text, bytes) else text))
    header = []
    while lines and lines[0].setting not in ("", "shuffle", "finish"):
        header.append(lines.popleft())
    end = lines[0].number if lines else header[-1].number if header else 1
    single = _single_settings(header)
    setup, seats = _setup(header, single), _seats([line for line in header if line.setting == "player"], end)
    date = _date(single["date"]) if "date" in single else None
    name = tidy_name(single["name"].verbatim if "name" in single else "") or "Imported game"
    replay = _Replay(lines, single["seed"].number if "seed" in single else end)
    if "seed" in single and single["seed"].value == NO_SEED:
        played = replay.sealed(setup, seats)
    else:
        played = Position(seats, replay.deals(setup, len(seats), _seed(single.get("seed"))))
    return GamePosition(name, setup, replace(played, last_round=replay.last_round), date)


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


def _setup(header: Sequence[TextLine], single: dict[str, TextLine]) -> Setup:
    expansions: dict[str, None] = {}
    switches: dict[str, str] = {}
    preset, setup = HOUSE, make_setup()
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
            setup = make_setup(expansions, preset, switches)
        except SetupError as error:
            raise TextError(line.number, str(error)) from error
    if count := single.get("tiles"):
        try:
            setup = make_setup(expansions, preset, switches, int(count.value))
        except ValueError as error:
            reason = str(error) if isinstance(error, SetupError) else f"{count.quoted} is not a number"
            raise TextError(count.number, reason) from error
    if not (given := single.get("revision")):
        return replace(setup, revision=min(setup.revision, _LATEST_UNNAMED_REVISION))
    try:
        return setup_from_data({**setup.to_data(), "revision": int(given.value)})
    except ValueError as error:
        reason = str(error) if isinstance(error, SetupError) else f"{given.quoted} is not a number"
        raise TextError(given.number, reason) from error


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


def _seed(line: TextLine | None) -> bytes:
    if line is None:
        return b""
    try:
        return bytes.fromhex(line.value.replace(" ", ""))
    except ValueError as error:
        raise TextError(line.number, f"a seed is pairs of hex digits, and {line.quoted} is not") from error


class _Replay(Dictation):
    """Plays the lines, and lets each that chance could have given answer it."""

    def __init__(self, lines: deque[TextLine], number: int) -> None:
        super().__init__()
        self._lines = lines
        self._number = number
        self._made = 0
        self.last_round: int | None = None
        # The decisions of chance that the next line did not answer, in case it was meant to.
        self._passed_by: list[Decision] = []

    def deals(self, setup: Setup, players: int, first_seed: bytes) -> tuple[Deal, ...]:
        game = Game(rules_for(setup), players, first_seed, self)
        deals: list[tuple[bytes, list[str]]] = [(self._take_seed(first_seed), [])]
        seed: bytes | None = None
        while self._lines:
            line = self._lines.popleft()
            self._number = line.number
            if line.setting == "shuffle":
                game.reshuffle(seed := _seed(line))
                self._passed_by = []
                continue
            if line.setting == "finish":
                self._finish()
                continue
            move = self._move(game, line)
            self._count_move(game)
            self._passed_by = []
            game.apply(move, self)
            if seed is not None or self.overruled:
                deals.append((self._take_seed(seed), []))
            seed, self.outcomes = None, []
            deals[-1][1].append(str(move))
        if seed is not None:
            deals.append((self._take_seed(seed), []))
        return tuple(Deal(seed, tuple(moves)) for seed, moves in deals)

    def sealed(self, setup: Setup, seats: tuple[FormerSeat, ...]) -> Position:
        """With no seed, each chance has a line like any move."""
        game, moves, draws = Game(rules_for(setup), len(seats), None), [], []
        for line in self._lines:
            if line.setting == "shuffle":
                raise TextError(line.number, f"a game with 'seed: {NO_SEED}' has no seed to shuffle with")
            if line.setting == "finish":
                self._finish()
                continue
            move = self._move(game, line)
            if game.decision and game.decision.player is None:
                draws.append(Drawn(move.verb, to_seed(None, [move])))
            else:
                self._count_move(game)
                moves.append(str(move))
            game.apply(move)
        if not draws and game.decision and game.decision.player is None:
            raise TextError(self._number, f"a game with 'seed: {NO_SEED}' needs a line for its first draw")
        return Position(seats, (Deal(SEALED, tuple(moves)),), draws=tuple(draws))

    def _finish(self) -> None:
        self.last_round = self._made if self.last_round is None else self.last_round

    def _count_move(self, game: Game) -> None:
        self._made += 1
        if self.last_round is not None:
            game.call_last_round()

    def answer(self, decision: Decision) -> Move | None:
        line = self._lines[0] if self._lines else None
        if given := line and _among(decision, line):
            self._lines.popleft()
            self._passed_by = []
            return given
        self._passed_by.append(decision)
        return None

    def _take_seed(self, seed: bytes | None) -> bytes:
        data = to_seed(seed, self.outcomes if self.overruled else ())
        self.outcomes, self.overruled = [], False
        if len(data) > MAX_SEED_BYTES:
            raise TextError(
                self._number, f"a seed and the draws given with it take over {MAX_SEED_BYTES} bytes"
            )
        return data

    def _move(self, game: Game, line: TextLine) -> Move:
        if line.setting:
            raise TextError(line.number, f"'{line.setting}' belongs before the first move")
        if game.decision and (move := _among(game.decision, line)):
            return move
        verb = line.value.partition(" ")[0]
        own = game.decision and any(move.verb == verb for move in game.decision.moves)
        chance = None if own else next((each for each in self._passed_by if each.moves[0].verb == verb), None)
        if not (decision := chance or game.decision):
            raise TextError(line.number, f"{line.quoted} comes after the end of the game")
        moves = [str(move) for move in decision.moves]
        more = f"; and {len(moves) - _MAX_LISTED} more" if len(moves) > _MAX_LISTED else ""
        drawn = f" with {game.state.drawn.id}" if game.state.drawn and not chance else ""
        legal = f"The legal moves are: {'; '.join(moves[:_MAX_LISTED])}{more}"
        raise TextError(line.number, f"{line.quoted} is not possible here{drawn}. {legal}")


def _among(decision: Decision, line: TextLine) -> Move | None:
    return None if line.setting else next((m for m in decision.moves if str(m).lower() == line.value), None)
