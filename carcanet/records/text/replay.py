"""Playing a text's moves."""

from collections import deque
from collections.abc import Iterable, Iterator

from carcanet.engine import PASS, Decision, Game, Move, Setup
from carcanet.engine.events import Discarded, Event
from carcanet.expansions import DESIGNS
from carcanet.expansions.catalogue import rules_for
from carcanet.expansions.hand import DROP_TILE
from carcanet.records.dictation import Dictation, to_seed
from carcanet.records.text import passes, refusals
from carcanet.records.text.lines import NO_SEED, TextError, TextLine, read_seed
from carcanet.records.text.meaning import meant_by, picks_drawn_tile
from protocol.chance import SEALED
from protocol.wire.position import MAX_SEED_BYTES, Deal, Drawn, FormerSeat, Position


class Replay(Dictation):
    """Plays the lines, and lets each that chance could have given answer it."""

    def __init__(self, lines: deque[TextLine], number: int, has_seed: bool) -> None:
        """`number` is the line to blame for the seed."""
        super().__init__()
        self.last_round: int | None = None
        self._lines = lines
        self._number = number
        self._made = 0
        has_seed = has_seed or any(line.setting == "shuffle" for line in lines)
        # Typed in from a table, where a draw without its line would be an invented one.
        self._needs_all_chance = not has_seed and any(line.verb == "draw" for line in lines)
        self._has_short_form = False
        self._last_line: TextLine | None = None
        # The decisions of chance that the next line did not answer, in case it was meant to.
        self._passed_by: list[Decision] = []
        # The game before the last line, if a pass could have come there.
        self._before: Game | None = None
        # The seed of a `shuffle` that no move has followed yet.
        self._new_seed: bytes | None = None

    def seeded(self, setup: Setup, seats: tuple[FormerSeat, ...], first_seed: bytes) -> Position:
        game = Game(rules_for(setup), len(seats), first_seed, self)
        deals: list[tuple[bytes, list[str]]] = [(self._take_seed(first_seed), [])]
        for move in self._moves(game, sealed=False):
            self._count_move(game)
            self._passed_by = []
            game.apply(move, self)
            if self._new_seed is not None or self.overruled:
                deals.append((self._take_seed(self._new_seed), []))
            self._new_seed, self.outcomes = None, []
            deals[-1][1].append(str(move))
        if self._new_seed is not None:
            deals.append((self._take_seed(self._new_seed), []))
        return Position(seats, tuple(Deal(seed, tuple(moves)) for seed, moves in deals))

    def sealed(self, setup: Setup, seats: tuple[FormerSeat, ...]) -> Position:
        """With no seed, each chance has a line like any move."""
        game, moves, draws, number = Game(rules_for(setup), len(seats), None), [], [], self._number
        for move in self._moves(game, sealed=True):
            if game.decision and game.decision.player is None:
                draws.append(Drawn(move.verb, to_seed(None, [move])))
            else:
                self._count_move(game)
                moves.append(str(move))
            game.apply(move)
        if not draws and game.decision and game.decision.player is None:
            raise TextError(number, f"a game with 'seed: {NO_SEED}' needs a line for its first draw")
        return Position(seats, (Deal(SEALED, tuple(moves)),), draws=tuple(draws))

    def answer(self, decision: Decision) -> Move | None:
        while self._lines and self._lines[0].setting == "finish":
            self._finish()
        if self._lines and self._drops_unasked(decision):
            self._lines.popleft()
        line = self._lines[0] if self._lines else None
        if line and (given := self._take(line, decision)):
            self._passed_by, self._before = [], None
            return given
        # What has only one outcome cannot be invented.
        if self._needs_all_chance and len(decision.moves) > 1:
            self._check_unanswered(decision, line)
        self._passed_by.append(decision)
        return None

    def _drops_unasked(self, decision: Decision | None, events: Iterable[Event] = ()) -> bool:
        """Whether the next line discards a tile that is gone already, the hand having held no other."""
        if self._lines[0].verb not in DROP_TILE.verbs or (decision and decision.kind == DROP_TILE.name):
            return False
        drawing = decision is not None and decision.player is None
        return drawing or any(isinstance(event, Discarded) for event in events)

    def _check_unanswered(self, chance: Decision, line: TextLine | None) -> None:
        if line and line.setting:
            raise _misplaced(line)
        if line and line.verb == chance.moves[0].verb:
            raise refusals.impossible(line, chance)
        if line:
            raise refusals.forgotten(line, chance)
        if chance.moves[0].what not in DESIGNS:
            assert self._last_line
            raise refusals.forgotten(self._last_line, chance, after=True)
        # A text may stop before the next tile is drawn. A die or a token still belongs to its last move.
        self._needs_all_chance = False

    def _moves(self, game: Game, sealed: bool) -> Iterator[Move]:
        """Each must be applied before the next is asked for."""
        while self._lines:
            line = self._lines[0]
            self._number = line.number
            if line.setting == "finish":
                self._finish()
            elif line.setting == "shuffle":
                if sealed:
                    raise TextError(line.number, f"a game with 'seed: {NO_SEED}' has no seed to shuffle with")
                self._new_seed, self._passed_by = read_seed(self._lines.popleft()), []
                game.reshuffle(self._new_seed)
            elif line.setting:
                raise _misplaced(line)
            elif picks_drawn_tile(line, game.state) or self._drops_unasked(game.decision, game.state.events):
                self._lines.popleft()
            else:
                yield self._move(game, line)
        # A text in full may have been exported just before its last pass, so it stops where it says.
        while self._has_short_form and game.decision and passes.passing_ends(self._as_called(game)):
            yield self._left_out_pass()

    def _move(self, game: Game, line: TextLine) -> Move:
        """The line's move, or a pass that was left out before it."""
        if game.decision and (move := self._take(line, game.decision, game)):
            self._before = game.copy() if move != PASS and passes.may_pass(game.decision) else None
            return move
        ahead = self._as_called(game)
        if not passes.fits_after_passing(ahead, line):
            raise self._refusal(ahead, line)
        if self._new_seed is not None:
            raise TextError(line.number, "a 'pass' is missing before or after 'shuffle:'")
        return self._left_out_pass()

    def _take(self, line: TextLine, decision: Decision, game: Game | None = None) -> Move | None:
        """Uses the line up, if it answers the decision."""
        state = game.state if game else None
        if len(found := meant_by(line, decision.moves, state)) > 1:
            raise refusals.ambiguous(line, found, state)
        if not found:
            return None
        self._has_short_form |= str(found[0]).lower() != line.value
        self._last_line = self._lines.popleft()
        return found[0]

    def _left_out_pass(self) -> Move:
        line = self._last_line
        if self._before and line and passes.could_be_anothers(self._before, line):
            reason = f"{line.quoted} could be the move of more than one player. Write each 'pass' around it"
            raise TextError(line.number, reason)
        self._has_short_form, self._before = True, None
        return PASS

    def _refusal(self, game: Game, line: TextLine) -> TextError:
        """Blames the decision that the line was most likely meant for."""
        pending, *later = passes.by_passing(game)
        for decision, state in (pending, *((chance, None) for chance in self._passed_by), *later):
            if decision and any(move.verb == line.verb for move in decision.moves):
                return refusals.impossible(line, decision, state)
            if decision and decision.player is None and self._needs_all_chance and line.verb == "tile":
                return refusals.forgotten(line, decision)
        is_over = line.verb in ("draw", "tile") and passes.passing_ends(game)
        return refusals.impossible(line, None if is_over else game.decision, game.state)

    def _as_called(self, game: Game) -> Game:
        """As its next move will find it: the last round counts only from then."""
        if self.last_round is not None:
            (game := game.copy()).call_last_round()
        return game

    def _finish(self) -> None:
        self._lines.popleft()
        self.last_round = self._made if self.last_round is None else self.last_round

    def _count_move(self, game: Game) -> None:
        self._made += 1
        if self.last_round is not None:
            game.call_last_round()

    def _take_seed(self, seed: bytes | None) -> bytes:
        data = to_seed(seed, self.outcomes if self.overruled else ())
        self.outcomes, self.overruled = [], False
        if len(data) > MAX_SEED_BYTES:
            raise TextError(
                self._number, f"a seed and the draws given with it take over {MAX_SEED_BYTES} bytes"
            )
        return data


def _misplaced(line: TextLine) -> TextError:
    return TextError(line.number, f"'{line.setting}' belongs before the first move")
