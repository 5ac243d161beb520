"""A game written down as plain data, and its replay. Not by `Position`, which needs cbor2."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from typing import Any

from protocol.chance import SEALED, Draws
from protocol.lab.watchdog import WATCHDOG
from protocol.loading import describe_error
from protocol.rules import Rules, description_of
from protocol.subject import Dice, Subject

# A game that goes on for longer is checked this far.
MAX_MOVES = 10_000
# One that outlasts both of these is taken to have no end: so many moves, and so many times its rough length.
_ENDLESS_MOVES, _ENDLESS_LENGTHS = 300, 10
_OTHER_GAMES, _OTHER_SETUPS = 3, 6
_DIGEST_BYTES = 32

# "setup", "seats", for a recorded game "colours", "deals" (each a seed and its moves), "draws" (each a kind
# and a seed), "last_round", and "cut" if it was given up before its end.
Script = dict[str, Any]


class GameError(Exception):
    """A game could not be played to its end. Its text is one sentence for the user."""


def moves_of(script: Script) -> list[str]:
    return [move for _, deal in script["deals"] for move in deal]


def fresh(setup: dict[str, Any]) -> dict[str, Any]:
    return dict(json.loads(json.dumps(setup)))


def _table_sizes(rules: Rules[Any], setup: dict[str, Any]) -> list[int]:
    """Those that can play it, with the colours in order. If none can, all, so that a game tells why."""
    every, sizes = list(range(rules.min_seats, rules.max_seats + 1)), []
    for size in every:
        with suppress(ValueError):
            if rules.seated:
                rules.seated(fresh(setup), rules.colours[:size])
            sizes.append(size)
    return sizes or every


def invent(subject: Subject[Any], setup: dict[str, Any], number: int, most: int = MAX_MOVES) -> Script:
    rules, dice = subject.rules, Dice(number)
    sizes = _table_sizes(rules, setup)
    seats = sizes[number % len(sizes)]
    luck, moves, draws = dice.secret(), list[str](), Draws(rules)
    most, cut = min(most, max(_ENDLESS_MOVES, _ENDLESS_LENGTHS * subject.moves)), False
    seed = SEALED if rules.draw else luck
    doing, is_replayed = "before the first move", True
    try:
        WATCHDOG.feed()
        match = rules.new_match(fresh(setup), seats, seed)
        draws.answer(match, luck)
        while match.decider() is not None and not (cut := len(moves) >= most):
            WATCHDOG.feed()
            # A replay calls it too, which matters if it changes the match.
            if not isinstance(digest := match.digest(), bytes) or len(digest) != _DIGEST_BYTES:
                raise GameError(f"digest() must return {_DIGEST_BYTES} bytes, and returned {digest!r:.80}.")
            doing, is_replayed = f"in choose(), for move {len(moves) + 1}", False
            moves.append(subject.choose(match, dice))
            doing, is_replayed = f"at move {len(moves)} ({moves[-1]!r}, from choose())", True
            match.apply(moves[-1])
            draws.answer(match, luck)
        doing, is_replayed = "in describe(), at its end", False
        # So that a fault in it shows here, and not in the middle of a desync.
        description_of(match)
    except GameError:
        raise
    except (Exception, SystemExit) as error:
        # Nobody answers input() here. The game ends with that move, and its replay names the cause.
        if not (isinstance(error, EOFError) and is_replayed):
            raise GameError(f"Game {number} fails {doing}: {describe_error(error)}.") from error
    made = [(kind, each.hex()) for kind, each in draws.made]
    return {"setup": setup, "seats": seats, "deals": [[seed.hex(), moves]], "draws": made, "cut": cut}


def play_earlier(subject: Subject[Any], script: Script, what: str) -> None:
    """Leaves behind whatever other matches would. One that fails has still done so."""
    if what == "same game":
        with suppress(Exception):
            Replay(subject.rules, script).go_to(MAX_MOVES)
        return
    rules, setup = subject.rules, script["setup"]
    others = list(_near(setup))[:_OTHER_SETUPS] if what == "other set-ups" else []
    # Far from any game that is checked. The first has another number of seats, if there is one.
    first = 10**6 * (rules.max_seats - rules.min_seats + 1) + script["seats"] - rules.min_seats + 1
    for number, each in enumerate(others + [setup] * _OTHER_GAMES, first + (what == "other set-ups") * 840):
        with suppress(Exception):
            rules.check_setup(fresh(each))
            invent(subject, each, number, max(2 * subject.moves, len(moves_of(script))))


def _near(value: Any) -> Iterator[Any]:
    """The same with one number, switch or list changed."""
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from (value + 1, value - 1) if value > 1 else (value + 1,)
    elif isinstance(value, list) and len(value) > 1:
        yield value[::-1]
    elif isinstance(value, dict):
        changes = [[value | {key: other} for other in _near(item)] for key, item in value.items()]
        yield from (each[at] for at in range(_OTHER_SETUPS) for each in changes if at < len(each))


class Replay:
    """One match on its way through a script. Without `setup`, it gets one of its own."""

    def __init__(self, rules: Rules[Any], script: Script, setup: dict[str, Any] | None = None) -> None:
        self._rules, self._last_round = rules, script.get("last_round")
        self.moves, self.made = moves_of(script), 0
        self._draws = Draws(rules, ((kind, bytes.fromhex(seed)) for kind, seed in script["draws"]))
        # The seeds that come after each number of moves.
        self._seeds: dict[int, list[bytes]] = {}
        (seed, moves), *later = script["deals"]
        made = len(moves)
        for each, moves in later:
            self._seeds.setdefault(made, []).append(bytes.fromhex(each))
            made += len(moves)
        self.setup = fresh(script["setup"]) if setup is None else setup
        WATCHDOG.feed()
        colours = script.get("colours")
        seated = rules.seated(self.setup, colours) if rules.seated and colours else self.setup
        self.match = rules.new_match(seated, script["seats"], bytes.fromhex(seed))
        self._settle()

    @property
    def is_over(self) -> bool:
        return self.made == len(self.moves)

    @property
    def drawn(self) -> int:
        return self._draws.had.total()

    def step(self, before_draw: Callable[[], object] | None = None) -> None:
        WATCHDOG.feed()
        if self.made == self._last_round and self._rules.call_last_round:
            self._rules.call_last_round(self.match)
        self.match.apply(self.moves[self.made])
        self.made += 1
        if before_draw:
            before_draw()
        self._settle()

    def go_to(self, made: int) -> "Replay":
        while self.made < made and not self.is_over:
            self.step()
        return self

    def copy(self) -> "Replay":
        """By the game's own hook."""
        assert self._rules.copy
        twin = copy(self)
        twin.match, twin._draws = self._rules.copy(self.match), copy(self._draws)
        twin._draws.had = self._draws.had.copy()
        return twin

    def _settle(self) -> None:
        self._draws.answer(self.match)
        for seed in self._seeds.get(self.made, ()):
            if self._rules.reshuffle:
                self._rules.reshuffle(self.match, seed)
