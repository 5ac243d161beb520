"""A dice game for three, written with documented names alone, and the same game with each of several bugs."""

import datetime
import os
import pickle
import sys
import time
from copy import deepcopy
from hashlib import sha256
from pathlib import Path

from protocol import Rules, Subject

FACES = ("ace", "deuce", "trey", "cater", "cinque", "sice")


class Dice:
    """Each call of a face scores if the die shows it. The bonus set at move 10 is paid at move 20."""

    def __init__(self, setup, seats, seed):
        self.rounds, self.chance = setup["moves"], seed
        self.scores, self.made, self.bonus = [0] * seats, 0, 0

    def decider(self):
        return None if self.made >= self.rounds else self.made % len(self.scores)

    def apply(self, move):
        if move not in FACES:
            raise ValueError("call a face")
        seat, self.chance = self.decider(), sha256(self.chance).digest()
        self.made += 1
        self.scores[seat] += (FACES[self.chance[0] % 6] == move) + (self.extra() if self.made == 6 else 0)
        if self.made == 10:
            self.bonus = self.choose_bonus()
        if self.made == 20:
            self.scores[seat] += self.bonus

    def extra(self):
        return 1

    def choose_bonus(self):
        return 5

    def describe(self):
        return {"scores": self.scores, "made": self.made, "chance": self.chance}

    def digest(self):
        return sha256(repr(self.describe()).encode()).digest()


def subject(match, copy=None, **changes):
    kind = type(match.__name__, (match,), changes)
    colours = ("red", "blue", "green", "black")
    rules = Rules("dice", "1", b"dice", 3, 4, colours, lambda setup: None, kind, copy=copy)
    return Subject(rules, {"moves": 24}, lambda game, dice: dice.pick(FACES), moves=24)


def weigh(faces):
    return sum(place * FACES.index(face) for place, face in enumerate(faces))


SOUND = subject(Dice)
SET_ORDER = subject(Dice, extra=lambda game: weigh(set(FACES)))
CLOCK = subject(Dice, extra=lambda game: int(time.time()) % 1000)
DATE = subject(Dice, extra=lambda game: datetime.date.today().year)
HIDDEN = subject(Dice, choose_bonus=lambda game: weigh(set(FACES)))
URANDOM = subject(Dice, choose_bonus=lambda game: int.from_bytes(os.urandom(4)))
PRICES = subject(
    Dice,
    extra=lambda game: vars(game).update(prices=dict.fromkeys(set(FACES), 1)) or 1,
    choose_bonus=lambda game: weigh(game.prices),
)
NOISY = subject(
    Dice,
    extra=lambda game: print("Six!") or isinstance(datetime.datetime(2020, 1, 1), datetime.date) or 1 / 0,
    describe=lambda game: {"scores": {(seat, "x"): score for seat, score in enumerate(game.scores)}},
)
RAISING = subject(Dice, extra=lambda game: 1 / 0)
EXITING = subject(Dice, extra=lambda game: sys.exit("game over"))
HEX_DIGEST = subject(Dice, digest=lambda game: Dice.digest(game).hex())
ENDLESS = subject(Dice, decider=lambda game: 0)
ASKING = subject(Dice, copy=deepcopy, extra=lambda game: int(input("How much? ")))


def spin(game):
    while game.made: print("Thinking")  # noqa: E701  # fmt: skip


def keep_diary(game):
    (folder := Path(os.environ["DICE_HOME"], "diary")).mkdir(parents=True, exist_ok=True)
    (folder / "last").write_text("Six!")
    return 1


def weigh_dates(game):
    dates = [datetime.date(2020, 1, 1), noon := datetime.datetime(2020, 1, 1, 12), noon.date()]
    assert repr(dates[:2]) == "[datetime.date(2020, 1, 1), datetime.datetime(2020, 1, 1, 12, 0)]"
    return int(pickle.loads(pickle.dumps(dates)) == dates)


STUCK = subject(Dice, extra=spin)
DIARY = subject(Dice, extra=keep_diary)
DATED = subject(Dice, extra=weigh_dates)
