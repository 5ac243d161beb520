#!/usr/bin/env python3
"""Replays reference games on the real engine, comparing every offer and score along the way."""

import argparse
import gzip
import json
import sys
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

# The rules need only the standard library, so this runs from a bare checkout.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from carcanet.engine import Decision, IllegalMove, Move, SetupError
from carcanet.engine.events import Discarded
from carcanet.engine.moves import PASS
from carcanet.expansions import make_setup, new_state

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
        if move.verb == "place":
            offered.setdefault(move.what, []).append(_spot(move))
        else:
            offered.setdefault(move.verb, []).append(move.what if move.verb == "fly" else _piece(move))
    return offered


def _each(show: Callable[[Move], object]) -> Callable[[list[Move]], object]:
    return lambda moves: [show(move) for move in moves]


# For each kind of decision, how the reference writes its moves.
_OFFERS: dict[str, Callable[[list[Move]], object]] = {
    "action": _actions,
    "circle-add": _actions,
    "circle-remove": _each(_piece),
    "land": _each(_spot),
    **dict.fromkeys(("blank", "gold", "dragon"), _each(_cell)),
    **dict.fromkeys(("ferry", "turn-ferry"), _each(_route)),
}
# The steps that answer a decision of another name.
_KINDS = {
    **dict.fromkeys(("pass", "place", "fly", "fairy", "princess"), "action"),
    **dict.fromkeys(("grow", "stable"), "flock"),
    **dict.fromkeys(("mage", "witch"), "wizard"),
}


class Replay:
    def __init__(self, game: Step) -> None:
        self.state = new_state(make_setup(game["expansions"], "published"), game["players"])

    def play(self, step: Step) -> None:
        do: str = step["do"]
        if do in ("tile", "discard"):
            self._draw(step)
            if do == "discard":
                return
        if do == "token":
            self._pending("token")
            self.state.apply(Move("token", str(step["token"])))
            return
        kind = _KINDS.get(do, do)
        decision = self._pending("wizard-off" if kind == "wizard" and step["on"] is None else kind)
        self._compare(step, decision)
        self.state.apply(self._move(step, decision))
        if do == "fly":
            self.state.apply(Move("roll", str(step["roll"])))

    def _pending(self, kind: str) -> Decision:
        decision = self.state.decision
        _expect("decision", decision and decision.kind, kind)
        assert decision is not None
        return decision

    def _draw(self, step: Step) -> None:
        # Not playing the blank has no step.
        if self.state.decision is not None and self.state.decision.kind == "blank":
            self.state.apply(PASS)
        self._pending("draw")
        events = self.state.apply(Move("draw", step["tile"]))
        _expect("discarded", any(isinstance(event, Discarded) for event in events), step["do"] == "discard")

    def _compare(self, step: Step, decision: Decision) -> None:
        state = self.state
        moves = [move for move in decision.moves if move != PASS]
        _expect("by", decision.player, step["by"])
        if decision.kind in _OFFERS:
            _expect("offered", _as_set(_OFFERS[decision.kind](moves)), _as_set(step["offered"]))
        if decision.kind in ("tile", "blank"):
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
            case "tile" | "blank" | "gold" | "dragon":
                return Move(do, cell=(step["at"][0], step["at"][1]), turns=step.get("turns"))
            case "place" | "circle-add" if on:
                return Move("place", step["figure"], cell, segment)
            case "land":
                return Move("place", decision.moves[0].what, cell, segment)
            case "fairy" | "princess" | "circle-remove":
                verb = "recall" if do == "circle-remove" else do
                return Move(verb, step["figure"], cell, segment, player=step["owner"])
            case "ferry" | "turn-ferry" if step["ferry"]:
                x, y, route = step["ferry"]
                return Move("ferry", route, (x, y))
            case "mage" | "witch":
                return Move("wizard" if on else "take-off", do, cell, segment)
            case "fly" | "circle" | "grow" | "stable":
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
