"""What runs in each of the checker's processes. A job comes in as JSON, and its answer goes out as JSON."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from protocol.lab.fields import ORDER, TooLarge, fields_of
from protocol.lab.scripts import GameError, Replay, Script, invent, moves_of, play_earlier
from protocol.lab.surroundings import Surroundings
from protocol.lab.watchdog import WATCHDOG
from protocol.loading import LoadError, describe_error
from protocol.rules import description_of
from protocol.subject import Subject

# Fields by name. None is for one that has gone.
_Changes = dict[str, str | None]


def run(job: dict[str, Any]) -> None:
    # Whatever the game prints must not mix with the answer, nor pile up if it prints for ever.
    answer = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    for stream in (sys.stdout, sys.stderr):
        # Nor may it fail for the locale's sake.
        stream.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    WATCHDOG.seconds = job["move_seconds"]
    try:
        result = getattr(_Worker(job), job["task"])()
    except (LoadError, GameError) as error:
        result = {"error": str(error)}
    except TooLarge as error:
        result = {"error": f"The match's state has {error}. Name what is no part of the game in `ignore`."}
    except Exception as error:
        result = {"error": f"Playing '{job['subject']}' raised {describe_error(error)}."}
    with answer:
        json.dump(result, answer)
    sys.exit(0)


class _Worker:
    """Each public method is a task."""

    def __init__(self, job: dict[str, Any]) -> None:
        self._job, self._surroundings = job, Surroundings(job)
        self._watch = self._surroundings.watch
        if not isinstance(subject := self._surroundings.load(), Subject):
            raise LoadError(f"'{job['subject']}' is not a Subject.")
        self._subject: Subject[Any] = subject

    def invent(self) -> dict[str, Any]:
        setup, games = self._job["setup"], []
        for number in self._job["numbers"]:
            self._surroundings.reset()
            games.append(invent(self._subject, self._subject.setup if setup is None else setup, number))
        return {"games": games}

    def replay(self) -> dict[str, Any]:
        traces = [self._trace(game, script) for game, script in self._games()]
        if not self._job.get("watches"):
            return {"traces": traces}
        described = self._described()
        # Once more, to tell a file that is loaded once from one that each match reads.
        for game, script in self._games():
            with suppress(Exception):
                list(self._looks(game, script))
        return {"traces": traces, "reads": self._watch.reads(), "described": described}

    def follow(self) -> dict[str, Any]:
        """The lines that one move of one game runs, after the same games as in a replay."""
        from protocol.lab.tracing import Recorder

        recorder, move = Recorder(self._watch.own, self._subject.ignore), self._job["move"]
        for game, script in self._games():
            with suppress(Exception):
                looks = self._looks(game, script)
                if game != self._job["game"]:
                    list(looks)
                    continue
                for _ in range(move):
                    next(looks)
                recorder.run(looks.__next__)
            if game == self._job["game"]:
                break
        return {"calls": recorder.calls}

    def probe(self) -> dict[str, Any]:
        from protocol.lab.contract import Contract

        played = [move for script in self._job["games"] for move in moves_of(script)]
        breaches, refusals, crash = [], 0, ""
        for game, script in self._games():
            contract = Contract(self._subject, script, self._surroundings)
            breaches += [found | {"game": game} for found in contract.breaches(played)]
            refusals, crash = refusals + contract.refusals, crash or contract.crash
        rules, first = self._subject.rules, self._job["games"][0]
        # Only a saved game calls these.
        called = {
            "reshuffle": len(first["deals"]) > 1,
            "call_last_round": first.get("last_round") is not None,
        }
        unused = [f"{name}()" for name, was in called.items() if getattr(rules, name) and not was]
        return {
            "breaches": breaches,
            "refusals": refusals,
            "crash": crash,
            "copies": bool(rules.copy),
            "unused": unused,
        }

    def _games(self) -> Iterator[tuple[int, Script]]:
        for game, script in enumerate(self._job["games"]):
            if (earlier := self._job["earlier"]) and (earlier == "same game" or not game):
                play_earlier(self._subject, script, earlier)
            self._surroundings.reset()
            yield game, script

    def _looks(self, game: int, script: Script) -> Iterator[tuple[object, str, str]]:
        """The match before the first move and after each, with its decider and digest."""
        self._watch.at = (game, 0)
        replay = Replay(self._subject.rules, script)
        while True:
            yield replay.match, repr(replay.match.decider()), replay.match.digest().hex()
            if replay.is_over:
                return
            self._watch.at = (game, replay.made + 1)
            self._surroundings.between_moves()
            replay.step()

    def _trace(self, game: int, script: Script) -> list[tuple[str, _Changes, _Changes]]:
        steps: list[tuple[str, _Changes, _Changes]] = []
        before: dict[str, str] = {}
        try:
            for match, decider, digest in self._looks(game, script):
                now = {**fields_of(match, self._subject.ignore), "decider()": decider}
                changed = {name: now.get(name) for name in before | now if before.get(name) != now.get(name)}
                orders = [name for name in changed if name.endswith(ORDER)]
                steps.append((digest, changed, {n.removesuffix(ORDER): changed.pop(n) for n in orders}))
                before = now
        except TooLarge:
            raise
        except Exception as error:
            steps.append(("", {"apply()": describe_error(error)}, {}))
        return steps

    def _described(self) -> dict[str, Any] | None:
        """The state that a report's is to be compared with."""
        if (move := self._job.get("describes")) is not None:
            self._surroundings.reset()
            with suppress(Exception):
                return description_of(Replay(self._subject.rules, self._job["games"][0]).go_to(move).match)
        return None
