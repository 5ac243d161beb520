"""What a series of games between bots comes to, and how sure that is."""

import hashlib
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from carcanet.cli.tournament import Outcome
from carcanet.engine import Setup
from carcanet.engine.teams import team_scores, teams_of, winners

_Z = 1.96
# Student's t at 95% for 1 to 4 degrees of freedom. From 5 on, a series in them is within 0.2%.
_FEW_T = (12.706, 4.303, 3.182, 2.776)


class Standings:
    """The outcomes so far, which come in order. Lists are in the order of the series' levels."""

    def __init__(self, bots: int, games_a_deal: int = 1, setup: Setup | None = None) -> None:
        self._setup = setup or Setup()
        self.games = 0
        self.wins = [0] * bots
        self.ties = 0
        """Games with a shared first place, which nobody wins."""
        self._games_a_deal = games_a_deal
        self._points = [0] * bots
        # Each bot's mean margin in each deal. A deal's games share their luck, so they count as one.
        self._margins: list[list[float]] = [[] for _ in range(bots)]
        self._hash = hashlib.sha256()
        self._busy: Counter[int] = Counter()

    def add(self, outcome: Outcome) -> None:
        # However the seats are rotated, those who sit opposite are as far apart among the levels.
        teams, scores = teams_of(self._setup, len(self.wins)), team_scores(self._setup, outcome.scores)
        best, second = sorted((scores[team[0]] for team in teams), reverse=True)[:2]
        if (won := tuple(winners(self._setup, outcome.scores))) in teams:
            self.wins = [wins + (bot in won) for bot, wins in enumerate(self.wins)]
        else:
            self.ties += 1
        for margins, score in zip(self._margins, scores, strict=True):
            if self.games % self._games_a_deal == 0:
                margins.append(0)
            margins[-1] += (score - (second if score == best else best)) / self._games_a_deal
        self.games += 1
        self._points = [sum(pair) for pair in zip(self._points, outcome.scores, strict=True)]
        self._hash.update(outcome.digest)
        self._busy[outcome.worker] += round(outcome.seconds * 1e6)

    @property
    def seconds(self) -> float:
        """How long the busiest worker played, which leaves out start-up and saving."""
        return max(self._busy.values()) / 1e6

    def as_json(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "seconds": self.seconds,
            "digest": self._hash.hexdigest(),
            "wins": self.wins,
            "mean_scores": [points / self.games for points in self._points],
            "ties": self.ties,
            "win_intervals": [_rounded(win_interval(wins, self.games)) for wins in self.wins],
            "margins": [round(statistics.fmean(margins), 4) for margins in self._margins],
            "margin_intervals": [_rounded(mean_interval(margins)) for margins in self._margins],
        }

    def lines(self, names: Sequence[str]) -> Iterator[str]:
        width = max(10, *(len(name) + 1 for name in names))
        yield f"{'Bot':{width}}{'Wins':>8}{'Rate':>8}{'95% interval':>17}{'Mean score':>12}{'Margin':>17}"
        for name, wins, points, margins in zip(names, self.wins, self._points, self._margins, strict=True):
            low, high = win_interval(wins, self.games)
            mean, interval = statistics.fmean(margins), mean_interval(margins)
            margin = f"{mean:+.1f}" + (f" +- {interval[1] - mean:.1f}" if interval else "")
            rate = f"{wins / self.games:8.1%}{f'{low:.1%} - {high:.1%}':>17}"
            yield f"{name:{width}}{wins:8}{rate}{points / self.games:12.1f}{margin:>17}"
        yield f"Tied for first: {self.ties}"
        yield f"Digest: {self._hash.hexdigest()}"


def _rounded(interval: tuple[float, float] | None) -> list[float] | None:
    return None if interval is None else [round(end, 4) for end in interval]


def win_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate. Unlike the usual one, it is sound near 0 and 1."""
    z = _Z
    middle = wins + z * z / 2
    spread = z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    return max(0.0, (middle - spread) / (games + z * z)), min(1.0, (middle + spread) / (games + z * z))


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval for their mean. One value gives none."""
    if (free := len(values) - 1) < 1:
        return None
    t = _FEW_T[free - 1] if free <= len(_FEW_T) else _Z + 2.372 / free + 2.823 / free**2 + 2.556 / free**3
    mean, spread = statistics.fmean(values), t * statistics.stdev(values) / len(values) ** 0.5
    return mean - spread, mean + spread
