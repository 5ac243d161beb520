"""Show each player's chance of winning over a game, and their costliest turns.

It judges each turn by what could be known then, never by the tile or the die that came next.
"""

import argparse
import json
import unicodedata
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing
from pathlib import Path

from carcanet.cli.jobs import Progress
from carcanet.cli.output import CommandError, say, warn
from carcanet.coach import Mistake, Moment, Review
from carcanet.coach.examiners import processes_for
from carcanet.coach.results import percent, points_text, whole_points
from carcanet.coach.reviewing import review_in_steps
from carcanet.records import GamePosition, RecordError, read_position, read_record
from carcanet.records.files import read_bytes
from carcanet.records.text.files import is_text_game

# The table of chances has about so many lines. The JSON has every tile.
_LINES = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("record", type=Path, metavar="RECORD", help="a game record, or a game as text")


def run(args: argparse.Namespace) -> int:
    position, has_result, by_others = _read(args.record)
    names, game = [seat.name for seat in position.seats], position.match().game
    review = _review(position, by_others)
    played_out = game.decision is None
    over = played_out or has_result
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
    heading = "Final scores" if played_out else "Given up. Scores" if over else "Not finished. Scores"
    say(f"{heading} after {position.moves} moves: {scores}")
    for line in (*_chances(review.moments, names, played_out), *_mistakes(review, names)):
        say(line)
    if args.json:
        result = {"players": names, "scores": game.scores, "moves": position.moves, "over": over}
        chances = [
            {"move": moment.move, "tile": moment.tile, "chances": [each / 1000 for each in moment.chances]}
            for moment in review.moments
        ]
        mistakes = [[_as_data(mistake, names) for mistake in own] for own in review.mistakes]
        lost = [None if points is None else points / 1000 for points in review.points_lost]
        found = {"chances": chances, "mistakes": mistakes, "points_lost": lost, "left_out": review.left_out}
        say(json.dumps(result | found))
    return 0


def _review(position: GamePosition, by_others: frozenset[int]) -> Review:
    progress, processes = Progress(100, "%"), processes_for(position)
    steps = review_in_steps(position, processes=processes if processes > 1 else 0, by_others=by_others)
    try:
        with closing(steps):
            for review in steps:
                progress.show(review.percent)
    except BrokenExecutor as error:
        message = "A worker process died: it crashed, ran out of memory or was killed."
        raise CommandError(message, code="worker-died") from error
    finally:
        progress.close()
    return review


def _read(path: Path) -> tuple[GamePosition, bool, frozenset[int]]:
    """With whether its record has a result, as after a resignation, and its `moves_by_others`."""
    if is_text_game(read_bytes(path)):
        return read_position(path), False, frozenset()
    record = read_record(path)
    if record.torn_bytes:
        warn(str(RecordError("record-torn", path=path, number=len(record.history))))
    if record.stopped:
        warn(f"{record.stopped.sentence} The review ends with move {record.position.moves}.")
    return record.position, record.result is not None, record.moves_by_others


def _width(text: str) -> int:
    """In a terminal, where a Chinese character takes two columns."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def _chances(moments: Sequence[Moment], names: Sequence[str], over: bool) -> Iterator[str]:
    widths = [max(_width(name), 4) for name in names]

    def line(first: str, cells: Sequence[str]) -> str:
        return f"{first:>6}" + "".join(
            " " * (2 + width - _width(cell)) + cell for cell, width in zip(cells, widths, strict=True)
        )

    yield ""
    yield "Chance of winning"
    yield line("Tile", names)
    for moment in [*moments[: -1 : len(moments) // _LINES + 1], moments[-1]]:
        first = "End" if over and moment is moments[-1] else str(moment.tile)
        yield line(first, [f"{percent(chance)}%" for chance in moment.chances])


def _mistakes(review: Review, names: Sequence[str]) -> Iterator[str]:
    for player, (name, mistakes) in enumerate(zip(names, review.mistakes, strict=True)):
        yield ""
        if (lost := review.points_lost[player]) is not None:
            yield f"{name} lost {points_text(lost)} points a turn."
        if count := review.left_out[player]:
            yield f"Left out: {count} turn{'s' * (count != 1)} that somebody else played for {name}."
        if mistakes:
            yield f"{name}'s costliest turns"
        elif not review.all_left_out(player):
            yield f"{name} made no costly turn."
        for rank, mistake in enumerate(mistakes, 1):
            points = whole_points(mistake.points)
            yield (
                f"  {rank}. Tile {mistake.tile}, move {mistake.move + 1}: "
                f"{percent(mistake.chance)}% instead of {percent(mistake.better_chance)}%, "
                f"about {points} point{'s' * (points != 1)}"
            )
            yield f"     Played: {'; '.join(map(str, mistake.played))}"
            yield f"     Better: {'; '.join(map(str, mistake.better))}"
            yield f"     {mistake.why.sentence(mistake.player, names)}"


def _as_data(mistake: Mistake, names: Sequence[str]) -> dict[str, object]:
    return {
        "move": mistake.move + 1,
        "at": mistake.move,
        "tile": mistake.tile,
        "played": list(map(str, mistake.played)),
        "better": list(map(str, mistake.better)),
        "chance": mistake.chance / 1000,
        "better_chance": mistake.better_chance / 1000,
        "points": mistake.points / 1000,
        "why": mistake.why.code,
        "reason": mistake.why.sentence(mistake.player, names),
    }
