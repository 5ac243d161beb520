"""Small games with one bug each. `X` has it, and `X_MENDED` is the same game without it.

The line that the checker should name ends in "# the bug". The tests copy this file into a temporary
folder, beside `prize.txt` and a folder `suits`.
"""

import math
import os
import random
import socket
import sys
import time
import weakref
from copy import deepcopy
from functools import cache, partial
from hashlib import sha256
from pathlib import Path

from protocol import Rules, Subject

SUITS = ("clubs", "diamonds", "hearts", "spades", "stars", "moons")


class Auction:
    """Each bids coins for points. Lot 4 carries a prize."""

    def __init__(self, setup, seats, seed, bug):
        self.bug, self.lots, self.luck = bug, setup["lots"], seed
        self.coins, self.scores, self.made = [20] * seats, [0] * seats, 0

    def decider(self):
        return None if self.made >= self.lots else self.made % len(self.scores)

    def apply(self, move):
        verb, number = move.split()
        seat, bid = self.made % len(self.scores), int(number)
        if verb != "bid" or bid < 0:
            raise ValueError("a move is 'bid N'")
        self.pay(seat, bid)
        self.made += 1
        self.luck = sha256(self.luck).digest()
        self.scores[seat] += bid + (self.prize() if self.made == 4 else 0)

    def pay(self, seat, bid):
        if bid > self.coins[seat]:
            raise ValueError("too few coins")
        self.coins[seat] -= bid

    def prize(self):
        return 5

    def state(self):
        return {"coins": self.coins, "scores": self.scores, "made": self.made}

    def describe(self):
        return self.state()

    def digest(self):
        return sha256(repr(self.state()).encode() + self.luck).digest()


def weigh(names):
    return sum(place * SUITS.index(name) for place, name in enumerate(names))


def planted(name, kind, setup=(), **hooks):
    for suffix, bug in (("", True), ("_MENDED", False)):
        colours = ("red", "blue", "green")
        rules = Rules(
            "auction", "1", b"1", 2, 3, colours, lambda setup: None, partial(kind, bug=bug), **hooks
        )
        bid = lambda game, dice: f"bid {dice.below(4)}"  # noqa: E731
        globals()[name + suffix] = Subject(rules, {"lots": 8, **dict(setup)}, bid, moves=8)


def prize(function):
    """Plants a game whose prize comes from that function."""
    planted(function.__name__.upper(), type("Auction", (Auction,), {"prize": function}))


@prize
def set_order(game):
    queue = []
    for suit in set(SUITS) if game.bug else SUITS:  # the bug
        queue.append(suit)
    return weigh(queue[:5])


@prize
def clock(game):
    return int(time.time()) % 1000 if game.bug else 7  # the bug


@prize
def shared_random(game):
    return (random if game.bug else random.Random(game.luck)).randrange(1000)  # the bug


class Seeds(Auction):
    """Alone in a process, it would play the same every time."""

    def __init__(self, setup, seats, seed, bug):
        super().__init__(setup, seats, seed, bug)
        self.own = None if bug else random.Random(seed)
        random.seed(seed)

    def prize(self):
        return (self.own or random).randrange(1000)  # the bug


planted("SEEDED_MODULE", Seeds)


@prize
def entropy(game):
    return int.from_bytes(os.urandom(6) if game.bug else game.luck[:6])  # the bug


class Bidder:
    def __init__(self, suit):
        self.suit = suit


@prize
def addresses(game):
    bidders = [Bidder(suit) for suit in SUITS * 4]
    queue = [each.suit for each in (set(bidders) if game.bug else bidders)]  # the bug
    return int.from_bytes(sha256(" ".join(queue).encode()).digest()[:6])


@prize
def encoding(game):
    import locale

    return len(locale.getpreferredencoding() if game.bug else "utf-8")  # the bug


@prize
def time_zone(game):
    return (time.localtime if game.bug else time.gmtime)(0).tm_hour  # the bug


PRICES = {}


@prize
def cache_key(game):
    key = game.made if game.bug else (game.made, game.luck)
    return PRICES.setdefault(key, int.from_bytes(game.luck[:4]))  # the bug


class Counted(Auction):
    sold = 0

    def prize(self):
        owner = Counted if self.bug else self
        owner.sold += 1
        return owner.sold  # the bug


planted("CLASS_ATTRIBUTE", Counted)


@prize
def variable(game):
    level = os.environ.get("AUCTION_LEVEL", "easy")  # the bug
    if level == "brutal":
        print("Good luck")
        return 9 if game.bug else 5
    return 5


@prize
def working_folder(game):
    return len(os.getcwd()) if game.bug else 5  # the bug


@prize
def folder_order(game):
    names = os.listdir(Path(__file__).with_name("suits"))  # the bug
    return weigh(names if game.bug else sorted(names))


@prize
def in_assert(game):
    pile = [3, 8, 1]
    assert len(pile) == 3
    if game.bug:
        assert pile.pop() == 1  # the bug
    return pile[-1]


@prize
def float_sum(game):
    return int(sum([0.1] * 10) if game.bug else sum([1] * 10) // 10)  # the bug


@prize
def last_bit(game):
    return int(math.sin(math.pi / 6) * 2) if game.bug else round(math.sin(math.pi / 6) * 2)  # the bug


@prize
def system(game):
    return 6 if game.bug and sys.platform == "darwin" else 5  # the bug


@prize
def log_level(game):
    import logging

    pile, log = [3, 8, 1], logging.getLogger("auction")
    if log.isEnabledFor(logging.DEBUG):  # the bug
        log.debug("Top: %s", pile.pop() if game.bug else pile[-1])
    return pile[-1]


PRIZE_FILE = Path(__file__).with_name("prize.txt")
PRIZE = int(PRIZE_FILE.read_text())


@prize
def file(game):
    return int(PRIZE_FILE.read_text()) if game.bug else PRIZE  # the bug


@prize
def network(game):
    return len(socket.getaddrinfo("127.0.0.1", 0, flags=socket.AI_NUMERICHOST)) if game.bug else 5  # the bug


@prize
def thread(game):
    from threading import Thread

    counted = []
    counter = Thread(target=counted.append, args=[5])
    counter.start() if game.bug else counter.run()  # the bug
    while not counted:
        time.sleep(0.001)
    return counted[0]


@prize
def program(game):
    return 5 + os.system("exit 0") if game.bug else 5  # the bug


class PaysFirst(Auction):
    def pay(self, seat, bid):
        if self.bug and self.made >= 3:
            self.coins[seat] -= bid  # the bug
            if self.coins[seat] < 0:
                raise ValueError("too few coins")
        else:
            super().pay(seat, bid)


planted("REFUSAL", PaysFirst)


class Strikes(Auction):
    """Neither the digest nor these few moves would ever show it."""

    def __init__(self, *arguments, bug):
        super().__init__(*arguments, bug)
        self.strikes = 0

    def pay(self, seat, bid):
        if self.bug and self.made >= 3 and bid > self.coins[seat]:
            self.strikes += 1  # the bug
        super().pay(seat, bid)


planted("HIDDEN_REFUSAL", Strikes)


class Pile(Auction):
    """Lot 4 brings a pile, whose top card is paid with lot 6."""

    def __init__(self, *arguments, bug):
        super().__init__(*arguments, bug)
        self.pile = []

    def prize(self):
        self.pile += [3, 8, 1]
        return 0

    def pay(self, seat, bid):
        super().pay(seat, bid)
        self.scores[seat] += self.pile[-1] if self.made == 5 else 0


class SortsInDigest(Pile):
    def digest(self):
        pile = self.pile if self.bug else self.pile.copy()
        pile.sort()  # the bug
        return sha256(super().digest() + bytes(pile)).digest()


class SortsInDescribe(Pile):
    def describe(self):
        pile = self.pile if self.bug else self.pile.copy()
        pile.sort()  # the bug
        return {**self.state(), "pile": pile}


class ChargesInDecider(Auction):
    def decider(self):
        if self.made == 4 and self.bug:
            self.coins[0] -= 1  # the bug
        return super().decider()


planted("DIGEST", SortsInDigest)
planted("DESCRIBE", SortsInDescribe)
planted("DECIDER", ChargesInDecider)


def copy_sharing(game):  # the bug
    twin = deepcopy(game)
    twin.pile = game.pile if game.bug else twin.pile
    return twin


class Tall(Pile):
    def state(self):
        return {**super().state(), "pile": self.pile}


planted("SHARED_COPY", Tall, copy=copy_sharing)


class DealsFromSetup(Auction):
    def __init__(self, setup, seats, seed, bug):
        super().__init__(setup, seats, seed, bug)
        self.prizes = setup["prizes"] if bug else list(setup["prizes"])

    def prize(self):
        return self.prizes.pop()  # the bug


planted("USED_SETUP", DealsFromSetup, {"prizes": [2, 4, 6]})


class Sealed(Auction):
    """Lot 4's prize is a sealed draw from what is unseen."""

    def __init__(self, *arguments, bug):
        super().__init__(*arguments, bug)
        self.unseen, self.waits, self.asked = set(SUITS), False, 0

    def prize(self):
        self.waits = True
        return 0

    def pending_chance(self):
        return "suit" if self.waits else None

    def draw(self, seed):
        unseen = self.in_order()
        self.waits = False
        self.scores[0] += weigh(unseen[seed[0] % 2 :]) + self.asked

    def in_order(self):
        return sorted(self.unseen)


class DrawsFromSet(Sealed):
    def in_order(self):
        return list(self.unseen) if self.bug else sorted(self.unseen)  # the bug


class CountsAsking(Sealed):
    def pending_chance(self):
        if self.waits and self.bug:
            self.asked += 1  # the bug
        return super().pending_chance()


for name, kind in (("SEALED_SET_ORDER", DrawsFromSet), ("PENDING_CHANCE", CountsAsking)):
    planted(name, kind, pending_chance=kind.pending_chance, draw=kind.draw, copy=deepcopy)


class Haunted(Auction):
    """A bidder who has left is kept alive only by a cycle."""

    def pay(self, seat, bid):
        super().pay(seat, bid)
        if self.made == 2:
            bidder = Bidder("stars")
            bidder.partner = bidder if self.bug else None
            LEFT[self] = weakref.ref(bidder)

    def prize(self):
        return 5 if LEFT[self]() else 0  # the bug


LEFT = weakref.WeakKeyDictionary()
planted("GARBAGE", Haunted)


@cache
def bonus():
    return int(PRIZE_FILE.read_text())


class Busy(Auction):
    """Sound, though it does much that looks otherwise."""

    def __init__(self, *arguments, bug):
        super().__init__(*arguments, bug)
        self.prices, self.known = PRICES, None

    def pay(self, seat, bid):
        super().pay(seat, bid)
        self.known = None

    def prize(self):
        import logging
        import statistics

        began = time.perf_counter()
        logging.getLogger("auction").warning("A prize for é")
        with PRIZE_FILE.with_name("auction.log").open("a") as log:
            print(os.getpid(), time.perf_counter() - began, file=log)
        price = self.prices.setdefault(self.luck, self.luck[0])
        return bonus() + price + statistics.median_low(map(len, set(SUITS)))

    def describe(self):
        return {**self.state(), "report": os.urandom(4)}

    def digest(self):
        self.known = self.known or super().digest()
        return self.known


planted("BUSY", Busy, copy=deepcopy)


class Fussy(Auction):
    def apply(self, move):
        super().apply({f"bid {number}": f"bid {number}" for number in range(4)}[move])


class Quits(Auction):
    def apply(self, move):
        super().apply(move) if move else os._exit(3)


planted("FUSSY", Fussy)
planted("QUITS", Quits)
