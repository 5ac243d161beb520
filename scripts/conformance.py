#!/usr/bin/env python3
"""Replays reference games on the real engine, comparing every offer and score along the way."""

import argparse
import gzip
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

# The rules need only the standard library, so this runs from a bare checkout.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from carcanet.engine import Decision, IllegalMove, Move, SetupError
from carcanet.engine.events import Discarded, Drew
from carcanet.engine.moves import PASS
from carcanet.expansions import make_setup, new_state
from carcanet.expansions.bridges import BRIDGES, DISCARD, KEEP, KEEP_OR_DISCARD

# Later revisions follow the publisher where JCloisterZone does not.
REVISION = 2
Step = dict[str, Any]


class Mismatch(Exception):
    """The engine and the reference game disagree."""


def _expect(what: str, engine: object, reference: object) -> None:
    if engine != reference:
        raise Mismatch(f"{what}: the engine has {engine}, the reference {reference}")


def _as_set(offered: Any) -> Any:
    if isinstance(offered, dict):
        return {key: _as_set(items) for key, items in offered.items()}
    return sorted(json.dumps(item, sort_keys=True) for item in offered)


def _cell(move: Move) -> list[int]:
    return list(move.cell or ())


def _spot(move: Move) -> list[int]:
    return [*_cell(move), move.spot.segment]


def _piece(move: Move) -> Step:
    return {"owner": move.player, "figure": move.what, "on": _spot(move)}


def _route(move: Move) -> list[object]:
    return [*_cell(move), move.what]


def _actions(moves: list[Move]) -> dict[str, list[object]]:
    offered: dict[str, list[object]] = {}
    for move in moves:
        if move.verb in ("place", "enter", "leave"):
            offered.setdefault(move.what, []).append(_spot(move))
        elif move.verb == "fly":
            offered.setdefault(move.verb, []).append(move.what)
        else:
            offered.setdefault(move.verb, []).append(_cell(move) if move.segment is None else _piece(move))
    return offered


def _each(show: Callable[[Move], object]) -> Callable[[list[Move]], object]:
    return lambda moves: [show(move) for move in moves]


# For each kind of decision, how the reference writes its moves.
_OFFERS: dict[str, Callable[[list[Move]], object]] = {
    **dict.fromkeys(("action", "phantom", "circle-add", "enter", "leave", "market"), _actions),
    **dict.fromkeys(("circle-remove", "capture"), _each(_piece)),
    **dict.fromkeys(("land", "castle", "wagon", "count"), _each(_spot)),
    **dict.fromkeys(("blank", "abbey", "last-abbey", "gold", "dragon"), _each(_cell)),
    **dict.fromkeys(("ferry", "turn-ferry", "bridge"), _each(_route)),
    **dict.fromkeys(("exchange", "auction"), _each(lambda move: move.what)),
    "ransom": _each(lambda move: {"figure": move.what, "from": move.player}),
}
# The steps that answer a decision of another name.
_KINDS = {
    **dict.fromkeys(("pass", "place", "fly", "fairy", "princess", "recall", "floor", "pyramid"), "action"),
    **dict.fromkeys(("buy", "sell"), "buy-or-sell"),
    **dict.fromkeys(("grow", "stable"), "flock"),
    **dict.fromkeys(("mage", "witch"), "wizard"),
}
# Decisions that the reference writes as it does another.
_ALIKE = {"phantom": "action", "market": "leave", "last-abbey": "abbey"}
# Declining these has no step.
_DECLINED_SILENTLY = ("blank", "abbey", "last-abbey", "ransom")


class Replay:
    def __init__(self, game: Step) -> None:
        setup = replace(make_setup(game["expansions"], "published"), revision=REVISION)
        self.state = new_state(setup, game["players"])
        # The tiles taken in hand and discarded that no step has accounted for yet.
        self._tiles: list[Drew | Discarded] = []

    def play(self, step: Step) -> None:
        do: str = step["do"]
        self.skip_to(step)
        if do in ("tile", "discard", "decline"):
            self._play_tile(step)
        elif do in ("token", "animal"):
            self._chance(do, step[do])
        elif do == "bazaar":
            for tile in step["tiles"]:
                self._chance("lot", tile)
        else:
            self._decide(step)

    def skip_to(self, step: Step | None) -> None:
        """Declines whatever the reference has passed over on the way to this step, or to the end."""
        while (decision := self.state.decision) and decision.kind in _DECLINED_SILENTLY and not self._tiles:
            if step and (step["do"], step.get("by")) == (
                _ALIKE.get(decision.kind, decision.kind),
                decision.player,
            ):
                return
            self._apply(PASS)

    def _apply(self, move: Move) -> None:
        self._tiles += [event for event in self.state.apply(move) if isinstance(event, Drew | Discarded)]

    def _pending(self, kind: str) -> Decision:
        decision = self.state.decision
        _expect("decision", decision and _ALIKE.get(decision.kind, decision.kind), kind)
        assert decision is not None
        return decision

    def _chance(self, kind: str, outcome: object) -> None:
        self._pending(kind)
        self._apply(Move(kind, str(outcome)))

    def _decide(self, step: Step) -> None:
        do: str = step["do"]
        kind = _KINDS.get(do, do)
        decision = self._pending("wizard-off" if kind == "wizard" and step["on"] is None else kind)
        self._compare(step, decision)
        self._apply(self._move(step, decision))
        if do == "fly":
            self._chance("roll", step["roll"])
        elif do == "auction":
            self._apply(Move("bid", str(step["bid"])))

    def _play_tile(self, step: Step) -> None:
        # A tile won at a bazaar is in hand already.
        if not self._tiles:
            self._chance("draw", step["tile"])
        _expect("tile", self._tiles.pop(0).design.id, step["tile"])
        _expect("discarded", bool(self._tiles) and bool(self._tiles.pop(0)), step["do"] == "discard")
        if step["do"] == "decline":
            _expect("by", self._pending(KEEP_OR_DISCARD.name).player, step["by"])
            kept = self.state.copy()
            kept.apply(KEEP)
            _expect("ways", kept.decision and len(kept.decision.moves), step["ways"])
            self._apply(DISCARD)
            self._tiles.pop(0)
        elif step["do"] == "tile":
            if self.state.decision and self.state.decision.kind == KEEP_OR_DISCARD.name:
                self._apply(KEEP)
            before = self.state[BRIDGES]
            self._decide(step)
            built = [[*cell, span] for cell, span, _ in set(self.state[BRIDGES]) - set(before)]
            _expect("bridge", built, [step["bridge"]] if step.get("bridge") else [])

    def _compare(self, step: Step, decision: Decision) -> None:
        state = self.state
        moves = [move for move in decision.moves if move != PASS]
        _expect("by", decision.player, step["by"])
        if decision.kind in _OFFERS:
            _expect("offered", _as_set(_OFFERS[decision.kind](moves)), _as_set(step["offered"]))
        if decision.kind in ("tile", "blank", "abbey", "last-abbey"):
            _expect("scores", state.scores, step["scores"])
            figures = [sum(piece.owner == p for piece in state.pieces) for p in range(state.players)]
            _expect("figures", figures, step["figures"])
        if decision.kind == "tile":
            _expect("ways", len(moves), step["ways"])
        if step["do"] in ("mage", "witch"):
            _expect("spots", sum(m.what == step["do"] and m.cell is not None for m in moves), step["spots"])

    @staticmethod
    def _move(step: Step, decision: Decision) -> Move:
        do, on = step["do"], step.get("on")
        cell, segment = ((on[0], on[1]), on[2]) if on else (None, None)
        match do:
            case "tile" | "blank" | "abbey" | "gold" | "dragon" | "floor" | "pyramid":
                return Move(do, cell=(step["at"][0], step["at"][1]), turns=step.get("turns"))
            case "place" | "circle-add" if on:
                return Move("place", step["figure"], cell, segment)
            case "enter" | "leave" | "castle" | "count" if on:
                return Move(do, step.get("figure", ""), cell, segment)
            case "land" | "wagon" if on:
                return Move("place", decision.moves[-1].what, cell, segment)
            case "fairy" | "princess" | "circle-remove" | "recall" | "capture" if on:
                verb = "recall" if do == "circle-remove" else do
                return Move(verb, step["figure"], cell, segment, player=step["owner"])
            case "ferry" | "turn-ferry" if step["ferry"]:
                x, y, route = step["ferry"]
                return Move("ferry", route, (x, y))
            case "bridge" if step["bridge"]:
                x, y, span = step["bridge"]
                return Move(do, span, (x, y))
            case "ransom":
                return Move(do, step["figure"], player=step["from"])
            case "auction":
                return Move(do, step["tile"])
            case "bid" if step["bid"] is not None:
                return Move(do, str(step["bid"]))
            case "mage" | "witch":
                return Move("wizard" if on else "take-off", do, cell, segment)
            case "fly" | "circle" | "grow" | "stable" | "exchange" | "buy" | "sell":
                return Move(do, step.get("figure") or step.get("choice", ""))
        return PASS


def check_game(game: Step) -> str | None:
    """The first disagreement with a reference game, or None."""
    place = "set-up"
    try:
        replay = Replay(game)
        for number, step in enumerate(game["steps"]):
            place = f"step {number} ({step['do']})"
            replay.play(step)
        place = "the end"
        replay.skip_to(None)
        _expect("decision", replay.state.decision and replay.state.decision.kind, None)
        _expect("final", replay.state.scores, game["final"])
    except (Mismatch, IllegalMove, SetupError) as error:
        return f"{place}: {error}"
    except (LookupError, TypeError, ValueError) as error:
        return f"{place}: not in the reference format ({error!r})"
    return None


def read_games(path: Path) -> Iterator[Step]:
    data = path.read_bytes()
    for line in (gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data).splitlines():
        if line.strip():
            yield json.loads(line)


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="one game a line, as JSON")
    passed = failed = 0
    for path in parser.parse_args(argv).files:
        try:
            games = list(read_games(path))
            if not games:
                raise ValueError("it holds no games")
        except (OSError, EOFError, ValueError, RecursionError, zlib.error) as error:
            print(f"cannot read {path}: {error}", file=sys.stderr)
            failed += 1
            continue
        for number, game in enumerate(games, 1):
            if problem := check_game(game):
                print(f"FAIL {path.name}, game {number}, {problem}")
                failed += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
