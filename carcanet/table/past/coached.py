"""What the coach has found in this home's games: the points lost a turn, and the puzzles."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from carcanet.records import RecordError
from carcanet.table.home import home
from carcanet.table.past.archive import PastGame
from carcanet.table.past.linefile import LineFile
from carcanet.table.past.summary import summarise

if TYPE_CHECKING:
    from carcanet.coach import Review


class Puzzle(NamedTuple):
    """A turn to try again."""

    game: PastGame
    player: int
    move: int
    """How many moves lead to it."""
    tile: int
    points: int
    """What it cost, in thousandths."""
    better: list[str]


def _file() -> LineFile:
    return LineFile(home() / "coached", "1")


def keep_review(path: Path, review: "Review", parts: list[str]) -> None:
    """`parts` names the game's expansions and variants.

    It replays the record, which takes a moment. If that has changed since the review, nothing is kept.
    """
    with suppress(RecordError):
        if (summary := summarise(path)).moves == review.moments[-1].move:
            puzzles = [[p.player, p.move, p.tile, p.points, list(map(str, p.better))] for p in review.puzzles]
            _file().add(
                {"play": summary.play, "parts": parts, "lost": review.points_lost, "puzzles": puzzles}
            )


def note_solved(puzzle: Puzzle) -> None:
    _file().add({"play": puzzle.game.summary.play, "solved": puzzle.move})


class Coached:
    """The notes as they are now. A game is known by its moves, so a copy of its record shares them."""

    def __init__(self) -> None:
        lines = _file().read()
        self._reviews: dict[str, Any] = {line["play"]: line for line in lines if "lost" in line}
        self._solved = {(line["play"], line["solved"]) for line in lines if "solved" in line}

    def points_lost(self, games: Iterable[PastGame]) -> dict[str, list[int]]:
        """For each person, in thousandths, in the reviewed results like their latest. Oldest first."""
        lost: dict[str, list[tuple[object, int]]] = {}
        for game in sorted(games, key=lambda game: game.when):
            if game.counts and (review := self._reviews.get(game.summary.play)):
                # The figure grows with the expansions, and depends on the number of players.
                kind = review["parts"], len(game.summary.players)
                for player, points in zip(game.summary.players, review["lost"], strict=True):
                    if points is not None and not player.bot:
                        lost.setdefault(player.name, []).append((kind, points))
        return {name: [points for kind, points in own if kind == own[-1][0]] for name, own in lost.items()}

    def puzzles(self, games: Iterable[PastGame], name: str) -> list[Puzzle]:
        """The unsolved ones, the latest game's first. They are every person's if none has this name."""
        found = [
            Puzzle(game, *fields)
            for game in sorted(games, key=lambda game: -game.when)
            for fields in self._reviews.get(game.summary.play, {}).get("puzzles", ())
        ]
        found = [one for one in found if not one.game.summary.players[one.player].bot]
        own = [one for one in found if one.game.summary.players[one.player].name == name] or found
        return [one for one in own if (one.game.summary.play, one.move) not in self._solved]
