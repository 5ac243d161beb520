"""What commands print."""

import json
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from carcanet.engine import Game
from protocol.wire.text import plain


class CommandError(Exception):
    """Ends a command with one line on standard error. The code `usage` exits with 2, any other with 1."""

    def __init__(self, sentence: str, code: str = "usage") -> None:
        super().__init__(sentence)
        self.code = code


def silence(stream: TextIO) -> None:
    """Send the rest of a closed pipe's output nowhere, so that Python does not complain on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(line: str, stream: TextIO | None = None) -> None:
    """Print at once. A reader that has gone away is no reason to walk out of other people's game."""
    stream = stream or sys.stdout
    try:
        print(plain(line), file=stream, flush=True)
    except BrokenPipeError:
        silence(stream)


def warn(sentence: str) -> None:
    say(f"carcanet: {sentence}", sys.stderr)


def fail(code: str, sentence: str, as_json: bool) -> None:
    warn(sentence)
    if as_json:
        say(json.dumps({"error": code, "message": sentence}))


def show_result(game: Game, names: Sequence[str], moves: int, as_json: bool, **more: object) -> None:
    """The closing lines of `host`, `join` and `replay`."""
    over, digest = game.decision is None, game.digest().hex()
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
    say(f"{'Final scores' if over else 'Scores'} after {moves} moves: {scores}")
    say(f"Digest: {digest}")
    if as_json:
        result = {"scores": list(game.scores), "moves": moves, "digest": digest, "players": list(names)}
        say(json.dumps({**result, "over": over, **more}))
