"""Who won an evening, and how each player has done over any number of games."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from carcanet.table.past.archive import Archive, PastGame, RecordStamp

# Games that end further apart than this belong to different evenings. Midnight does not part them.
EVENING_GAP_SECONDS = 4 * 3600


class Standing(NamedTuple):
    name: str
    games: int = 0
    # A shared win is a win for each.
    wins: int = 0
    # Neither has any head start in it.
    points: int = 0
    best_score: int = 0
    # In tiles.
    biggest_city: int = 0
    # A game gives the share of its opponents that were beaten, with a tie as half: 1 for first, 0 for last.
    place_points: float = 0.0

    @property
    def merit(self) -> tuple[float, int]:
        # Rounded, so that three thirds are level with one whole.
        return round(self.place_points, 6), self.wins


def standings(games: Iterable[PastGame]) -> list[Standing]:
    """Of the games that count, by place points and then by wins. A player is known by name."""
    players: dict[str, Standing] = {}
    for summary in (game.summary for game in games if game.counts):
        for player in summary.players:
            score = player.score - player.head_start
            so_far = players.get(player.name) or Standing(player.name, best_score=score)
            players[player.name] = Standing(
                player.name,
                so_far.games + 1,
                so_far.wins + (player.place == 1),
                so_far.points + score,
                max(so_far.best_score, score),
                max(so_far.biggest_city, player.city),
                so_far.place_points + player.place_points,
            )
    return sorted(players.values(), key=lambda each: (-each.merit[0], -each.wins, each.games, each.name))


def leaders(table: Sequence[Standing]) -> list[Standing]:
    """The first of `standings`, and any who are level."""
    return [each for each in table if each.merit == table[0].merit]


def evening_of(games: Sequence[PastGame], when: float) -> list[PastGame]:
    """Those of `games`, which are newest first, that count towards the evening around that time."""
    return _around([game for game in games if game.counts], when)


def needed_for_evening(archive: Archive, when: float) -> Iterator[RecordStamp]:
    """The files to `read`, each before the next is asked for, so that years of others need not be."""
    since, unread = when, archive.unread
    # A file is no older than its game, but a copy can be any amount newer.
    while due := [file for file in unread if file.when >= since - EVENING_GAP_SECONDS]:
        yield from due
        unread = unread[len(due) :]
        since = min([since, *(game.when for game in evening_of(archive.games(), when))])
    # Whether such a game counts depends on the one it came from, however old that is.
    if any(game.summary.carried_on_at is not None for game in evening_of(archive.games(), when)):
        yield from archive.unread


def _around(newest_first: Sequence[PastGame], when: float) -> list[PastGame]:
    later = _unbroken([each for each in reversed(newest_first) if each.when > when], when)
    return later[::-1] + _unbroken([each for each in newest_first if each.when <= when], when)


def _unbroken(outwards: list[PastGame], start: float) -> list[PastGame]:
    """Up to the first long gap."""
    for number, each in enumerate(outwards):
        if abs(each.when - (outwards[number - 1].when if number else start)) > EVENING_GAP_SECONDS:
            return outwards[:number]
    return outwards
