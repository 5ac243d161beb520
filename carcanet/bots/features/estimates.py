"""Judging a tile without playing it by the rules, which is what makes searching quick.

All that is the same for every tile at one cell is done once, by a `Plot`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from carcanet.bots.features.growth import (
    NewSegment,
    NewTile,
    grown,
    new_monastery,
    new_tiles,
    with_gap_filled,
)
from carcanet.bots.features.layout import NO_PROFILES
from carcanet.bots.features.profiles import Profile
from carcanet.bots.features.prospects import Setting
from carcanet.bots.features.rated_board import Patch, RatedBoard
from carcanet.bots.features.ratings import Vacancy
from carcanet.bots.features.squares import AROUND, BESIDE, CELL, Square
from carcanet.bots.features.sums import EACH, FREE, HOME, LOOSE, SOON, STAKE, Sums
from carcanet.bots.features.surroundings import FREE_SIDES, SEEN_FROM, Needs, set_needs
from carcanet.bots.weights import ONE
from carcanet.engine.tiles import FIELD, MONASTERY, Design

# Placing a follower is first valued roughly. It is valued in full unless that makes it worse than keeping
# the follower at home by this much, in thousandths of a point.
_FOLLOWER_MARGIN = 500

# Where a tile leaves a player who makes the best use of it: their lead, everyone's values, and the stake.
Outcome = tuple[int, list[int], int]


@dataclass(slots=True)
class _Part:
    """A feature that some segments of a tile make."""

    segments: tuple[NewSegment, ...]
    met: int
    """A bit for each of the profiles at the cell that is now part of it."""
    profile: Profile


class Estimator:
    """Estimates tiles on one rated board. `besides` is what the position has apart from its features."""

    def __init__(self, board: RatedBoard, besides: Sums) -> None:
        self.board, self.sums = board, board.sums + besides
        state = board.layout.state
        self.rules, self._tiles = state.rules, new_tiles(state.rules, state.players)
        self.spares = [state.spare_followers(player) for player in range(state.players)]
        """Each player's kinds of follower at home."""
        self._plots: dict[Square, Plot] = {}

    def estimate(self, cell: Square, design: Design, turns: int) -> "Estimate":
        """The position just after a tile is laid, with what it completes counted as scored."""
        if (plot := self._plots.get(cell)) is None:
            plot = self._plots[cell] = Plot(self.board, cell)
        return Estimate(self, plot.lay(self._tiles[design, turns]))

    def borrow(self, estimate: "Estimate") -> "Estimate | None":
        """From a related board, if the tile meets the same features here. What is further off is ignored."""
        layout, plot = self.board.layout, estimate.effect.plot
        same = (
            layout.needs.get(plot.cell) == plot.needs and layout.at.get(plot.cell, NO_PROFILES) == plot.here
        )
        return Estimate(self, estimate.effect) if same else None


@dataclass(slots=True)
class Effect:
    """What one tile does to a board."""

    plot: "Plot"
    setting: Setting
    """Only `around` still holds, which is all that a join reads."""
    added: Sums
    vacancies: list[Vacancy]
    bounty: int
    """For whoever lays it."""
    earners: tuple[int, ...]
    """The players whom it would earn another tile."""


class Plot:
    """An empty cell, made ready for tiles."""

    def __init__(self, board: RatedBoard, cell: Square) -> None:
        self._layout, self._rater, self.cell = (layout := board.layout), board.rater, cell
        self.here, self.needs = layout.at.get(cell, NO_PROFILES), layout.needs[cell]
        beside = BESIDE[cell]
        self._beside = [
            (side, beside[side], layout.needs.get(beside[side], 0)) for side in FREE_SIDES[self.needs]
        ]
        self._patch = Patch(board, self.here, [other for _, other, _ in self._beside])
        self._setting = Setting(layout.needs.copy(), layout.around.copy(), board.setting.cities.copy())
        # The cell is filled, and those beside it are in the tables from now on.
        filled = {cell: 0} | {other: needs for _, other, needs in self._beside}
        set_needs(self._setting.needs, self._setting.around, filled)
        self._settings: dict[tuple[Needs, ...], Setting] = {}
        self._parts: dict[NewSegment | tuple[NewSegment, ...], _Part] = {}
        self._unmet: dict[int, list[Profile]] = {}

    def lay(self, tile: NewTile) -> Effect:
        patch, setting, (own, unmet) = self._patch, self._setting_with(tile), self._profiles_with(tile)
        bounty, earners, new_buildings, new_fields = 0, tuple[int, ...](), [], []
        for profile in own + unmet:
            if profile.kind == FIELD:
                new_fields.append(profile)
            elif profile.holders or profile.kind != MONASTERY:
                new_buildings.append(profile)
                bounty += 0 if profile.gaps else profile.bounty
                earners += profile.holders.earners if profile.holders else ()
        added, buildings, fields = patch.refill(new_buildings, new_fields, setting)
        buildings += patch.buildings.ratings
        fields += patch.fields.ratings
        vacancies, farmers = [], self._layout.state.rules.farmers
        for profile in own:
            is_field = profile.kind == FIELD
            if profile.holders or profile.keepers or (is_field and not farmers):
                continue
            if vacancy := self._rater.vacancy(profile, fields if is_field else buildings, setting):
                vacancies.append(vacancy)
        return Effect(self, setting, added, vacancies, bounty, earners)

    def _setting_with(self, tile: NewTile) -> Setting:
        """The needs and the cities hold only until the next tile, which overwrites the same entries."""
        needs, shown = self._setting.needs, tile.demands
        for side, beside, before in self._beside:
            needs[beside] = before + shown[side]
        if (setting := self._settings.get(shown)) is None:
            around = self._setting.around.copy()
            for side, beside, _ in self._beside:
                demand = shown[side]
                for other, shift in SEEN_FROM[beside]:
                    around[other] += demand << shift
            setting = self._settings[shown] = Setting(needs, around, self._setting.cities)
        return setting

    def _profiles_with(self, tile: NewTile) -> tuple[list[Profile], list[Profile]]:
        """The features of the tile, and what is left of the others that had a gap here."""
        parts: list[_Part] = []
        met = 0
        for segment in tile.segments:
            part = self._parts.get(segment) or self._parts.setdefault(segment, self._part((segment,)))
            if part.met & met:
                # Several segments of the tile turn out to be one feature.
                same = (*[s for other in parts if other.met & part.met for s in other.segments], segment)
                parts = [other for other in parts if not other.met & part.met]
                part = self._parts.get(same) or self._parts.setdefault(same, self._part(same))
            met |= part.met
            parts.append(part)
        if (unmet := self._unmet.get(met)) is None:
            unmet = self._unmet[met] = [self._filled(p) for n, p in enumerate(self.here) if not met >> n & 1]
        return [part.profile for part in parts], unmet

    def _part(self, segments: tuple[NewSegment, ...]) -> _Part:
        cell, kind, layout = self.cell, segments[0].kind, self._layout
        if kind == MONASTERY:
            empty = [other for other in AROUND[cell] if CELL[other] not in layout.state.board.tiles]
            return _Part(segments, 0, new_monastery(segments[0], empty))
        ports = bits = 0
        for segment in segments:
            ports |= segment.ports
        met = []
        for number, old in enumerate(self.here):
            if old.gaps[cell] & ports and old.kind == kind:
                bits |= 1 << number
                met.append(old)
        key = cell, self.needs, segments, frozenset(met), *layout.prizes.on_marks.values()
        if (profile := self._layout.grown.get(key)) is None:
            profile = self._layout.grown[key] = grown(cell, self.needs, segments, met, layout.prizes)
        return _Part(segments, bits, profile)

    def _filled(self, old: Profile) -> Profile:
        key = self.cell, old
        return self._layout.grown.get(key) or self._layout.grown.setdefault(
            key, with_gap_filled(old, self.cell)
        )


class Estimate:
    """A position with one more tile, and no follower on it yet."""

    __slots__ = ("_estimator", "_read", "effect", "sums")

    def __init__(self, estimator: Estimator, effect: Effect) -> None:
        self._estimator, self.effect, self.sums = estimator, effect, estimator.sums + effect.added
        self._read = estimator.board.rater.tally.read(self.sums)

    def best_for(self, player: int) -> Outcome:
        """After the player's best choice of follower on the new tile."""
        estimator, effect, read = self._estimator, self.effect, self._read
        rater, rules, figures = estimator.board.rater, estimator.rules, estimator.spares[player]
        again = player in effect.earners and player not in estimator.board.layout.prizes.spent
        then, lead = player if again else (player + 1) % rater.odds.players, rater.teams.lead
        values, stake = rater.supplies.values(read, then), read[STAKE]
        best = lead(values, player)
        for vacancy in self._worth_trying(player, then, figures) if figures else ():
            kind = vacancy.profile.kind
            ordinary = not rules.stands_on or (
                next(figure for figure in figures if rules.takes(kind, figure)) not in rules.stands_on
            )
            read = rater.tally.read(self.sums + rater.taking(vacancy, player, ordinary, effect.setting))
            with_it = rater.supplies.values(read, then)
            if (ahead := lead(with_it, player)) > best:
                best, values, stake = ahead, with_it, read[STAKE]
        values[player] += effect.bounty
        return best + effect.bounty, values, stake

    def _worth_trying(self, player: int, then: int, figures: Sequence[str]) -> list[Vacancy]:
        """The places for a follower that could be joined to a rival's, and the best of the others."""
        rules, read, at = self._estimator.rules, self._read, EACH * player
        worth = self._estimator.board.rater.supplies.seats[then][player].worth
        free, soon, home, loose = read[at + FREE], read[at + SOON], read[at + HOME], read[LOOSE]
        tried, best, most = [], None, worth(free, soon, home, loose) - _FOLLOWER_MARGIN
        for vacancy in self.effect.vacancies:
            profile, prospect = vacancy.profile, vacancy.prospect
            if rules.stands_on and not any(rules.takes(profile.kind, figure) for figure in figures):
                continue
            if (
                vacancy.contested
                or not (profile.gaps or profile.kind == FIELD)
                or figures[0] in rules.stands_on
            ):
                tried.append(vacancy)
                continue
            rest = worth(free + prospect.free - ONE, soon + prospect.soon - ONE, home - 1, loose)
            if (rough := rest + prospect.value + vacancy.loose) > most:
                best, most = vacancy, rough
        return [*tried, best] if best else tried
