"""What commands print."""

from __future__ import annotations

import errno
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TextIO

from protocol.problems import reason_for
from protocol.wire.text import plain

if TYPE_CHECKING:
    from carcanet.engine import Game
    from carcanet.records import Placing


class CommandError(Exception):
    """Ends a command with one line on standard error. The code `usage` exits with 2, any other with 1."""

    def __init__(self, sentence: str, code: str = "usage") -> None:
        super().__init__(sentence)
        self.code = code


_FORFEITS = {None: "", "resign": " (resigned)", "time": " (out of time)"}
# The first failure to print, other than to a reader that has gone away.
_failures: list[Exception] = []


def is_closed_pipe(error: Exception) -> bool:
    """Whether the reader of our output has gone away. For that, Windows gives a bare EINVAL."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def silence(stream: TextIO | None) -> None:
    """Send the rest of a stream's output nowhere, so that Python does not complain on exit."""
    if stream:
        with suppress(OSError, ValueError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), stream.fileno())


def say(line: str) -> None:
    """Print at once. Output that cannot be written is no reason to walk out of other people's game."""
    if (error := _print(line, sys.stdout)) and not _failures:
        _failures.append(error)
        warn(f"Cannot write the output: {reason_for(error).rstrip('.')}.")


def warn(sentence: str) -> None:
    _print(f"carcanet: {sentence}", sys.stderr)


def _print(line: str, stream: TextIO | None) -> Exception | None:
    try:
        if stream:
            print(plain(line), file=stream, flush=True)
    except (OSError, ValueError) as error:
        if not is_closed_pipe(error):
            return error
        silence(stream)
    return None


def finish_output() -> bool:
    """Give up on what cannot be written. False if `say` has lost anything."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except (OSError, ValueError):
            silence(stream)
    whole = not _failures
    _failures.clear()
    return whole


def fail(code: str, sentence: str, as_json: bool) -> None:
    warn(sentence)
    if as_json:
        say(json.dumps({"error": code, "message": sentence}))


def show_result(
    game: Game,
    names: Sequence[str],
    moves: int,
    as_json: bool,
    result: Sequence[Placing] | None = None,
    **more: object,
) -> None:
    """The closing lines of `host`, `join` and `replay`."""
    from carcanet.engine.teams import has_teams, team_scores

    over, digest = result is not None or game.decision is None, game.digest().hex()
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
    say(f"{'Final scores' if over else 'Scores'} after {moves} moves: {scores}")
    if has_teams(game.setup):
        counted = team_scores(game.setup, game.scores)
        teams = (f"{' and '.join(names[p] for p in team)} {counted[team[0]]}" for team in game.state.teams)
        say(f"Teams: {', '.join(teams)}")
    if result and any(each.forfeit for each in result):
        ranked = sorted(zip(result, names, strict=True), key=lambda each: each[0].place)
        say("Places: " + ", ".join(f"{p.place}. {name}{_FORFEITS[p.forfeit]}" for p, name in ranked))
    say(f"Digest: {digest}")
    if as_json:
        facts = {"scores": list(game.scores), "moves": moves, "digest": digest, "players": list(names)}
        places, forfeits = [each.place for each in result or ()], [each.forfeit for each in result or ()]
        say(
            json.dumps(
                {**facts, "over": over, "places": places or None, "forfeits": forfeits or None, **more}
            )
        )
