"""A stand-in game, so cheap that nearly all of a simulation's time goes to the protocol."""

from copy import copy
from dataclasses import replace
from hashlib import sha256
from typing import Any

from protocol.rules import Rules
from protocol.subject import Subject

_MOVES = ("1", "2", "3")


class Counting:
    """Players add 1, 2 or 3 in turn, until the total reaches the goal. Adding 2 earns another turn."""

    def __init__(self, setup: dict[str, Any], seats: int, seed: bytes) -> None:
        self.goal: int = setup["goal"]
        self.seats, self.seed = seats, seed
        self.total = self.turns = 0
        # The number of turns after which the game ends early, once that is agreed.
        self.last_turn = 0

    def decider(self) -> int | None:
        return (
            None if self.total >= self.goal or 0 < self.last_turn <= self.turns else self.turns % self.seats
        )

    def apply(self, move: str) -> None:
        if move not in _MOVES:
            raise ValueError("only 1, 2 or 3 may be added")
        self.total += int(move)
        self.turns += move != "2"

    def reshuffle(self, seed: bytes) -> None:
        self.seed = seed

    def call_last_round(self) -> None:
        self.last_turn = self.last_turn or (self.turns // self.seats + 1) * self.seats

    def digest(self) -> bytes:
        return sha256(self.seed + f"{self.total} {self.turns} {self.last_turn}".encode()).digest()


class LuckyCounting(Counting):
    """The same with sealed draws, which may add 1 more: a card after a 1, and a die and a card after a 3."""

    def __init__(self, setup: dict[str, Any], seats: int, seed: bytes) -> None:
        super().__init__(setup, seats, seed)
        self.to_draw: tuple[str, ...] = ("card",)

    def apply(self, move: str) -> None:
        super().apply(move)
        self.to_draw = {"1": ("card",), "3": ("die", "card")}.get(move, ())

    def pending_chance(self) -> str | None:
        return self.to_draw[0] if self.to_draw else None

    def draw(self, seed: bytes) -> None:
        self.seed, self.to_draw = seed, self.to_draw[1:]
        self.total += seed[-1] % 8 == 0


def _check_setup(setup: dict[str, Any]) -> None:
    if type(setup.get("goal")) is not int:
        raise ValueError("the goal must be a number")


_COLOURS = ("red", "blue", "green", "black", "yellow", "purple")
RULES: Rules[Any] = Rules(
    "counting",
    "1.0",
    b"\1\2\3\4",
    2,
    len(_COLOURS),
    _COLOURS,
    _check_setup,
    Counting,
    reshuffle=Counting.reshuffle,
    call_last_round=Counting.call_last_round,
)
SEALED_RULES = replace(
    RULES,
    new_match=LuckyCounting,
    reshuffle=None,
    pending_chance=LuckyCounting.pending_chance,
    draw=LuckyCounting.draw,
    copy=copy,
)
COUNTING = Subject(SEALED_RULES, {"goal": 40}, lambda match, dice: dice.pick(_MOVES), moves=20)
