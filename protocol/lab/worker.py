"""What runs in each of the checker's processes. A job comes in as JSON, and its answer goes out as JSON."""

import json
import locale
import os
import random
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from protocol.chance import SEALED, Draws
from protocol.lab.clock import MadeUpClock
from protocol.lab.fields import ORDER, TooLarge, fields_of
from protocol.loading import LoadError, describe_error, load
from protocol.rules import description_of
from protocol.subject import Dice, Subject

# A game that goes on for longer is checked this far.
MAX_MOVES = 10_000

# Fields by name. None is for one that has gone.
_Changes = dict[str, str | None]


def run(job: dict[str, Any]) -> None:
    # Whatever the game prints must not mix with the answer.
    answer = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    clock = MadeUpClock(*job["clock"])
    clock.install()
    with suppress(locale.Error):
        locale.setlocale(locale.LC_ALL, "")

    def reset() -> None:
        clock.reset()
        random.seed(job["random_seed"])

    reset()
    try:
        result = _work(job, reset)
    except LoadError as error:
        result = {"error": str(error)}
    except TooLarge as error:
        result = {"error": f"The match's state has {error}. Name what is no part of the game in `ignore`."}
    except Exception as error:
        result = {"error": f"Playing '{job['subject']}' raised {describe_error(error)}."}
    with answer:
        json.dump(result, answer)
    sys.exit(0)


def _work(job: dict[str, Any], reset: Callable[[], None]) -> dict[str, Any]:
    subject = load(job["subject"])
    if not isinstance(subject, Subject):
        raise LoadError(f"'{job['subject']}' is not a Subject.")
    if "numbers" in job:
        return {"games": [_invent(subject, job["setup"], number, reset) for number in job["numbers"]]}
    traces = []
    for game in job["games"]:
        if job["plays_twice"]:
            with suppress(Exception):
                list(_matches(subject, game))
        reset()
        traces.append(_trace(subject, game))
    return {"traces": traces}


def _invent(
    subject: Subject[Any], setup: dict[str, Any] | None, number: int, reset: Callable[[], None]
) -> dict[str, Any]:
    reset()
    rules, dice, setup = subject.rules, Dice(number), subject.setup if setup is None else setup
    seats = rules.min_seats + number % (rules.max_seats - rules.min_seats + 1)
    luck, moves, draws = dice.secret(), list[str](), Draws(rules)
    seed = SEALED if rules.draw else luck
    match = rules.new_match(json.loads(json.dumps(setup)), seats, seed)
    draws.answer(match, luck)
    while match.decider() is not None and len(moves) < MAX_MOVES:
        moves.append(subject.choose(match, dice))
        match.apply(moves[-1])
        draws.answer(match, luck)
    # So that a fault in it shows here, and not in the middle of a desync.
    description_of(match)
    made = [(kind, each.hex()) for kind, each in draws.made]
    return {"setup": setup, "seats": seats, "deals": [[seed.hex(), moves]], "draws": made}


def _matches(subject: Subject[Any], game: dict[str, Any]) -> Iterator[Any]:
    """One match, before the first move and after each. Not by `Position`, which needs cbor2."""
    rules, match, made = subject.rules, None, 0
    draws = Draws(rules, ((kind, bytes.fromhex(seed)) for kind, seed in game["draws"]))
    for seed, moves in game["deals"]:
        if match is None:
            match = rules.new_match(json.loads(json.dumps(game["setup"])), game["seats"], bytes.fromhex(seed))
            draws.answer(match)
        elif rules.reshuffle:
            rules.reshuffle(match, bytes.fromhex(seed))
        for move in moves:
            yield match
            if made == game.get("last_round") and rules.call_last_round:
                rules.call_last_round(match)
            match.apply(move)
            draws.answer(match)
            made += 1
    yield match


def _trace(subject: Subject[Any], game: dict[str, Any]) -> list[tuple[str, _Changes, _Changes]]:
    steps: list[tuple[str, _Changes, _Changes]] = []
    before: dict[str, str] = {}
    try:
        for match in _matches(subject, game):
            now = {**fields_of(match, subject.ignore), "decider()": repr(match.decider())}
            changed = {name: now.get(name) for name in {**before, **now} if before.get(name) != now.get(name)}
            orders = {
                name.removesuffix(ORDER): changed.pop(name) for name in list(changed) if name.endswith(ORDER)
            }
            steps.append((match.digest().hex(), changed, orders))
            before = now
    except TooLarge:
        raise
    except Exception as error:
        steps.append(("", {"apply()": describe_error(error)}, {}))
    return steps
